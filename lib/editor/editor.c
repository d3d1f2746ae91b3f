#include "lib/editor/editor.h"

#include "engine/race/race.h"
#include "formats/builtin/builtin.h"
#include "formats/car/car_file.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/road_track/theme.h"
#include "formats/stunts/trk.h"
#include "formats/tiles/stunt_file.h"
#include "formats/track/track_name.h"
#include "formats/track_loader/track_file.h"
#include "formats/yaml/editable_tree.h"
#include "lib/editor/stunt_layout.h"
#include "lib/editor/track_ops.h"

#include <string.h>
#include <unistd.h>

static bool compile(track_t *track, const char *name, const bytes_t *text, fault_t *fault)
{
    document_t document;
    if (text->size > (size_t)YAML_LIMIT_MIB << 20)
        return FAIL(fault, "%s: it would be larger than the limit of %d MiB", name, YAML_LIMIT_MIB);
    if (!document_open(&document, name, text->data, text->size, fault))
        return false;
    const bool ok = track_file_read_unfinished(track, document_root(&document, "a track"));
    document_close(&document);
    return ok;
}

static bool compiles(const char *name, const bytes_t *text, fault_t *fault)
{
    track_t track = {0};
    const bool ok = compile(&track, name, text, fault);
    track_free(&track);
    return ok;
}

static void close_version(editor_t *editor)
{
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
    editor->caret = caret;
    read_version(editor, &editor->error);
}

static void start_typing(editor_t *editor)
{
    const panel_row_t line = editor->ops->format_row(editor, editor->row);
    snprintf(editor->typed, sizeof editor->typed, "%.*s", TRACK_NAME_WORDS - 1,
             line.kind == PANEL_ROW_TEXT ? line.value : "");
}

static void write_new(bytes_t *text, const char *path, bool is_road)
{
    const track_name_t name = track_name_from_path(path);
    json_t *tree =
        is_road ? json_pack("{s:s, s:[{s:s, s:s, s:[{s:s}]}]}", "name", name.text, "stages", "name",
                            "Stage 1", "theme", DEFAULT_THEME, "road", "straight", "400")
                : json_pack("{s:s, s:s, s:[{s:[ss], s:s}]}", "name", name.text, "theme",
                            DEFAULT_THEME, "tiles", "at", "4", "12", "model", "start");
    yaml_tree_write(text, tree);
    json_decref(tree);
}

/* The file's text; or, for a new file, a copy of `from` or a minimal track of `kind`. */
static bool initial_text(bytes_t *text, const char *path, const editor_options_t *options,
                         fault_t *fault)
{
    static const char *const kinds[] = {"stunt", "road", NULL};
    const bool exists = access(path, F_OK) == 0;
    const char *from = options->from;
    const int kind = options->kind != NULL ? text_find_name(kinds, options->kind) : 0;
    if (kind < 0)
        return FAIL(fault, "unknown kind '%s'; choose from %s", options->kind,
                    text_list(kinds).text);
    if (strcmp(path, "-") == 0)
        return FAIL(fault, "the editor needs a file to save to, and not '-'");
    if (exists && (from != NULL || options->kind != NULL))
        return FAIL(fault, "%s: exists, and --from and --kind are for a new file", path);
    if (exists && !input_load(text, path, YAML_LIMIT_MIB, fault))
        return false;
    /* Either would go on being read as something else. */
    if (trk_is_likely(path, text) || builtin_find("track", path) != NULL)
        return FAIL(
            fault,
            "%s: only YAML files can be edited; try 'chicane track edit mine.yaml --from %s'", path,
            path);
    if (!output_is_free(path, OUTPUT_REPLACE, fault))
        return false;
    if (!exists && from == NULL)
        write_new(text, path, kind != 0);
    return from == NULL || track_file_fetch(text, from, fault);
}

editor_t *editor_open(const char *path, const editor_options_t *options, fault_t *fault)
{
    const char *car = options->car;
    const char *from = options->from;
    editor_t *editor = memory_zeroed(1, sizeof *editor);
    bytes_t text = {0};
    const bool ok = car_file_load(&editor->car, car != NULL ? car : DEFAULT_CAR, fault) &&
                    initial_text(&text, path, options, fault) &&
                    compiles(from != NULL ? from : path, &text, fault);
    editor->file = edited_file_open(path, text, options->notify);
    editor->caret.index = INT32_MAX;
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
    bytes_free(&editor->map_lines);
    memory_free(editor);
}

