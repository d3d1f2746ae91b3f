#include "lib/editor/editor.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/memory.h"
#include "formats/tiles/stunt_file.h"
#include "formats/yaml/editable_tree.h"
#include "formats/yaml/tree_comparison.h"
#include "lib/editor/initial_text.h"
#include "lib/editor/stunt_plan.h"
#include "lib/editor/track_ops.h"
#include "lib/editor/track_text.h"

#include <string.h>

static void close_version(editor_t *editor)
{
    ai_lap_free(editor->lap);
    stunt_layout_close(editor->layout);
    json_decref(editor->tree);
    document_close(&editor->document);
}

/* The version must be known to compile. */
static bool read_version(editor_t *editor, fault_t *fault)
{
    const bytes_t *text = &edited_file_current(&editor->file)->text;
    document_open(&editor->document, editor->file.path, text->data, text->size, fault);
    const value_t root = document_root(&editor->document, "a track");
    editor->ops = is_stunt_file(root) ? &stunt_track_ops : &road_track_ops;
    editor->tree = yaml_tree_read(root);
    if (editor->tree != NULL)
        editor->ops->on_load(editor);
    return editor->tree != NULL;
}

static void reload_version(editor_t *editor, caret_t caret)
{
    close_version(editor);
    editor->layout = NULL;
    editor->lap = NULL;
    editor->finding[0] = '\0';
    editor->caret = caret;
    read_version(editor, &editor->error);
    editor->row = min32(editor->row, editor_row_count(editor) - 1);
}

static void start_typing(editor_t *editor)
{
    const panel_row_t line = editor->ops->format_row(editor, editor->row);
    snprintf(editor->typed, sizeof editor->typed, "%s",
             line.kind == PANEL_ROW_TEXT ? line.value : "");
}

editor_t *editor_open(const char *path, const editor_options_t *options, fault_t *fault)
{
    const char *car = options->car;
    editor_t *editor = memory_zeroed(1, sizeof *editor);
    bytes_t text = {0};
    const bool ok = car_file_load(&editor->car, car != NULL ? car : DEFAULT_CAR, fault) &&
                    editor_initial_text(&text, path, options, fault) &&
                    track_text_compiles(path, &text, fault);
    editor->file = edited_file_open(path, text, options->notify);
    editor->caret.index = INT32_MAX;
    editor->view = (plan_view_t){.span_m = CELL_METRES, .aspect = 1};
    if (!ok || !read_version(editor, fault)) {
        editor_close(editor);
        return NULL;
    }
    editor->row = editor->ops->first_row;
    editor->is_stale = true;
    return editor;
}

void editor_close(editor_t *editor)
{
    if (editor == NULL)
        return;
    close_version(editor);
    edited_file_close(&editor->file);
    track_free(&editor->preview.track);
    bytes_free(&editor->preview_text);
    bytes_free(&editor->map_lines);
    stunt_plan_close(editor->plan);
    memory_free(editor);
}

int32_t editor_row_count(const editor_t *editor)
{
    return editor->ops->count_rows(editor);
}

panel_row_t editor_row(const editor_t *editor, int32_t row)
{
    panel_row_t line = editor->ops->format_row(editor, row);
    if (row == editor->row && line.kind == PANEL_ROW_TEXT)
        memcpy(line.value, editor->typed, sizeof editor->typed);
    return line;
}

/* A line number in text that was never saved would be no help, so it is removed. */
static void keep_only_cause(fault_t *error, const char *path)
{
    const size_t length = strlen(path);
    const char *cause = error->text + (strncmp(error->text, path, length) == 0 ? length : 0);
    cause += *cause == ':' ? strspn(cause, ":0123456789 ") : 0;
    memmove(error->text, cause, strlen(cause) + 1);
}

/* Takes ownership of the version, and keeps it if it compiles. */
static bool add_version(editor_t *editor, edit_version_t version)
{
    if (!track_text_compiles(editor->file.path, &version.text, &editor->error)) {
        bytes_free(&version.text);
        return false;
    }
    edited_file_add_version(&editor->file, version);
    reload_version(editor, version.to);
    return true;
}

bool editor_commit(editor_t *editor, json_t *tree, caret_t from)
{
    edit_version_t version = {.from = from, .to = editor->caret};
    const bool ok = edited_file_format(&editor->file, tree, &version.text, &editor->error) &&
                    add_version(editor, version);
    if (!ok)
        keep_only_cause(&editor->error, editor->file.path);
    return ok;
}

/* With no actions, it applies the typed text. A change that is refused leaves all as it was. */
static void change(editor_t *editor, actions_t actions)
{
    json_t *before = json_incref(editor->tree);
    json_t *tree = memory_require(json_deep_copy(before));
    const road_panel_t road_panel = editor->road_panel;
    const int32_t row = editor->row;
    const caret_t caret = editor->caret;
    if (actions != 0)
        editor->ops->apply_actions(editor, tree, actions);
    else
        editor->ops->apply_text(editor, tree);
    if (editor->error.verdict == VERDICT_OK && !yaml_tree_reads_as(before, tree))
        editor_commit(editor, tree, caret);
    if (editor->error.verdict != VERDICT_OK) {
        editor->caret = caret;
        editor->road_panel = road_panel;
        editor->row = row;
    }
    json_decref(tree);
    json_decref(before);
}

