/* The result of a race, and what to do next. */
#include "cli/game/screens.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"
#include "lib/records/kept_races.h"

#include <stdlib.h>

enum { WIDTH = 284, PANELS_HEIGHT = 132, SAVED_HEIGHT = 23, GAP = 4, PADDING = 7 };
enum { MOST_CHOICES = 3 };

static const help_line_t keys[] = {
    {"MOVE", {HELP_KEY(LEFT), HELP_KEY(RIGHT)}, "POINT"},
    {"CHOOSE", {HELP_KEY(SELECT)}, "CLICK"},
    {"RACE AGAIN", .actions = {HELP_KEY(RESTART)}},
    {"LEAVE", .actions = {HELP_KEY(QUIT)}},
};

typedef struct {
    game_session_t *game;
    const race_outcome_t *outcome;
    medals_t medals;
    const char *labels[MOST_CHOICES];
    menu_command_t commands[MOST_CHOICES];
    buttons_t buttons;
    dialog_t naming;
    bool has_had_key; /* until then, what is typed comes from a key still held from the race */
} results_screen_t;

static time_text_t result_of(const timing_t *timing)
{
    if (timing->status == STATUS_FINISHED)
        return time_text(timing_result(timing));
    return timing->status == STATUS_RACING ? (time_text_t){"NO FINISH"} : (time_text_t){"TIME UP"};
}

static void show_verdict(overlay_t *overlay, const record_result_t *result, millis_t time,
                         hud_rect_t line)
{
    hud_string_t gap = {0};
    if (result->best_before != 0)
        hud_string_add_gap(&gap, time - result->best_before);
    if (result->is_best)
        label_show(overlay, line, (label_style_t){TEXT_USUAL, INK_GREEN, HUD_MIDDLE},
                   "PERSONAL BEST %s", gap.text);
    else if (result->best_before != 0)
        label_show(overlay, line, (label_style_t){TEXT_USUAL, INK_RED, HUD_MIDDLE}, "BEST %s %s",
                   time_text(result->best_before).text, gap.text);
}

static void show_figures(const results_screen_t *screen, hud_rect_t panel)
{
    overlay_t *overlay = &screen->game->overlay;
    const race_session_t *session = screen->outcome->session;
    const event_t *event = &session->setup.event;
    const timing_t *timing = &session->state.cars[0].timing;
    const millis_t time = timing->status == STATUS_FINISHED ? timing_result(timing) : 0;
    const label_style_t style = {TEXT_USUAL, INK_WHITE, 0};
    hud_rect_t rest = {panel.x + PADDING, panel.y + 46, panel.width - 2 * PADDING,
                       panel.height - 48};
    char figure[32];
    overlay_panel(overlay, panel);
    label_show(overlay, (hud_rect_t){rest.x - 4, panel.y + 6, rest.width + 8, 22},
               (label_style_t){14, time != 0 ? INK_GOLD : INK_RED, HUD_MIDDLE}, "%s",
               result_of(timing).text);
    const hud_rect_t verdict = {rest.x, panel.y + 30, rest.width, 10};
    if (setup_is_assisted(&session->setup))
        label_show(overlay, verdict, (label_style_t){TEXT_USUAL, INK_CYAN, HUD_MIDDLE},
                   "ASSISTED: NO RECORD");
    else
        show_verdict(overlay, &session->record_result, time, verdict);
    figure_show(overlay, &rest, style, "CAR", session->setup.entrants[0].model);
    snprintf(figure, sizeof figure, "%d/%d",
             (int)race_position(&session->state, &session->setup, 0), (int)event->cars);
    if (event->cars > 1)
        figure_show(overlay, &rest, style, "PLACE", figure);
    if (timing_has_countdown(event)) {
        snprintf(figure, sizeof figure, "%d", (int)timing->score);
        figure_show(overlay, &rest, style, "SCORE", figure);
        snprintf(figure, sizeof figure, "%d", (int)timing->laps);
        figure_show(overlay, &rest, style, "STAGES", figure);
    } else if (timing->laps > 0) {
        const bool is_record = session->best_laps.kept_count != 0;
        figure_show(overlay, &rest, style, "LAST LAP", time_text(timing->last_lap).text);
        figure_show(overlay, &rest,
                    (label_style_t){TEXT_USUAL, is_record ? INK_GREEN : INK_WHITE, 0},
                    is_record ? "NEW LAP RECORD" : "BEST LAP",
                    time_text(is_record ? session->best_laps.best : timing->best_lap).text);
    }
    rest = (hud_rect_t){rest.x, rest.y + 6, rest.width, rest.height - 6};
    medals_show(overlay, &rest, TEXT_USUAL, &screen->medals, time);
}

