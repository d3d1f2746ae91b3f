#include "cli/window/viewer.h"

#include "cli/common/report.h"
#include "cli/window/entries.h"

#include <math.h>

enum {
    SKIP_TICKS = SECONDS(5),
    BAR_Y = 220 * HUD_PIXEL,
    BAR_MARGIN = HUD_MARGIN * HUD_PIXEL,
    BAR_REACH = PERCENT(90), /* a click below this is on the bar */
};

static const double bar_shows_s = 4;

typedef struct {
    cabinet_t *cabinet;
    deck_t *deck;
    int32_t car;
    bool is_dragging, has_left;
    double touched_s;
    ticks_t heard_tick; /* the next to be played */
} viewer_t;

/* In the HUD's units. */
static int32_t bar_width(const viewer_t *viewer)
{
    const framing_t *framing = &viewer->cabinet->screen.framing;
    return max32(HUD_HEIGHT * framing->width / max32(framing->height, 1), HUD_MIN_WIDTH) -
           2 * BAR_MARGIN;
}

static void take_pointer(viewer_t *viewer, const deed_t *deed)
{
    const int32_t width = bar_width(viewer);
    viewer->is_dragging = deed->clicks ? deed->y > BAR_REACH : viewer->is_dragging && deed->drags;
    if (viewer->is_dragging)
        deck_seek(viewer->deck,
                  round(((double)deed->x / ONE * (width + 2 * BAR_MARGIN) - BAR_MARGIN) / width *
                        viewer->deck->last_tick));
    else if (deed->clicks)
        deck_toggle_pause(viewer->deck);
}

static void take_actions(viewer_t *viewer, actions_t actions)
{
    deck_t *deck = viewer->deck;
    const int32_t step = actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD);
    viewer->has_left |= actions_have(actions, ACTION_QUIT) || actions_have(actions, ACTION_BACK);
    deck_change_speed(deck, actions_way(actions, ACTION_DOWN, ACTION_UP));
    deck_seek(deck,
              deck->pace.position + SKIP_TICKS * actions_way(actions, ACTION_LEFT, ACTION_RIGHT) +
                  (double)deck->last_tick * actions_way(actions, ACTION_TO_START, ACTION_TO_END));
    if (step != 0)
        deck_step(deck, step);
    if (actions_have(actions, ACTION_SELECT) || actions_have(actions, ACTION_PAUSE))
        deck_toggle_pause(deck);
    if (actions_have(actions, ACTION_REVERSE)) {
        deck->is_reversed = !deck->is_reversed;
        deck->is_paused = false;
    }
    if (actions_have(actions, ACTION_FOLLOW)) {
        viewer->car = (viewer->car + 1) % deck->replay->setup.event.cars;
        cabinet_notify(viewer->cabinet, "CAR %d %.24s", (int)viewer->car,
                       deck->replay->setup.entrants[viewer->car].driver);
    }
}

static void add_bar(const viewer_t *viewer)
{
    const deck_t *deck = viewer->deck;
    overlay_t *overlay = &viewer->cabinet->overlay;
    const int32_t x =
        BAR_MARGIN + (int32_t)(bar_width(viewer) * deck->pace.position / max32(deck->last_tick, 1));
    const ticks_t tick = pace_tick(&deck->pace);
    const char *motion = deck->is_reversed ? "<<" : ">>";
    hud_line(overlay->scene, HUD_LEFT, (int32_t[4]){x, BAR_Y, x, BAR_Y}, 36, INK_WHITE);
    hud_line(overlay->scene, HUD_LEFT, (int32_t[4]){BAR_MARGIN, BAR_Y, x, BAR_Y}, 14, INK_GOLD);
    hud_line(overlay->scene, HUD_LEFT,
             (int32_t[4]){x, BAR_Y, BAR_MARGIN + bar_width(viewer), BAR_Y}, 14, INK_DIM);
    overlay_text(overlay, HUD_MIDDLE, 0, 0, 215, 4, INK_WHITE, "%s %gX  %s / %s  TICK %d",
                 deck->is_paused ? "PAUSED" : motion, deck_speed(deck),
                 time_text(tick * INT64_C(1000) / TICKS_PER_SECOND).text,
                 time_text(deck->last_tick * INT64_C(1000) / TICKS_PER_SECOND).text, (int)tick);
}

/* There is sound only at the true speed. */
static void play_sound(viewer_t *viewer)
{
    const deck_t *deck = viewer->deck;
    cabinet_t *cabinet = viewer->cabinet;
    const ticks_t tick = pace_tick(&deck->pace);
    if (deck->is_paused || deck->is_reversed || deck->speed_step != 0 || viewer->is_dragging ||
        viewer->heard_tick > tick + 1 || viewer->heard_tick < tick - SECONDS(1) / 4) {
        speaker_hush(&cabinet->speaker);
        viewer->heard_tick = tick + 1;
    }
    for (; viewer->heard_tick <= tick; viewer->heard_tick++) {
        state_t states[2] = {0};
        deck_states(deck, viewer->heard_tick, states);
        speaker_play(&cabinet->speaker, &(hearing_t){&deck->replay->setup, &states[0], &states[1],
                                                     viewer->car, cabinet->tune});
    }
}

void viewer_run(cabinet_t *cabinet, deck_t *deck, int32_t car)
{
    viewer_t viewer = {cabinet, deck, car, .touched_s = clock_seconds()};
    cabinet->speaker.sets_pace = true;
    while (!cabinet->is_closed && !viewer.has_left) {
        const double now_s = clock_seconds();
        for (deed_t deed; !viewer.has_left && cabinet_next_deed(cabinet, &deed);) {
            viewer.touched_s = deed.actions != 0 || deed.points ? now_s : viewer.touched_s;
            if (deed.points)
                take_pointer(&viewer, &deed);
            take_actions(&viewer, deed.actions);
        }
        deck_advance(deck, now_s, pace_rate_for_sound(speaker_surplus(&cabinet->speaker)));
        play_sound(&viewer);
        if (deck->is_paused || now_s < viewer.touched_s + bar_shows_s)
            add_bar(&viewer);
        state_t states[2] = {0};
        deck_states(deck, pace_tick(&deck->pace), states);
        shot_t shot =
            framing_shot(&cabinet->screen.framing, &deck->replay->setup, &states[0], viewer.car);
        shot.after = &states[1];
        shot.share = pace_share(&deck->pace);
        cabinet_show(cabinet, &shot, deck->is_paused);
    }
    speaker_hush(&cabinet->speaker);
    cabinet->speaker.sets_pace = false;
    screen_clear(&cabinet->screen);
}

void window_play(const arguments_t *arguments, deck_t *deck, const pack_t *pack, int32_t car,
                 fault_t *fault)
{
    cabinet_t *cabinet =
        cabinet_open(arguments, "To make a video instead, try 'chicane export'", fault);
    if (cabinet == NULL)
        return;
    cabinet->screen.pack = pack;
    viewer_run(cabinet, deck, car);
    cabinet_close(cabinet);
}
