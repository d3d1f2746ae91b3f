#include "cli/game/practice_controls.h"

#include "cli/game/help_page.h"
#include "cli/output/message.h"
#include "lib/ui/page.h"

/* Across from the standings, and above where a tall picture parts the HUD. */
enum { PANEL_BOTTOM = 158, PANEL_WIDTH = 76, ROW_HEIGHT = 10, PADDING = 3 };

/* Failing to keep a file open costs only this use of the key. */
static void refuse(const practice_controls_t *controls, const fault_t *fault, const char *why)
{
    message_report(fault, VERDICT_OK);
    game_session_notify(controls->game, "%s", fault->verdict == VERDICT_OK ? why : "THAT FAILED");
}

static void use_places(practice_controls_t *controls, actions_t actions)
{
    practice_t *practice = &controls->practice;
    const int number = (int)controls->slot + 1;
    fault_t fault = {0};
    if (actions_have(actions, ACTION_SAVE_PLACE)) {
        if (practice_save_place(practice, controls->slot, &fault))
            game_session_notify(controls->game, "PLACE %d SAVED", number);
        else
            refuse(controls, &fault, "THE RACE IS OVER");
    } else if (actions_have(actions, ACTION_LOAD_PLACE)) {
        if (practice_load_place(practice, controls->slot, &fault))
            game_session_notify(controls->game, "PLACE %d LOADED", number);
        else
            refuse(controls, &fault, "NO PLACE IS SAVED THERE");
    }
}

/* These keys are a replay's, so a person may have given them a use in a race as well. */
static bool choose_slot(practice_controls_t *controls, actions_t actions)
{
    const int32_t way = actions_way(actions, ACTION_MARK_IN, ACTION_MARK_OUT);
    if (way == 0 || (actions & (action_bit((action_t)RACING_ACTIONS) - 1)) != 0)
        return false;
    controls->slot = (controls->slot + way + SAVED_PLACES) % SAVED_PLACES;
    game_session_notify(controls->game, "PLACE %d%s", (int)controls->slot + 1,
                        controls->practice.session->places[controls->slot].count != 0 ? ""
                                                                                      : ": EMPTY");
    return true;
}

bool practice_controls_handle(practice_controls_t *controls, const input_event_t *event)
{
    practice_t *practice = &controls->practice;
    const actions_t actions = event->actions;
    const actions_t own = action_bit(ACTION_REWIND) | action_bit(ACTION_SLOW) |
                          action_bit(ACTION_ADVANCE) | action_bit(ACTION_SAVE_PLACE) |
                          action_bit(ACTION_LOAD_PLACE);
    fault_t fault = {0};
    if (!race_session_can_branch(practice->session)) {
        if ((actions & own) != 0)
            game_session_notify(controls->game, "PRACTICE NEEDS %s",
                                practice->session->seats > 1 ? "ONE PLAYER" : "A REPLAY FILE");
        return false;
    }
    if (practice->is_stopped && actions_have(actions, ACTION_PAUSE)) {
        practice_restart_clock(practice);
        return true;
    }
    if (actions_have(actions, ACTION_REWIND) && !practice_rewind(practice, &fault))
        refuse(controls, &fault, "");
    if (actions_have(actions, ACTION_SLOW))
        practice_change_speed(practice);
    if (actions_have(actions, ACTION_ADVANCE))
        practice_advance(practice);
    use_places(controls, actions);
    return choose_slot(controls, actions) || (actions & own) != 0;
}

void practice_controls_run_clock(practice_controls_t *controls, bool is_paused)
{
    practice_t *practice = &controls->practice;
    const action_t key = practice->hold == HOLDS_REWIND ? ACTION_REWIND : ACTION_ADVANCE;
    if (practice->hold != HOLDS_NOTHING &&
        !actions_have(window_held_actions(controls->game->window), key))
        practice->hold = HOLDS_NOTHING;
    practice_run_clock(practice, clock_seconds(), is_paused);
}

bool practice_controls_in_real_time(const practice_controls_t *controls)
{
    const practice_t *practice = &controls->practice;
    return practice->slowdown == 1 && !practice->is_stopped && !practice_has_gone_back(practice);
}

static hud_rect_t next_row(hud_rect_t *row)
{
    row->y += ROW_HEIGHT;
    return *row;
}