static void show_own_result(const results_screen_t *screen, hud_rect_t room)
{
    overlay_t *overlay = &screen->game->overlay;
    const record_result_t *result = &screen->outcome->session->record_result;
    const int32_t half = (room.width - GAP) / 2;
    const hud_rect_t right = {room.x + room.width - half, room.y, half, room.height};
    if (result->scores.count == 0) {
        show_figures(screen, hud_rect_inset(room, 50, 0));
        return;
    }
    show_figures(screen, (hud_rect_t){room.x, room.y, half, room.height});
    overlay_panel(overlay, right);
    scores_show(overlay, &result->scores, result->score_place, hud_rect_inset(right, PADDING, 5));
}

/* From 0. Cars that tie share a place, but not a line. */
static int32_t line_of(const race_session_t *session, int32_t car)
{
    const int32_t place = race_position(&session->state, &session->setup, car);
    int32_t line = place - 1;
    for (int32_t other = 0; other < car; other++)
        line += race_position(&session->state, &session->setup, other) == place;
    return line;
}

/* A player's own line is picked out, or on a split screen both players'. */
static void show_standings(overlay_t *overlay, const race_outcome_t *outcome, hud_rect_t panel)
{
    enum { ROW_HEIGHT = 15, SIZE = 6 };
    const race_session_t *session = outcome->session;
    const int32_t height = session->setup.event.cars * ROW_HEIGHT + 12;
    panel = hud_rect_inset(panel, 0, (panel.height - height) / 2);
    overlay_panel(overlay, panel);
    for (int32_t car = 0; car < session->setup.event.cars; car++) {
        const entrant_t *entrant = &session->setup.entrants[car];
        const int32_t place = race_position(&session->state, &session->setup, car);
        const hud_rect_t row = {panel.x + 10, panel.y + 6 + ROW_HEIGHT * line_of(session, car),
                                panel.width - 20, ROW_HEIGHT};
        const bool is_own = car >= outcome->car && car < outcome->car + session->seats;
        const hud_ink_t ink = is_own ? INK_GOLD : INK_WHITE;
        if (is_own)
            overlay_fill(overlay, hud_rect_inset(row, -5, 1), FILL_CURSOR);
        label_show(overlay, (hud_rect_t){row.x, row.y, 20 * SIZE, row.height},
                   (label_style_t){SIZE, ink, HUD_LEFT}, "%d %s", (int)place, entrant->driver);
        label_show(overlay, (hud_rect_t){row.x + 21 * SIZE, row.y, 12 * SIZE, row.height},
                   (label_style_t){SIZE, ink, HUD_LEFT}, "%s", entrant->model);
        label_show(overlay, row, (label_style_t){SIZE, ink, HUD_RIGHT}, "%s",
                   result_of(&session->state.cars[car].timing).text);
    }
}

static void show_where_saved(overlay_t *overlay, const char *path, hud_rect_t panel)
{
    char *shown = path_for_people(path);
    const hud_rect_t line = {panel.x + 4, panel.y + 3, panel.width - 8, 8};
    const char *tail = text_tail(shown, line.width / TEXT_SMALL - 2);
    overlay_panel(overlay, panel);
    label_show(overlay, line, (label_style_t){TEXT_SMALL, INK_GREEN, HUD_MIDDLE},
               "THIS RACE IS SAVED AS");
    label_show(overlay, (hud_rect_t){line.x, line.y + 9, line.width, line.height},
               (label_style_t){TEXT_SMALL, INK_WHITE, HUD_MIDDLE}, "%s%s",
               tail != shown ? ".." : "", tail);
    free(shown);
}

