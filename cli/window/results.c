/* What a race came to, and what to do next. */
#include "cli/common/report.h"
#include "cli/window/game.h"
#include "engine/race/race.h"
#include "engine/race/timing.h"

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
             has_finished ? time_text(timing_result(timing)).text : "TIME UP");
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

wish_t results_run(cabinet_t *cabinet, const run_t *run, bool can_watch)
{
    const choice_t choices[] = {{"RACE AGAIN", WISH_RESTART},
                                can_watch ? (choice_t){"WATCH THE REPLAY", WISH_WATCH}
                                          : (choice_t){"LEAVE", WISH_LEAVE},
                                {"LEAVE", WISH_LEAVE}};
    const int32_t count = can_watch ? 3 : 2;
    int32_t cursor = 0;
    wish_t wish = WISH_NONE;
    while (wish == WISH_NONE && !cabinet->is_closed) {
        for (deed_t deed; wish == WISH_NONE && cabinet_next_deed(cabinet, &deed);) {
            /* The throttle may still be held, and it shares a key with the cursor. */
            wish = deed.is_repeat ? WISH_NONE : choices_take(choices, count, &cursor, &deed);
            if (actions_have(deed.actions, ACTION_RESTART))
                wish = WISH_RESTART;
            if (actions_have(deed.actions, ACTION_QUIT) || actions_have(deed.actions, ACTION_BACK))
                wish = WISH_LEAVE;
        }
        shot_t shot = framing_shot(&cabinet->easel.framing, &run->setup, &run->state, 0);
        shot.hud.is_hidden = true;
        cabinet->overlay.dimmed_width = WHOLE_WIDTH;
        add_figures(&cabinet->overlay, run);
        choices_show(&cabinet->overlay, choices, count, cursor, 184);
        cabinet_show(cabinet, &shot, false);
    }
    return wish;
}
