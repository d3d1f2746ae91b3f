/* The result of a race, and what to do next. */
#include "cli/game/screens.h"
#include "cli/output/print_values.h"
#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"

static time_text_t result_of(const timing_t *timing)
{
    if (timing->status == STATUS_FINISHED)
        return time_text(timing_result(timing));
    return timing->status == STATUS_RACING ? (time_text_t){"NO FINISH"} : (time_text_t){"TIME UP"};
}

static void add_best(overlay_t *overlay, const record_result_t *result, millis_t time, int32_t y)
{
    hud_string_t gap = {0};
    if (result->best_before != 0)
        hud_string_add_gap(&gap, time - result->best_before);
    if (result->is_best)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, y, 7, INK_GREEN, "PERSONAL BEST %s", gap.text);
    else if (result->best_before != 0)
        overlay_text(overlay, HUD_MIDDLE, 0, 0, y, 6, INK_RED, "BEST %s  %s",
                     time_text(result->best_before).text, gap.text);
}

static void add_figures(overlay_t *overlay, const race_session_t *session)
{
    const event_t *event = &session->setup.event;
    const timing_t *timing = &session->state.cars[0].timing;
    const bool has_finished = timing->status == STATUS_FINISHED;
    const bool has_scores = session->record_result.scores.count != 0;
    const int32_t x = has_scores ? -128 : -50;
    int32_t y = 78;
    hud_text(overlay->scene, HUD_MIDDLE, 0, 44, 18, has_finished ? INK_GOLD : INK_RED,
             result_of(timing).text);
    add_best(overlay, &session->record_result, timing_result(timing), 60);
    if (event->cars > 1)
        overlay_text(overlay, HUD_MIDDLE, -1, x, y += 11, 6, INK_WHITE, "PLACE    %d/%d",
                     (int)race_position(&session->state, &session->setup, 0), (int)event->cars);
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
    scores_show(overlay, &session->record_result.scores, session->record_result.score_place,
                HUD_MIDDLE, 14, 74);
}

/* A player's own line is picked out, or on a split screen both players'. */
static void add_standings(overlay_t *overlay, const race_outcome_t *outcome)
{
    const race_session_t *session = outcome->session;
    hud_text(overlay->scene, HUD_MIDDLE, 0, 40, 14, INK_GOLD, "RESULTS");
    for (int32_t car = 0; car < session->setup.event.cars; car++) {
        const timing_t *timing = &session->state.cars[car].timing;
        const int32_t place = race_position(&session->state, &session->setup, car);
        const int32_t y = 52 + 13 * place;
        const bool is_own = car >= outcome->car && car < outcome->car + session->seats;
        const hud_ink_t ink = is_own ? INK_GREEN : INK_WHITE;
        hud_string_t name = {0};
        hud_string_t model = {0};
        hud_string_add_name(&name, session->setup.entrants[car].driver, 16);
        hud_string_add_name(&model, session->setup.entrants[car].model, 10);
        overlay_text(overlay, HUD_MIDDLE, -1, -132, y, 6, ink, "%d %s", (int)place, name.text);
        overlay_text(overlay, HUD_MIDDLE, -1, -6, y, 6, ink, "%s", model.text);
        overlay_text(overlay, HUD_MIDDLE, 1, 132, y, 6, ink, "%s", result_of(timing).text);
    }
}

menu_command_t results_screen_run(game_session_t *game, const race_outcome_t *outcome)
{
    const race_session_t *session = outcome->session;
    menu_item_t choices[3];
    int32_t count = 0;
    if (outcome->can_restart)
        choices[count++] = (menu_item_t){"RACE AGAIN", MENU_RESTART};
    if (outcome->can_watch)
        choices[count++] = (menu_item_t){"WATCH THE REPLAY", MENU_WATCH};
    choices[count++] = (menu_item_t){"LEAVE", MENU_LEAVE};
    int32_t cursor = 0;
    menu_command_t command = MENU_NONE;
    while (command == MENU_NONE && !game->is_closed) {
        for (input_event_t event; command == MENU_NONE && game_session_next_event(game, &event);) {
            /* The throttle may still be held, and it shares a key with the cursor. */
            command =
                event.is_repeat ? MENU_NONE : menu_items_handle(choices, count, &cursor, &event);
            if (outcome->can_restart && actions_have(event.actions, ACTION_RESTART))
                command = MENU_RESTART;
            if (actions_go_back(event.actions))
                command = MENU_LEAVE;
        }
        frame_spec_t spec = render_settings_frame_spec(&game->viewport.settings, &session->setup,
                                                       &session->state, max32(outcome->car, 0));
        spec.hud = (hud_style_t){.is_hidden = true};
        game->overlay.dimmed_width = WHOLE_WIDTH;
        if (session->setup.event.players > 1)
            add_standings(&game->overlay, outcome);
        else
            add_figures(&game->overlay, session);
        menu_items_show(&game->overlay, choices, count, cursor, 184);
        game_session_show(game, &spec, false);
    }
    return command;
}
