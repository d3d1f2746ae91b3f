#include "cli/game/editor_files.h"

#include "cli/game/demo_race.h"
#include "cli/game/entry_points.h"
#include "cli/game/screens.h"
#include "cli/output/message.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/track/track_name.h"
#include "lib/editor/saving.h"
#include "lib/ui/dialog.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { ANSWER_RECOVER, ANSWER_NOT_NOW, ANSWER_DISCARD };
enum { ANSWER_ANOTHER_NAME, ANSWER_REPLACE };

static void show_track(game_session_t *game, editor_t *editor)
{
    state_t state;
    if (editor->is_stale) {
        viewport_clear(&game->viewport);
        editor_refresh(editor);
    }
    editor_preview_state(editor, &state, 0);
    frame_spec_t spec =
        render_settings_frame_spec(&game->viewport.settings, &editor->preview, &state, 0);
    spec.hud = (hud_style_t){.is_hidden = true};
    game_session_show(game, &spec, false);
}

/* Shows a dialog until it is answered: over the editor's track, or over a race if there is none. */
static int32_t run_dialog(game_session_t *game, editor_t *editor, dialog_t *dialog)
{
    demo_race_t *demo = editor == NULL ? memory_zeroed(1, sizeof *demo) : NULL;
    int32_t answer = DIALOG_WAITING;
    for (bool has_race = false; answer == DIALOG_WAITING && !game->is_closed;) {
        game->keyboard.is_typing = dialog->is_typing;
        window_start_text_input();
        if (demo != NULL && !has_race)
            demo_race_start_next(demo, game);
        game->help = (help_t){0};
        dialog_show(&game->overlay, dialog);
        if (demo != NULL)
            has_race = demo_race_show(demo, game, VIEW_CHASE);
        else
            show_track(game, editor);
        for (input_event_t event;
             answer == DIALOG_WAITING && game_session_next_event(game, &event);)
            answer = dialog_handle(dialog, &game->overlay, &event);
    }
    game->keyboard.is_typing = false;
    if (demo != NULL)
        demo_race_free(demo, game);
    free(demo);
    viewport_clear(&game->viewport);
    return answer == DIALOG_WAITING ? DIALOG_CANCELLED : answer;
}

void editor_files_keep_unsaved(game_session_t *game, editor_t *editor)
{
    fault_t fault = {0};
    if (edited_file_keep_unsaved(&editor->file, &fault))
        return;
    message_say("unsaved work is not being kept: %s", fault.text);
    game_session_notify(game, "UNSAVED WORK IS NOT BEING KEPT");
}

/* ---- Save As ---- */

static bool agrees_to_replace(game_session_t *game, editor_t *editor, const char *path)
{
    static const char *const answers[] = {"ANOTHER NAME", "REPLACE"};
    char *message = memory_format("%s already exists. If you replace it, the old one is kept among "
                                  "the backups.",
                                  path_last_name(path));
    dialog_t dialog;
    dialog_ask(&dialog, "REPLACE IT?", message, answers, COUNT_OF(answers));
    free(message);
    return run_dialog(game, editor, &dialog) == ANSWER_REPLACE;
}

static bool save_under_name(game_session_t *game, editor_t *editor, const char *name,
                            fault_t *fault)
{
    char *path = editor_path_for_name(editor, name, fault);
    const bool is_taken =
        path != NULL && path_is_file(path) && !paths_are_one_file(path, editor->file.path);
    const bool is_saved = path != NULL && (!is_taken || agrees_to_replace(game, editor, path)) &&
                          editor_save_as(editor, path, is_taken, fault);
    free(path);
    return is_saved;
}

bool editor_files_save_as(game_session_t *game, editor_t *editor)
{
    dialog_t dialog = {0};
    fault_t problem = {0};
    editor_apply(editor, 0);
    editor_files_keep_unsaved(game, editor);
    snprintf(dialog.text, sizeof dialog.text, "%s", path_last_name(editor->file.path));
    char *real = path_with_real_folder(editor->file.path);
    char *advice = memory_format("Type a path, or a name for a file in %.*s",
                                 (int)(path_last_name(real) - real), real);
    bool is_saved = false;
    while (!is_saved) {
        dialog_prompt(&dialog, "SAVE AS", problem.verdict != VERDICT_OK ? problem.text : advice,
                      dialog.text, sizeof dialog.text);
        if (run_dialog(game, editor, &dialog) != DIALOG_CONFIRMED)
            break;
        problem = (fault_t){0};
        is_saved = save_under_name(game, editor, dialog.text, &problem);
    }
    if (is_saved) {
        message_say("the track is saved as %s", editor->file.path);
        game_session_notify(game, "SAVED AS %s", path_last_name(editor->file.path));
    }
    free(advice);
    free(real);
    return is_saved;
}

