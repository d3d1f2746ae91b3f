/* The track editor in a window. */
#include "cli/game/entry_points.h"
#include "cli/game/screens.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "engine/state/timing.h"
#include "formats/builtin/builtin.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/track/track_name.h"

#include <stdlib.h>
#include <unistd.h>

static const menu_item_t leaving_choices[] = {{"SAVE AND LEAVE", MENU_SAVE},
                                              {"GO ON BUILDING", MENU_CONTINUE},
                                              {"LEAVE WITHOUT SAVING", MENU_LEAVE}};

typedef struct {
    game_session_t *game;
    editor_t *editor;
    double changed_s;
    bool is_asking, has_left;
    int32_t cursor;
} editor_screen_t;

/* Nothing of it is recorded. */
static menu_command_t drive_once(game_session_t *game, const editor_t *editor)
{
    race_session_t *session = memory_zeroed(1, sizeof *session);
    state_t start;
    bool is_intact = false;
    *session = (race_session_t){.seats = 1, .last_tick = MAX_TICKS};
    editor_set_up_drive(editor, &session->setup, &start);
    session->setup.entrants[0].trim.manual = game->settings.shifts_by_hand;
    race_session_begin(session, game->fault);
    session->state = start;
    const menu_command_t command = race_screen_run(game, session, &is_intact);
    race_session_end(session, is_intact, game->fault);
    if (session->state.cars[0].timing.status == STATUS_FINISHED)
        game_session_notify(game, "%s",
                            time_text(timing_result(&session->state.cars[0].timing)).text);
    viewport_clear(&game->viewport);
    race_session_free(session);
    free(session);
    return command;
}

static bool save(editor_screen_t *screen)
{
    editor_t *editor = screen->editor;
    editor_apply(editor, action_bit(ACTION_SAVE));
    const bool ok = message_report(&editor->error, VERDICT_OK) == VERDICT_OK;
    if (ok) {
        message_say("the track is saved as %s", editor->file.path);
        game_session_notify(screen->game, "SAVED");
    }
    return ok;
}

static void take_answer(editor_screen_t *screen, const input_event_t *event)
{
    const menu_command_t command =
        menu_items_handle(leaving_choices, COUNT_OF(leaving_choices), &screen->cursor, event);
    screen->is_asking = command == MENU_NONE && !actions_go_back(event->actions);
    screen->has_left = command == MENU_LEAVE || (command == MENU_SAVE && save(screen));
}

static void handle_event(editor_screen_t *screen, const input_event_t *event)
{
    game_session_t *game = screen->game;
    editor_t *editor = screen->editor;
    if (game->keyboard.is_typing)
        text_field_handle(editor->typed, sizeof editor->typed, event);
    if (event->actions == 0)
        return;
    if (actions_have(event->actions, ACTION_SAVE))
        save(screen);
    else
        editor_apply(editor, event->actions);
    if (actions_have(event->actions, ACTION_TEST_DRIVE)) {
        game->keyboard.is_typing = false;
        viewport_clear(&game->viewport);
        while (drive_once(game, editor) == MENU_RESTART)
            continue;
    } else if (actions_go_back(event->actions)) {
        screen->is_asking = edited_file_has_changes(&editor->file);
        screen->has_left = !screen->is_asking;
        screen->cursor = 0;
    }
}

static void add_panel(overlay_t *overlay, const editor_t *editor)
{
    const track_name_t file = track_name_from_path(editor->file.path);
    hud_string_t name = {0};
    hud_string_add_name(&name, file.text, 18);
    overlay->dimmed_width = 128;
    overlay_text(overlay, HUD_LEFT, -1, HUD_MARGIN, 18, 5, INK_WHITE, "%s%s", name.text,
                 edited_file_has_changes(&editor->file) ? " *" : "");
    for (int32_t row = 0; row < editor_row_count(editor); row++) {
        const panel_row_t line = editor_row(editor, row);
        line_show(overlay, &line, row == editor->row, 32 + 9 * row, 4);
    }
    editor_minimap_show(overlay, &editor->map_lines);
    if (editor->error.verdict != VERDICT_OK)
        paragraph_show(overlay, INK_RED, editor->error.text);
    else
        paragraph_show(overlay, INK_GOLD, editor->status);
    hud_text(overlay->scene, HUD_LEFT, HUD_MARGIN, 220, 3, INK_WHITE,
             "ENTER ADDS  BACKSPACE REMOVES  < > MOVE");
    hud_text(overlay->scene, HUD_RIGHT, -HUD_MARGIN, 220, 3, INK_WHITE,
             "T DRIVES  CTRL+Z UNDOES  CTRL+S SAVES");
}

