/* Plays a replay in the window. */
#include "cli/game/entry_points.h"
#include "cli/game/screens.h"
#include "cli/output/print_values.h"

#include <math.h>

enum {
    SKIP_TICKS = SECONDS(5),
    BAR_Y = 220 * HUD_PIXEL,
    BAR_MARGIN = HUD_MARGIN * HUD_PIXEL,
    BAR_REACH = PERCENT(90), /* a click below this is on the bar */
};

static const double bar_shows_s = 4;

typedef struct {
    game_session_t *game;
    playback_t *playback;
    int32_t car;
    bool is_dragging, has_left;
    double touched_s;
    ticks_t sound_tick; /* the next to be played */
} replay_screen_t;

/* In the HUD's units. */
static int32_t bar_width(const replay_screen_t *screen)
{
    const render_settings_t *render = &screen->game->viewport.settings;
    return max32(HUD_HEIGHT * render->width / max32(render->height, 1), HUD_MIN_WIDTH) -
           2 * BAR_MARGIN;
}

static void take_pointer(replay_screen_t *screen, const input_event_t *event)
{
    const int32_t width = bar_width(screen);
    screen->is_dragging =
        event->clicks ? event->y > BAR_REACH : screen->is_dragging && event->drags;
    if (screen->is_dragging)
        playback_seek(screen->playback,
                      round(((double)event->x / ONE * (width + 2 * BAR_MARGIN) - BAR_MARGIN) /
                            width * screen->playback->last_tick));
    else if (event->clicks)
        playback_toggle_pause(screen->playback);
}

static void take_actions(replay_screen_t *screen, actions_t actions)
{
    playback_t *playback = screen->playback;
    const int32_t step = actions_way(actions, ACTION_STEP_BACK, ACTION_STEP_FORWARD);
    screen->has_left |= actions_go_back(actions);
    playback_change_speed(playback, actions_way(actions, ACTION_DOWN, ACTION_UP));
    playback_seek(playback, playback->pace.position +
                                SKIP_TICKS * actions_way(actions, ACTION_LEFT, ACTION_RIGHT) +
                                (double)playback->last_tick *
                                    actions_way(actions, ACTION_TO_START, ACTION_TO_END));
    if (step != 0)
        playback_step(playback, step);
    if (actions_have(actions, ACTION_SELECT) || actions_have(actions, ACTION_PAUSE))
        playback_toggle_pause(playback);
    if (actions_have(actions, ACTION_REVERSE)) {
        playback->is_reversed = !playback->is_reversed;
        playback->is_paused = false;
    }
    if (actions_have(actions, ACTION_FOLLOW)) {
        screen->car = (screen->car + 1) % playback->replay->setup.event.cars;
        game_session_notify(screen->game, "CAR %d %.24s", (int)screen->car,
                            playback->replay->setup.entrants[screen->car].driver);
    }
}

static void add_bar(const replay_screen_t *screen)
{
    const playback_t *playback = screen->playback;
    overlay_t *overlay = &screen->game->overlay;
    const int32_t x = BAR_MARGIN + (int32_t)(bar_width(screen) * playback->pace.position /
                                             max32(playback->last_tick, 1));
    const ticks_t tick = pace_tick(&playback->pace);
    const char *motion = playback->is_reversed ? "<<" : ">>";
    hud_line(overlay->scene, HUD_LEFT, (int32_t[4]){x, BAR_Y, x, BAR_Y}, 36, INK_WHITE);
    hud_line(overlay->scene, HUD_LEFT, (int32_t[4]){BAR_MARGIN, BAR_Y, x, BAR_Y}, 14, INK_GOLD);
    hud_line(overlay->scene, HUD_LEFT,
             (int32_t[4]){x, BAR_Y, BAR_MARGIN + bar_width(screen), BAR_Y}, 14, INK_DIM);
    overlay_text(overlay, HUD_MIDDLE, 0, 0, 215, 4, INK_WHITE, "%s %gX  %s / %s  TICK %d",
                 playback->is_paused ? "PAUSED" : motion, playback_speed(playback),
                 time_text(tick * INT64_C(1000) / TICKS_PER_SECOND).text,
                 time_text(playback->last_tick * INT64_C(1000) / TICKS_PER_SECOND).text, (int)tick);
}

/* There is sound only at normal speed. */
static void play_sound(replay_screen_t *screen)
{
    const playback_t *playback = screen->playback;
    game_session_t *game = screen->game;
    const ticks_t tick = pace_tick(&playback->pace);
    if (playback->is_paused || playback->is_reversed || playback->speed_step != 0 ||
        screen->is_dragging || screen->sound_tick > tick + 1 ||
        screen->sound_tick < tick - SECONDS(1) / 4) {
        speaker_fade_out(&game->speaker);
        screen->sound_tick = tick + 1;
    }
    for (; screen->sound_tick <= tick; screen->sound_tick++) {
        state_t states[2] = {0};
        playback_states(playback, screen->sound_tick, states);
        speaker_play(&game->speaker, &(sound_spec_t){&playback->replay->setup, &states[0],
                                                     &states[1], screen->car, game->tune});
    }
}

void replay_screen_run(game_session_t *game, playback_t *playback, int32_t car)
{
    replay_screen_t screen = {game, playback, car, .touched_s = clock_seconds()};
    game->speaker.sets_pace = true;
    while (!game->is_closed && !screen.has_left) {
        const double now_s = clock_seconds();
        for (input_event_t event; !screen.has_left && game_session_next_event(game, &event);) {
            screen.touched_s = event.actions != 0 || event.points ? now_s : screen.touched_s;
            if (event.points)
                take_pointer(&screen, &event);
            take_actions(&screen, event.actions);
        }
        playback_advance(playback, now_s, pace_rate_for_sound(speaker_surplus(&game->speaker)));
        play_sound(&screen);
        if (playback->is_paused || now_s < screen.touched_s + bar_shows_s)
            add_bar(&screen);
        state_t states[2] = {0};
        playback_states(playback, pace_tick(&playback->pace), states);
        frame_spec_t spec = render_settings_frame_spec(
            &game->viewport.settings, &playback->replay->setup, &states[0], screen.car);
        spec.after = &states[1];
        spec.share = pace_share(&playback->pace);
        game_session_show(game, &spec, playback->is_paused);
    }
    speaker_fade_out(&game->speaker);
    game->speaker.sets_pace = false;
    viewport_clear(&game->viewport);
}

void window_play(const arguments_t *arguments, playback_t *playback, const ghost_set_t *ghosts,
                 int32_t car, fault_t *fault)
{
    game_session_t *game =
        game_session_open(arguments, "To make a video instead, try 'chicane export'", fault);
    if (game == NULL)
        return;
    game->viewport.ghosts = ghosts;
    replay_screen_run(game, playback, car);
    game_session_close(game);
}
