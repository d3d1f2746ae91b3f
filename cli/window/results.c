/* What a race came to, and what to do next. */
#include "cli/common/report.h"
#include "cli/window/game.h"
#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "engine/race/timing.h"

static time_text_t result_of(const timing_t *timing)
{
    if (timing->status == STATUS_FINISHED)
        return time_text(timing_result(timing));
    return timing->status == STATUS_RACING ? (time_text_t){"NO FINISH"} : (time_text_t){"TIME UP"};
}

static void add_best(overlay_t *overlay, const standing_t *standing, millis_t time, int32_t y)
{
    phrase_t gap = {0};
    if (standing->best_before != 0)
        phrase_add_gap(&gap, time - standing->best_before);
    if (standing->is_best)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, y, 7, INK_GREEN, "PERSONAL BEST %s", gap.text);
    else if (standing->best_before != 0)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, y, 6, INK_RED, "BEST %s  %s",
                     time_text(standing->best_before).text, gap.text);
}

static void add_figures(overlay_t *overlay, const run_t *run)
{
    const event_t *event = &run->setup.event;
    const timing_t *timing = &run->state.cars[0].timing;
    const bool has_finished = timing->status == STATUS_FINISHED;
    const bool has_scores = run->standing.scores.count != 0;
    const int32_t x = has_scores ? -128 : -50;
    int32_t y = 78;
    hud_text(overlay->scene, HUD_MIDDLE, 0, 44, 18, has_finished ? INK_GOLD : INK_RED,
             result_of(timing).text);
    add_best(overlay, &run->standing, timing_result(timing), 60);
    if (event->cars > 1)
        overlay_text(overlay, HUD_MIDDLE, -1, x, y += 11, 6, INK_WHITE, "PLACE    %d/%d",
                     (int)race_position(&run->state, &run->setup, 0), (int)event->cars);
    if (timing_has_countdown(event)) {
        overlay_text(overlay, HUD_MIDDLE, -1, x, y += 11, 6, INK_WHITE, "SCORE    %d",
                     (int)timing->score);
        overlay_text(overlay, HUD_MIDDLE, -1, x, y + 11, 6, INK_WHITE, "STAGES   %d",
                     (int)timing->laps);
    } else {
        overlay_text(overlay, HUD_MIDDLE, -1, x, y += 11, 6, INK_WHITE, "LAST LAP %s",
                     time_text(timing->last_lap).text);
        overlay_text(overlay, HUD_MIDDLE, -1, x, y + 11, 6, INK_WHITE, "BEST LAP %s",
                     time_text(timing->best_lap).text);
    }
    scores_show(overlay, &run->standing.scores, run->standing.score_place, HUD_MIDDLE, 14, 74);
}

/* A player's own line is picked out, or on a split screen both players'. */
static void add_standings(overlay_t *overlay, const outcome_t *outcome)
{
    const run_t *run = outcome->run;
    hud_text(overlay->scene, HUD_MIDDLE, 0, 40, 14, INK_GOLD, "RESULTS");
    for (int32_t car = 0; car < run->setup.event.cars; car++) {
        const timing_t *timing = &run->state.cars[car].timing;
        const int32_t place = race_position(&run->state, &run->setup, car);
        const int32_t y = 52 + 13 * place;
        const bool is_own = car >= outcome->car && car < outcome->car + run->seats;
        const hud_ink_t ink = is_own ? INK_GREEN : INK_WHITE;
        phrase_t name = {0};
        phrase_t model = {0};
        phrase_add_name(&name, run->setup.entrants[car].driver, 16);
        phrase_add_name(&model, run->setup.entrants[car].model, 10);
        overlay_text(overlay, HUD_MIDDLE, -1, -132, y, 6, ink, "%d %s", (int)place, name.text);
        overlay_text(overlay, HUD_MIDDLE, -1, -6, y, 6, ink, "%s", model.text);
        overlay_text(overlay, HUD_MIDDLE, 1, 132, y, 6, ink, "%s", result_of(timing).text);
    }
}

wish_t results_run(cabinet_t *cabinet, const outcome_t *outcome)
{
    const run_t *run = outcome->run;
    choice_t choices[3];
    int32_t count = 0;
    if (outcome->can_restart)
        choices[count++] = (choice_t){"RACE AGAIN", WISH_RESTART};
    if (outcome->can_watch)
        choices[count++] = (choice_t){"WATCH THE REPLAY", WISH_WATCH};
    choices[count++] = (choice_t){"LEAVE", WISH_LEAVE};
    int32_t cursor = 0;
    wish_t wish = WISH_NONE;
    while (wish == WISH_NONE && !cabinet->is_closed) {
        for (deed_t deed; wish == WISH_NONE && cabinet_next_deed(cabinet, &deed);) {
            /* The throttle may still be held, and it shares a key with the cursor. */
            wish = deed.is_repeat ? WISH_NONE : choices_take(choices, count, &cursor, &deed);
            if (outcome->can_restart && actions_have(deed.actions, ACTION_RESTART))
                wish = WISH_RESTART;
            if (actions_have(deed.actions, ACTION_QUIT) || actions_have(deed.actions, ACTION_BACK))
                wish = WISH_LEAVE;
        }
        shot_t shot = framing_shot(&cabinet->screen.framing, &run->setup, &run->state,
                                   max32(outcome->car, 0));
        shot.hud = (hud_style_t){.is_hidden = true};
        cabinet->overlay.dimmed_width = WHOLE_WIDTH;
        if (run->setup.event.players > 1)
            add_standings(&cabinet->overlay, outcome);
        else
            add_figures(&cabinet->overlay, run);
        choices_show(&cabinet->overlay, choices, count, cursor, 184);
        cabinet_show(cabinet, &shot, false);
    }
    return wish;
}
