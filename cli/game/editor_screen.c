/* The track editor in a window: its loop, test drives, saving and leaving. */
#include "cli/game/editor_files.h"
#include "cli/game/editor_window.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "lib/editor/inspection.h"

#include <stdlib.h>

enum { ANSWER_SAVE, ANSWER_STAY, ANSWER_LEAVE };

enum {
    BACKGROUND = 0x0A0C24,
    FRAMES_PER_SECOND = 60,
    IDLE_FRAMES_PER_SECOND = 20,
    LAP_SLICE_TICKS = 30,
};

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

static void test_drive(editor_window_t *window)
{
    game_session_t *game = window->game;
    editor_files_keep_unsaved(game, window->editor);
    game->keyboard.is_typing = false;
    viewport_clear(&game->viewport);
    while (drive_once(game, window->editor) == MENU_RESTART)
        continue;
}

static bool save(editor_window_t *window)
{
    editor_t *editor = window->editor;
    editor_apply(editor, action_bit(ACTION_SAVE));
    const bool ok = message_report(&editor->error, VERDICT_OK) == VERDICT_OK;
    if (ok) {
        message_say("the track is saved as %s", editor->file.path);
        game_session_notify(window->game, "SAVED");
    }
    return ok;
}

/* Its dialog makes previews of its own. */
static void save_as(editor_window_t *window)
{
    viewport_clear(&window->viewport);
    editor_files_save_as(window->game, window->editor);
    window->editor->is_stale = true;
}

static void leave(editor_window_t *window)
{
    static const char *const answers[] = {"SAVE AND LEAVE", "GO ON BUILDING", "LEAVE UNSAVED"};
    window->has_left = !edited_file_has_changes(&window->editor->file);
    if (!window->has_left)
        dialog_ask(&window->leaving, "LEAVE THE EDITOR?",
                   "The track has changes that are not saved.", answers, COUNT_OF(answers));
}

static void take_answer(editor_window_t *window, const input_event_t *event)
{
    const int32_t answer = dialog_handle(&window->leaving, &window->game->overlay, event);
    window->has_left = answer == ANSWER_LEAVE || (answer == ANSWER_SAVE && save(window));
}

static void handle_event(editor_window_t *window, input_event_t *event)
{
    const edit_command_t command = editor_input_handle(window, event);
    if (command == EDIT_SAVE)
        save(window);
    else if (command == EDIT_SAVE_AS)
        save_as(window);
    else if (command == EDIT_DRIVE)
        test_drive(window);
    else if (command == EDIT_LEAVE)
        leave(window);
}

/* Finding what fits takes a while on a large track, so the rows are kept from frame to frame. */
static void refresh(editor_window_t *window)
{
    editor_t *editor = window->editor;
    const bool is_another = editor_refresh(editor);
    if (is_another)
        viewport_clear(&window->viewport);
    /* A road's plan is of one stage, whose every change moves all that comes after. */
    if (is_another && editor->layout == NULL)
        inspection_fit_view(editor);
    window->shown_rows.size = 0;
    for (int32_t row = 0; row < editor_row_count(editor); row++) {
        const panel_row_t line = editor_row(editor, row);
        bytes_add(&window->shown_rows, &line, sizeof line);
    }
    window->changed_s = clock_seconds();
    window->is_plan_stale = window->is_preview_stale = true;
}

static void fit_background(editor_window_t *window)
{
    const picture_t size = window_canvas(window->game->window, true);
    picture_t *background = &window->background;
    if (size.width == background->width && size.height == background->height)
        return;
    memory_free(background->pixels);
    *background = size;
    background->pixels = memory_zeroed((size_t)size.width * (size_t)size.height, sizeof(colour_t));
    for (int32_t i = 0; i < size.width * size.height; i++)
        background->pixels[i] = BACKGROUND;
    /* The overlay is laid out for the size of its last picture. */
    overlay_draw(&window->game->overlay, background);
}

static void show(editor_window_t *window)
{
    game_session_t *game = window->game;
    fit_background(window);
    if (window->editor->is_stale)
        refresh(window);
    editor_panels_show(window);
    dialog_show(&game->overlay, &window->leaving);
    game->help = editor_input_help(window->editor);
    game_session_show_page(game, &window->background);
    window->has_unseen_change = false;
}

/* A click finds what the last frame had there, so that frame must be of things as they are. */
static bool take_events(editor_window_t *window)
{
    game_session_t *game = window->game;
    bool has_any = false;
    for (input_event_t event; !window->has_left && game_session_next_event(game, &event);) {
        const plan_view_t view = window->editor->view;
        const bool acts = event.clicks || event.wheel != 0 || !event.points;
        if (event.points && window->has_unseen_change && (event.clicks || window->leaving.is_open))
            show(window);
        if (window->leaving.is_open)
            take_answer(window, &event);
        else
            handle_event(window, &event);
        game->keyboard.is_typing = window->is_typing;
        window->has_unseen_change |= acts || window->editor->is_stale;
        window->is_plan_stale |= !plan_views_are_same(&view, &window->editor->view);
        has_any = true;
    }
    return has_any;
}

/* It waits for a drag, a name or a question, since its end may move the cursor. */
static void run_lap(editor_window_t *window, double seconds)
{
    editor_t *editor = window->editor;
    const double until_s = clock_seconds() + seconds;
    if (window->is_typing || window->leaving.is_open ||
        (editor->layout != NULL && editor->plan->is_pressed))
        return;
    while (editor->lap != NULL && editor->lap->is_running && clock_seconds() < until_s) {
        if (inspection_run_lap(editor, LAP_SLICE_TICKS))
            message_say("%s", editor->finding);
        window->is_plan_stale = true;
    }
}

static void open_view(editor_window_t *window)
{
    editor_t *editor = window->editor;
    window->is_preview_large = editor->layout == NULL;
    fit_background(window);
    refresh(window);
    const hud_rect_t plan = editor_frame_of(window).plan;
    editor->view.aspect = (double)plan.width / plan.height;
    inspection_fit_view(editor);
    window->has_unseen_change = true;
}

void editor_screen_run(game_session_t *game, editor_t *editor)
{
    editor_window_t *window = memory_zeroed(1, sizeof *window);
    double busy_s = clock_seconds();
    window->game = game;
    window->editor = editor;
    open_view(window);
    while (!window->has_left && !game->is_closed) {
        const double now_s = clock_seconds();
        window_start_text_input();
        busy_s = take_events(window) ? now_s : busy_s;
        /* Nothing of a stunt track moves by itself. */
        const bool is_idle = editor->layout != NULL && now_s > busy_s + 0.5;
        const double frame_s = 1.0 / (is_idle ? IDLE_FRAMES_PER_SECOND : FRAMES_PER_SECOND);
        editor_files_keep_unsaved(game, editor);
        run_lap(window, 2 * frame_s);
        show(window);
        pace_wait_until(now_s + frame_s);
    }
    game->keyboard.is_typing = false;
    editor_apply(editor, 0);
    editor_panels_free(window);
    memory_free(window->background.pixels);
    memory_free(window);
}