static void show_clock(practice_controls_t *controls, hud_rect_t row)
{
    practice_t *practice = &controls->practice;
    overlay_t *overlay = &controls->game->overlay;
    const label_style_t style = {TEXT_USUAL, INK_GOLD, HUD_MIDDLE};
    if (practice->hold == HOLDS_REWIND)
        label_show(overlay, row, style,
                   practice_can_go_back(practice) ? "<< REWIND" : "NO FURTHER");
    else if (practice->is_stopped)
        label_show(overlay, row, style, "STOPPED");
    else if (practice->slowdown > 1)
        label_show(overlay, row, style, "1/%d SPEED", (int)practice->slowdown);
    else
        label_show(overlay, row, (label_style_t){TEXT_USUAL, INK_WHITE, HUD_MIDDLE}, "FULL SPEED");
}

static void show_places(const practice_controls_t *controls, hud_rect_t row)
{
    overlay_t *overlay = &controls->game->overlay;
    const int32_t width = row.width / SAVED_PLACES;
    for (int32_t slot = 0; slot < SAVED_PLACES; slot++) {
        const bool is_saved = controls->practice.session->places[slot].count != 0;
        const hud_rect_t cell =
            hud_rect_inset((hud_rect_t){row.x + slot * width, row.y, width, row.height}, 1, 1);
        const hud_ink_t ink =
            is_saved ? (hud_ink_t){0x2C9650, 0x14642C} : (hud_ink_t){0x1A2664, 0x141A4A};
        overlay_fill(overlay, cell,
                     (fill_style_t){ink, ONE, slot == controls->slot ? FILL_FRAMED : FILL_PLAIN,
                                    .edge = 0xFFE028});
        label_show(overlay, cell,
                   (label_style_t){TEXT_SMALL, is_saved ? INK_WHITE : INK_GREY, HUD_MIDDLE}, "%d",
                   (int)slot + 1);
    }
}

static void show_key(game_session_t *game, hud_rect_t row, action_t action, const char *meaning)
{
    label_show(&game->overlay, row, (label_style_t){TEXT_SMALL, INK_WHITE, HUD_RIGHT}, "%s",
               meaning);
    row.width -= label_width(meaning, TEXT_SMALL);
    label_show(&game->overlay, row, (label_style_t){TEXT_SMALL, INK_GOLD, HUD_LEFT}, "%s",
               help_key_name(game, action).text);
}

static bool has_places(const race_session_t *session)
{
    bool has_any = false;
    for (size_t slot = 0; slot < SAVED_PLACES; slot++)
        has_any |= session->places[slot].count != 0;
    return has_any;
}

static void show_panel(practice_controls_t *controls)
{
    game_session_t *game = controls->game;
    practice_t *practice = &controls->practice;
    overlay_t *overlay = &game->overlay;
    const bool is_assisted = practice_is_assisted(practice);
    const bool shows_clock = is_assisted || !practice_controls_in_real_time(controls);
    const bool shows_places = has_places(practice->session);
    const int32_t rows = is_assisted + shows_clock + shows_places + 3 * practice->is_stopped;
    const int32_t top = PANEL_BOTTOM - rows * ROW_HEIGHT - 2 * PADDING;
    const int32_t left = overlay_width(overlay) - PAGE_MARGIN - PANEL_WIDTH;
    hud_rect_t row = {left + PADDING, top + PADDING - ROW_HEIGHT, PANEL_WIDTH - 2 * PADDING,
                      ROW_HEIGHT};
    if (rows == 0)
        return;
    game->teaches_driving = false; /* that panel has the same place */
    overlay_panel(overlay, (hud_rect_t){left, top, PANEL_WIDTH, PANEL_BOTTOM - top});
    if (is_assisted) {
        overlay_fill(overlay, hud_rect_inset(next_row(&row), 1, 0), FILL_CURSOR);
        label_show(overlay, row, (label_style_t){TEXT_USUAL, INK_WHITE, HUD_MIDDLE}, "ASSISTED");
    }
    if (shows_clock)
        show_clock(controls, next_row(&row));
    if (practice->is_stopped) {
        label_show(overlay, next_row(&row), (label_style_t){TEXT_SMALL, INK_CYAN, HUD_MIDDLE},
                   "TICK %d", (int)practice_state(practice)->race.tick);
        show_key(game, next_row(&row), ACTION_ADVANCE, "ONE TICK");
        show_key(game, next_row(&row), ACTION_PAUSE, "DRIVE ON");
    }
    if (shows_places)
        show_places(controls, next_row(&row));
}

void practice_controls_show(practice_controls_t *controls)
{
    const practice_t *practice = &controls->practice;
    show_panel(controls);
    if (practice->ready_ticks > 0 && practice->hold == HOLDS_NOTHING)
        hud_text(controls->game->overlay.scene, HUD_MIDDLE, 0, 84, 14, INK_WHITE, "GET READY");
}