bool editor_replace_text(editor_t *editor, bytes_t text)
{
    editor->error = (fault_t){0};
    const bool ok =
        add_version(editor, (edit_version_t){text, .from = editor->caret, .to = editor->caret});
    start_typing(editor);
    editor->is_stale = true;
    return ok;
}

static void undo_or_redo(editor_t *editor, int32_t direction)
{
    edited_file_t *file = &editor->file;
    if (direction < 0 ? file->current == 0 : file->current + 1 == file->count) {
        fault_set(&editor->error, VERDICT_ERROR, "there is nothing to %s",
                  direction < 0 ? "undo" : "redo");
        return;
    }
    const edit_version_t *version =
        &file->versions[direction < 0 ? file->current-- : ++file->current];
    reload_version(editor, direction < 0 ? version->from : version->to);
    if (editor->layout == NULL)
        return;
    stunt_plan_follow_growth(
        editor, (grid_cell_t){direction * version->growth.x, direction * version->growth.z});
    if (!editor->plan->is_active)
        stunt_plan_follow_caret(editor);
}

void editor_apply(editor_t *editor, actions_t actions)
{
    const int32_t direction = actions_way(actions, ACTION_UNDO, ACTION_REDO);
    const int32_t step = actions_way(actions, ACTION_UP, ACTION_DOWN);
    editor->error = (fault_t){0};
    const panel_row_t line = editor->ops->format_row(editor, editor->row);
    if (line.kind == PANEL_ROW_TEXT && *editor->typed != '\0' &&
        strcmp(editor->typed, line.value) != 0)
        change(editor, 0);
    if (direction != 0)
        undo_or_redo(editor, direction);
    else if (step != 0)
        editor->row = editor_cycle(editor->row, step, editor_row_count(editor));
    else if (actions_have(actions, ACTION_SAVE))
        edited_file_save(&editor->file, &editor->error);
    else if (actions != 0)
        change(editor, actions);
    start_typing(editor);
    editor->is_stale = true;
}

void editor_choose_row(editor_t *editor, int32_t row)
{
    editor_apply(editor, 0);
    editor->row = clamp32(row, 0, editor_row_count(editor) - 1);
    start_typing(editor);
}

void editor_move_caret(editor_t *editor, caret_t caret)
{
    editor_apply(editor, 0);
    editor->caret = caret;
    start_typing(editor);
}

static bool set_up(setup_t *setup, const editor_t *editor, const bytes_t *text)
{
    const int32_t simulation = editor->layout != NULL ? SIMULATION_STUNT : SIMULATION_ROAD;
    *setup =
        (setup_t){.event = {simulation, newest_physics(simulation), MODE_TRIAL, editor->caret.stage,
                            .laps = 1, DIFFICULTY_NORMAL, .cars = 1, .players = 1},
                  .entrants = {editor->car}};
    return track_text_compile(&setup->track, editor->file.path, text, &(fault_t){0}) &&
           setup_prepare(setup) == NULL;
}

void editor_set_up(const editor_t *editor, setup_t *setup)
{
    set_up(setup, editor, &edited_file_current(&editor->file)->text);
}

/* A time trial would end at the line, and only an arcade race goes on through a fork. */
static void open_fork(setup_t *setup)
{
    setup_t arcade = *setup;
    arcade.event.mode = MODE_ARCADE;
    arcade.event.laps = 0;
    if (stage_has_fork(&setup->track.stages[setup->event.stage]) && setup_prepare(&arcade) == NULL)
        *setup = arcade;
}

bool editor_refresh(editor_t *editor)
{
    json_t *tree = memory_require(json_deep_copy(editor->tree));
    bytes_t text = {0};
    if (editor->ops->add_suggestion != NULL)
        editor->ops->add_suggestion(editor, tree);
    yaml_tree_write(&text, tree);
    json_decref(tree);
    const bool is_another = !bytes_equal(&text, &editor->preview_text) ||
                            editor->preview.event.stage != editor->caret.stage;
    bytes_free(&editor->preview_text);
    editor->preview_text = text;
    if (is_another) {
        track_free(&editor->preview.track);
        /* The suggested piece can take a track past one of its limits. */
        if (!set_up(&editor->preview, editor, &text))
            editor_set_up(editor, &editor->preview);
        if (editor->layout == NULL)
            open_fork(&editor->preview);
    }
    editor->map_lines.size = 0;
    editor->ops->describe(editor);
    editor->is_stale = false;
    return is_another;
}

void editor_preview_state(const editor_t *editor, state_t *state, double since_s)
{
    race_start(state, &editor->preview);
    state->race.tick = GREEN_LIGHT_TICK;
    editor->ops->place_preview_car(editor, &editor->preview, state, since_s);
}

void editor_set_up_drive(const editor_t *editor, setup_t *setup, state_t *state)
{
    editor_set_up(editor, setup);
    race_start(state, setup);
    editor->ops->place_test_car(editor, setup, state);
}