static void show(editor_screen_t *screen)
{
    game_session_t *game = screen->game;
    editor_t *editor = screen->editor;
    state_t state;
    if (editor->is_stale) {
        viewport_clear(&game->viewport);
        editor_refresh(editor);
        screen->changed_s = clock_seconds();
    }
    editor_preview_state(editor, &state, clock_seconds() - screen->changed_s);
    frame_spec_t spec =
        render_settings_frame_spec(&game->viewport.settings, &editor->preview, &state, 0);
    spec.hud = (hud_style_t){.is_hidden = true};
    /* The usual view shows too little to build by. */
    spec.is_aerial = spec.view == VIEW_CHASE;
    spec.view = spec.is_aerial ? VIEW_RAISED : spec.view;
    if (screen->is_asking) {
        game->overlay.dimmed_width = WHOLE_WIDTH;
        menu_items_show(&game->overlay, leaving_choices, COUNT_OF(leaving_choices), screen->cursor,
                        100);
    } else {
        add_panel(&game->overlay, editor);
    }
    game_session_show(game, &spec, false);
}

/* Until the user leaves. If the window is closed on changes, they go among the backups. */
static void editor_screen_run(game_session_t *game, editor_t *editor, fault_t *fault)
{
    editor_screen_t screen = {game, .editor = editor};
    while (!screen.has_left && !game->is_closed) {
        window_start_text_input();
        for (input_event_t event; !screen.has_left && game_session_next_event(game, &event);) {
            (screen.is_asking ? take_answer : handle_event)(&screen, &event);
            game->keyboard.is_typing =
                !screen.is_asking && editor_row(editor, editor->row).kind == PANEL_ROW_TEXT;
        }
        show(&screen);
    }
    game->keyboard.is_typing = false;
    viewport_clear(&game->viewport);
    editor_apply(editor, 0);
    if (!screen.has_left && edited_file_has_changes(&editor->file))
        edited_file_back_up_unsaved(&editor->file, fault);
}

static char *choose_new_path(const char *stem, fault_t *fault)
{
    char *path = NULL;
    for (int number = 1; number == 1 || (path != NULL && access(path, F_OK) == 0); number++) {
        char *name = memory_format("tracks/%s-%d.yaml", stem, number);
        free(path);
        path = home_prepare(name, fault);
        free(name);
    }
    return path;
}

char *editor_screen_run_for_menu(game_session_t *game, const char *track, const char *kind,
                                 fault_t *fault)
{
    const bool is_copied = track != NULL && (builtin_find("track", track) != NULL ||
                                             path_has_extension(track, ".trk"));
    const editor_options_t options = {is_copied ? track : NULL, kind, NULL, .notify = message_say};
    char *path = track != NULL && !is_copied
                     ? memory_format("%s", track)
                     : choose_new_path(track_name_from_path(is_copied ? track : kind).text, fault);
    editor_t *editor = path != NULL && edited_file_can_be_backed_up(fault)
                           ? editor_open(path, &options, fault)
                           : NULL;
    if (editor != NULL)
        editor_screen_run(game, editor, fault);
    editor_close(editor);
    return path;
}

void window_edit(const arguments_t *arguments, fault_t *fault)
{
    const editor_options_t options = {option_text(arguments, "from"),
                                      option_text(arguments, "kind"), option_text(arguments, "car"),
                                      .notify = message_say};
    editor_t *editor = editor_open(arguments->operands[0], &options, fault);
    game_session_t *game =
        editor != NULL && edited_file_can_be_backed_up(fault)
            ? game_session_open(arguments, "A track is YAML, so any text editor will do", fault)
            : NULL;
    if (game != NULL)
        editor_screen_run(game, editor, fault);
    game_session_close(game);
    editor_close(editor);
}