static void show(const results_screen_t *screen)
{
    static const hint_t hints[] = {{"ESC", "LEAVE", ACTION_QUIT},
                                   {"ENTER", "CHOOSE", ACTION_SELECT},
                                   {"ARROWS", "MOVE", ACTION_COUNT}};
    game_session_t *game = screen->game;
    overlay_t *overlay = &game->overlay;
    const race_outcome_t *outcome = screen->outcome;
    const race_session_t *session = outcome->session;
    const int32_t x = (overlay_width(overlay) - WIDTH) / 2;
    char track[TRACK_NAME_WORDS];
    char note[sizeof track + sizeof(race_text_t) + 2];
    track_name_text(track, session->setup.track.header->name);
    snprintf(note, sizeof note, "%s: %s", track, event_text(&session->setup).text);
    page_show_title(overlay, "RESULTS", note);
    page_show_hints(overlay, hints, COUNT_OF(hints));
    if (session->setup.event.players > 1)
        show_standings(overlay, outcome, (hud_rect_t){x, PAGE_TOP, WIDTH, PANELS_HEIGHT});
    else
        show_own_result(screen, (hud_rect_t){x, PAGE_TOP, WIDTH, PANELS_HEIGHT});
    if (outcome->replay_path != NULL)
        show_where_saved(overlay, outcome->replay_path,
                         (hud_rect_t){x, PAGE_TOP + PANELS_HEIGHT + GAP, WIDTH, SAVED_HEIGHT});
    buttons_show(overlay, &screen->buttons,
                 (hud_rect_t){x, PAGE_BOTTOM - BUTTON_HEIGHT, WIDTH, BUTTON_HEIGHT});
    dialog_show(overlay, &screen->naming);
    frame_spec_t spec = render_settings_frame_spec(&game->viewport.settings, &session->setup,
                                                   &session->state, max32(outcome->car, 0));
    spec.hud = (hud_style_t){.is_hidden = true};
    game->help = (help_t){"RESULTS", keys, COUNT_OF(keys)};
    game_session_show(game, &spec, false);
}

static void ask_name(results_screen_t *screen)
{
    const record_result_t *result = &screen->outcome->session->record_result;
    const high_score_t *entry = &result->scores.entries[result->score_place - 1];
    char message[96];
    snprintf(message, sizeof message, "%d points put you at number %d. Your name?",
             (int)entry->score, (int)result->score_place);
    dialog_prompt(&screen->naming, "HIGH SCORE!", message, entry->name, sizeof entry->name);
}

/* The score is stored already, under the name that the race had. */
static void handle_naming(results_screen_t *screen, const input_event_t *event)
{
    race_session_t *session = screen->outcome->session;
    fault_t fault = {0};
    screen->has_had_key |= event->control.kind != CONTROL_NONE && !event->is_repeat;
    if (event->text[0] != '\0' && !screen->has_had_key)
        return;
    if (dialog_handle(&screen->naming, &screen->game->overlay, event) == DIALOG_CONFIRMED &&
        !records_name_score(&session->record_result, &session->setup, screen->naming.text, &fault))
        game_session_notify(screen->game, "THE NAME IS NOT SAVED");
    message_report(&fault, VERDICT_OK);
}

static menu_command_t handle_event(results_screen_t *screen, input_event_t *event)
{
    /* The throttle may still be held, and it shares a key with the cursor. */
    event->actions = event->is_repeat ? 0 : event->actions;
    if (screen->naming.is_open) {
        handle_naming(screen, event);
        return MENU_NONE;
    }
    page_handle(&screen->game->overlay, event);
    const int32_t button = buttons_handle(&screen->buttons, &screen->game->overlay, event);
    if (actions_go_back(event->actions))
        return MENU_LEAVE;
    if (screen->outcome->can_restart && actions_have(event->actions, ACTION_RESTART))
        return MENU_RESTART;
    return button != NO_BUTTON ? screen->commands[button] : MENU_NONE;
}

static void add_choice(results_screen_t *screen, const char *label, menu_command_t command)
{
    screen->labels[screen->buttons.count] = label;
    screen->commands[screen->buttons.count++] = command;
}

menu_command_t results_screen_run(game_session_t *game, const race_outcome_t *outcome,
                                  bool asks_name)
{
    results_screen_t screen = {game, outcome, .medals = medals_for(&outcome->session->setup)};
    menu_command_t command = MENU_NONE;
    screen.buttons = (buttons_t){screen.labels, .is_alone = true};
    if (outcome->can_restart)
        add_choice(&screen, "RACE AGAIN", MENU_RESTART);
    if (outcome->replay_path != NULL)
        add_choice(&screen, "WATCH THE REPLAY", MENU_WATCH);
    add_choice(&screen, "LEAVE", MENU_LEAVE);
    if (asks_name && outcome->session->record_result.score_place != 0)
        ask_name(&screen);
    while (command == MENU_NONE && !game->is_closed) {
        input_event_t event = {0};
        if (screen.naming.is_open)
            window_start_text_input();
        show(&screen);
        while (command == MENU_NONE && !event_needs_frame(&event)) {
            game->keyboard.is_typing = screen.naming.is_typing;
            if (!game_session_next_event(game, &event))
                break;
            command = handle_event(&screen, &event);
        }
    }
    game->keyboard.is_typing = false;
    return command;
}