/* ---- Unsaved work ---- */

static int32_t ask_about(game_session_t *game, editor_t *editor, const draft_t *draft)
{
    static const char *const answers[] = {"RECOVER", "NOT NOW", "DISCARD"};
    struct stat work = {0};
    struct stat track = {0};
    char when[sizeof "2026-12-31 at 23:59"] = "";
    if (stat(draft->path, &work) == 0)
        strftime(when, sizeof when, "%Y-%m-%d at %H:%M", localtime(&work.st_mtime));
    const bool has_changed = stat(draft->track_path, &track) == 0 && track.st_mtime > work.st_mtime;
    char *message = memory_format("%s has changes that were never saved, last made on %s.%s",
                                  path_last_name(draft->track_path), when,
                                  has_changed ? " The file has been changed since then." : "");
    dialog_t dialog;
    dialog_ask(&dialog, "UNSAVED WORK", message, answers, COUNT_OF(answers));
    free(message);
    return run_dialog(game, editor, &dialog);
}

/* Offers the drafts of the editor's track, or of any, until one is wanted or they are put off. */
static bool choose_draft(game_session_t *game, editor_t *editor, draft_t *draft)
{
    while (draft_claim(draft, editor != NULL ? editor->file.path : NULL)) {
        const int32_t answer = ask_about(game, editor, draft);
        if (answer != ANSWER_DISCARD) {
            if (answer != ANSWER_RECOVER)
                draft_close(draft, DRAFT_OFFER_AGAIN);
            return answer == ANSWER_RECOVER;
        }
        message_say("the discarded work on %s is kept as %s", draft->track_path, draft->path);
        game_session_notify(game, "A COPY STAYS AMONG THE BACKUPS");
        draft_close(draft, DRAFT_KEEP_AS_BACKUP);
    }
    return false;
}

/* `editor` is NULL if the track would not open, and `cause` then says why. */
static bool recover(game_session_t *game, editor_t *editor, draft_t *draft, fault_t cause,
                    fault_t *fault)
{
    const bool ok = editor != NULL && editor_recover(editor, draft, &cause);
    if (ok) {
        message_say("the unsaved work on %s is recovered", editor->file.path);
        game_session_notify(game, "RECOVERED, AND NOT YET SAVED");
    } else {
        fault_set(fault, VERDICT_ERROR, "%s; the unsaved work stays in %s", cause.text,
                  draft->path);
    }
    draft_close(draft, DRAFT_OFFER_AGAIN);
    return ok;
}

static void edit(game_session_t *game, editor_t *editor, fault_t *fault)
{
    editor_screen_run(game, editor);
    if (game->is_closed)
        edited_file_leave_unsaved(&editor->file, fault);
}

static void offer_and_edit(game_session_t *game, editor_t *editor, fault_t *fault)
{
    draft_t draft = {0};
    if (choose_draft(game, editor, &draft)) {
        fault_t problem = {0};
        if (!recover(game, editor, &draft, (fault_t){0}, &problem))
            message_say("%s", problem.text);
        editor->error = problem;
    }
    edit(game, editor, fault);
}

/* Closes the editor, and gives the path that it ended with. */
static char *close_for_path(editor_t *editor)
{
    char *path = editor != NULL ? memory_format("%s", editor->file.path) : NULL;
    editor_close(editor);
    return path;
}

char *editor_files_offer_unsaved(game_session_t *game, fault_t *fault)
{
    draft_t draft = {0};
    if (!choose_draft(game, NULL, &draft))
        return NULL;
    fault_t cause = {0};
    editor_t *editor = editor_open_for_draft(&draft, message_say, &cause);
    if (recover(game, editor, &draft, cause, fault))
        edit(game, editor, fault);
    return close_for_path(editor);
}

/* ---- Opening ---- */

/* A name is taken too if there is unsaved work under it. */
static char *choose_new_path(const char *stem, fault_t *fault)
{
    char *path = NULL;
    for (int number = 1;
         number == 1 || (path != NULL && (access(path, F_OK) == 0 || draft_exists(path)));
         number++) {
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
    const bool is_copied =
        track != NULL && !path_has_extension(track, ".yaml") && !path_has_extension(track, ".yml");
    const editor_options_t options = {is_copied ? track : NULL, kind, NULL, .notify = message_say};
    char *path = track != NULL && !is_copied
                     ? memory_format("%s", track)
                     : choose_new_path(track_name_from_path(is_copied ? track : kind).text, fault);
    editor_t *editor = path != NULL && edited_file_can_be_backed_up(fault)
                           ? editor_open(path, &options, fault)
                           : NULL;
    free(path);
    if (editor != NULL)
        offer_and_edit(game, editor, fault);
    return close_for_path(editor);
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
        offer_and_edit(game, editor, fault);
    game_session_close(game);
    editor_close(editor);
}