int32_t editor_row_count(const editor_t *editor)
{
    return editor->ops->row_count;
}

panel_row_t editor_row(const editor_t *editor, int32_t row)
{
    panel_row_t line = editor->ops->format_row(editor, row);
    if (row == editor->row && line.kind == PANEL_ROW_TEXT)
        memcpy(line.value, editor->typed, sizeof editor->typed);
    return line;
}

/* A line number in text that was never saved would be no help, so it is removed. */
static void keep_only_cause(fault_t *error)
{
    const char *cause = error->text + strspn(error->text, ":0123456789 ");
    memmove(error->text, cause, strlen(cause) + 1);
}

/* With no actions, it applies the typed text. */
static void change(editor_t *editor, actions_t actions)
{
    json_t *tree = memory_require(json_deep_copy(editor->tree));
    edit_version_t version = {.from = editor->caret};
    if (actions != 0)
        editor->ops->apply_actions(editor, tree, actions);
    else
        editor->ops->apply_text(editor, tree);
    if (!json_equal(tree, editor->tree)) {
        version.to = editor->caret;
        version.text = edited_file_format(&editor->file, tree);
        if (compiles("", &version.text, &editor->error)) {
            edited_file_add_version(&editor->file, version);
            reload_version(editor, version.to);
        } else {
            keep_only_cause(&editor->error);
            bytes_free(&version.text);
            editor->caret = version.from;
        }
    }
    json_decref(tree);
}

static void undo_or_redo(editor_t *editor, int32_t direction)
{
    edited_file_t *file = &editor->file;
    if (direction < 0 && file->current > 0)
        reload_version(editor, file->versions[file->current--].from);
    else if (direction > 0 && file->current + 1 < file->count)
        reload_version(editor, file->versions[++file->current].to);
    else
        fault_set(&editor->error, VERDICT_ERROR, "there is nothing to %s",
                  direction < 0 ? "undo" : "redo");
}

void editor_apply(editor_t *editor, actions_t actions)
{
    const int32_t direction = actions_way(actions, ACTION_UNDO, ACTION_REDO);
    const int32_t step = actions_way(actions, ACTION_UP, ACTION_DOWN);
    editor->error = (fault_t){0};
    if (editor_row(editor, editor->row).kind == PANEL_ROW_TEXT && *editor->typed != '\0')
        change(editor, 0);
    if (direction != 0)
        undo_or_redo(editor, direction);
    else if (step != 0)
        editor->row = editor_cycle(editor->row, step, editor->ops->row_count);
    else if (actions_have(actions, ACTION_SAVE))
        edited_file_save(&editor->file, &editor->error);
    else if (actions != 0)
        change(editor, actions);
    start_typing(editor);
    editor->is_stale = true;
}

static bool set_up(setup_t *setup, const editor_t *editor, const bytes_t *text)
{
    const int32_t simulation = editor->layout != NULL ? SIMULATION_STUNT : SIMULATION_ROAD;
    *setup =
        (setup_t){.event = {simulation, newest_physics(simulation), MODE_TRIAL, editor->caret.stage,
                            .laps = 1, DIFFICULTY_NORMAL, .cars = 1, .players = 1},
                  .entrants = {editor->car}};
    return compile(&setup->track, "", text, &(fault_t){0}) && setup_prepare(setup) == NULL;
}

void editor_refresh(editor_t *editor)
{
    json_t *tree = memory_require(json_deep_copy(editor->tree));
    bytes_t text = {0};
    if (editor->ops->add_suggestion != NULL)
        editor->ops->add_suggestion(editor, tree);
    yaml_tree_write(&text, tree);
    track_free(&editor->preview.track);
    /* The suggested piece can take a track past one of its limits. */
    if (!set_up(&editor->preview, editor, &text))
        set_up(&editor->preview, editor, &edited_file_current(&editor->file)->text);
    editor->map_lines.size = 0;
    editor->ops->describe(editor);
    editor->is_stale = false;
    bytes_free(&text);
    json_decref(tree);
}

void editor_preview_state(const editor_t *editor, state_t *state, double since_s)
{
    race_start(state, &editor->preview);
    state->race.tick = GREEN_LIGHT_TICK;
    editor->ops->place_preview_car(editor, &editor->preview, state, since_s);
}

void editor_set_up_drive(const editor_t *editor, setup_t *setup, state_t *state)
{
    set_up(setup, editor, &edited_file_current(&editor->file)->text);
    race_start(state, setup);
    editor->ops->place_test_car(editor, setup, state);
}
