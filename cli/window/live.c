/* A race in the window, and its pause. The clock says only how many ticks are due. */
#include "cli/window/game.h"
#include "lib/clock/pace.h"

enum { READY_TICKS = SECONDS(2) }; /* before a resumed race moves */

static const choice_t pause_choices[] = {
    {"CONTINUE", WISH_CONTINUE}, {"RESTART", WISH_RESTART}, {"LEAVE", WISH_LEAVE}};

typedef struct {
    cabinet_t *cabinet;
    run_t *run;
    state_t before;
    controls_t controls[MAX_SEATS];
    pace_t pace;
    bool is_paused;
    int32_t cursor;
} live_t;

static wish_t take_deed(live_t *live, const deed_t *deed)
{
    wish_t wish = live->is_paused
                      ? choices_take(pause_choices, COUNT_OF(pause_choices), &live->cursor, deed)
                      : WISH_NONE;
    if (actions_have(deed->actions, ACTION_RESTART))
        return WISH_RESTART;
    if (actions_have(deed->actions, ACTION_QUIT))
        return WISH_LEAVE;
    if (wish == WISH_CONTINUE || actions_have(deed->actions, ACTION_PAUSE) ||
        (deed->unplugs && !live->is_paused)) {
        live->is_paused = !live->is_paused;
        live->cursor = 0;
        wish = WISH_NONE;
    }
    return wish;
}

static bool catch_up(live_t *live)
{
    cabinet_t *cabinet = live->cabinet;
    run_t *run = live->run;
    while (run->state.race.tick <= live->pace.position && !run_is_over(run)) {
        input_t inputs[MAX_SEATS];
        for (int32_t seat = 0; seat < run->seats; seat++)
            inputs[seat] = cabinet_drive(cabinet, &live->controls[seat], &run->setup, &run->state,
                                         run->setup.own_car + seat);
        live->before = run->state;
        if (!run_step(run, inputs, run->setup.own_car, run->seats, cabinet->fault))
            return false;
        speaker_play(&cabinet->speaker, &(hearing_t){&run->setup, &live->before, &run->state,
                                                     run->setup.own_car, cabinet->tune});
    }
    return true;
}

static void show(live_t *live)
{
    cabinet_t *cabinet = live->cabinet;
    const bool is_waiting = live->pace.position < live->run->setup.resumed_tick;
    shot_t shot = framing_shot(&cabinet->screen.framing, &live->run->setup, &live->before,
                               live->run->setup.own_car);
    shot.after = &live->run->state;
    shot.share = is_waiting ? 0 : pace_share(&live->pace);
    if (live->is_paused || is_waiting) {
        cabinet_rest(cabinet);
        hud_text(cabinet->overlay.scene, HUD_MIDDLE, 0, 84, 14, INK_WHITE,
                 live->is_paused ? "PAUSED" : "GET READY");
    }
    if (live->is_paused) {
        shot.hud = (hud_style_t){.is_hidden = true};
        cabinet->overlay.dimmed_width = WHOLE_WIDTH;
        choices_show(&cabinet->overlay, pause_choices, COUNT_OF(pause_choices), live->cursor, 110);
    }
    cabinet_show(cabinet, &shot, false);
}

wish_t live_drive(cabinet_t *cabinet, run_t *run, bool *is_sound)
{
    const ticks_t first_tick = run->state.race.tick;
    live_t live = {cabinet,
                   run,
                   run->state,
                   {{.eased = run->state.cars[run->setup.own_car].controls},
                    {.eased = run->state.cars[1].controls}},
                   .pace = {.position = first_tick - (first_tick != 0 ? READY_TICKS : 0)}};
    wish_t wish = WISH_NONE;
    cabinet_rest(cabinet);
    *is_sound = true;
    while (*is_sound && !run_is_over(run)) {
        for (deed_t deed; wish == WISH_NONE && cabinet_next_deed(cabinet, &deed);)
            wish = take_deed(&live, &deed);
        if (wish != WISH_NONE || cabinet->is_closed)
            break;
        pace_advance(&live.pace, clock_seconds(), live.is_paused ? 0 : 1);
        *is_sound = catch_up(&live);
        show(&live);
    }
    cabinet_rest(cabinet);
    return wish;
}
