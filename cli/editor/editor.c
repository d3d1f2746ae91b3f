#include "cli/editor/editor.h"

#include "cli/editor/craft.h"
#include "cli/editor/seed.h"
#include "cli/editor/yard.h"
#include "engine/race/race.h"
#include "formats/content/builtin.h"
#include "formats/content/car_file.h"
#include "formats/content/track_file.h"
#include "formats/io/memory.h"
#include "formats/tiles/stunt_file.h"

#include <stdlib.h>
#include <string.h>

static bool compile(track_t *track, const char *name, const bytes_t *text, fault_t *fault)
{
    document_t document;
    if (text->size > (size_t)YAML_LIMIT_MIB << 20)
        return FAIL(fault, "%s: it would be larger than the limit of %d MiB", name, YAML_LIMIT_MIB);
    if (!document_open(&document, name, text->data, text->size, fault))
        return false;
    const bool ok = track_file_read_draft(track, document_root(&document, "a track"));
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

static void forget_version(editor_t *editor)
{
    yard_close(editor->yard);
    json_decref(editor->outline);
    document_close(&editor->document);
}

/* Of a version that is known to compile. */
static bool read_version(editor_t *editor, fault_t *fault)
{
    const bytes_t *text = &draft_present(&editor->draft)->text;
    document_open(&editor->document, editor->draft.path, text->data, text->size, fault);
    const value_t root = document_root(&editor->document, "a track");
    editor->craft = is_stunt_file(root) ? &stunt_craft : &road_craft;
    editor->outline = outline_read(root);
    if (editor->outline != NULL)
        editor->craft->survey(editor);
    return editor->outline != NULL;
}

static void renew(editor_t *editor, caret_t caret)
{
    forget_version(editor);
    editor->yard = NULL;
    editor->caret = caret;
    read_version(editor, &editor->remark);
}

static void start_typing(editor_t *editor)
{
    const line_t line = editor->craft->line(editor, editor->row);
    snprintf(editor->typed, sizeof editor->typed, "%.*s", TRACK_NAME_WORDS - 1,
             line.kind == LINE_TEXT ? line.value : "");
}

editor_t *editor_open(const char *path, const editor_options_t *options, fault_t *fault)
{
    const char *car = options->car;
    const char *from = options->from;
    editor_t *editor = memory_zeroed(1, sizeof *editor);
    bytes_t text = {0};
    const bool ok = car_file_load(&editor->car, car != NULL ? car : DEFAULT_CAR, fault) &&
                    seed_load(&text, path, options, fault) &&
                    compiles(from != NULL ? from : path, &text, fault);
    editor->draft = draft_open(path, text);
    editor->caret.index = INT32_MAX;
    if (!ok || !read_version(editor, fault)) {
        editor_close(editor);
        return NULL;
    }
    editor->row = editor->craft->first_row;
    editor->is_stale = true;
    return editor;
}

void editor_close(editor_t *editor)
{
    if (editor == NULL)
        return;
    forget_version(editor);
    draft_close(&editor->draft);
    track_free(&editor->preview.track);
    bytes_free(&editor->plan);
    free(editor);
}

int32_t editor_row_count(const editor_t *editor)
{
    return editor->craft->row_count;
}

line_t editor_line(const editor_t *editor, int32_t row)
{
    line_t line = editor->craft->line(editor, row);
    if (row == editor->row && line.kind == LINE_TEXT)
        memcpy(line.value, editor->typed, sizeof editor->typed);
    return line;
}

/* A line of a text that was never saved would be no help, so a remark gives only the cause. */
static void keep_only_cause(fault_t *remark)
{
    const char *cause = remark->text + strspn(remark->text, ":0123456789 ");
    memmove(remark->text, cause, strlen(cause) + 1);
}

/* With no actions, it takes in the typed text. */
static void change(editor_t *editor, actions_t actions)
{
    json_t *outline = memory_require(json_deep_copy(editor->outline));
    version_t version = {.from = editor->caret};
    if (actions != 0)
        editor->craft->act(editor, outline, actions);
    else
        editor->craft->take_text(editor, outline);
    if (!json_equal(outline, editor->outline)) {
        version.to = editor->caret;
        version.text = draft_spell(&editor->draft, outline);
        if (compiles("", &version.text, &editor->remark)) {
            draft_add(&editor->draft, version);
            renew(editor, version.to);
        } else {
            keep_only_cause(&editor->remark);
            bytes_free(&version.text);
            editor->caret = version.from;
        }
    }
    json_decref(outline);
}

static void travel(editor_t *editor, int32_t way)
{
    draft_t *draft = &editor->draft;
    if (way < 0 && draft->present > 0)
        renew(editor, draft->versions[draft->present--].from);
    else if (way > 0 && draft->present + 1 < draft->count)
        renew(editor, draft->versions[++draft->present].to);
    else
        fault_set(&editor->remark, VERDICT_ERROR, "there is nothing to %s",
                  way < 0 ? "undo" : "redo");
}

void editor_take(editor_t *editor, actions_t actions)
{
    const int32_t way = actions_way(actions, ACTION_UNDO, ACTION_REDO);
    const int32_t step = actions_way(actions, ACTION_UP, ACTION_DOWN);
    editor->remark = (fault_t){0};
    if (editor_line(editor, editor->row).kind == LINE_TEXT && *editor->typed != '\0')
        change(editor, 0);
    if (way != 0)
        travel(editor, way);
    else if (step != 0)
        editor->row = craft_turn(editor->row, step, editor->craft->row_count);
    else if (actions_have(actions, ACTION_SAVE))
        draft_save(&editor->draft, &editor->remark);
    else if (actions != 0)
        change(editor, actions);
    start_typing(editor);
    editor->is_stale = true;
}

static bool set_up(setup_t *setup, const editor_t *editor, const bytes_t *text)
{
    const int32_t simulation = editor->yard != NULL ? SIMULATION_STUNT : SIMULATION_ROAD;
    *setup =
        (setup_t){.event = {simulation, newest_physics(simulation), MODE_TRIAL, editor->caret.stage,
                            .laps = 1, DIFFICULTY_NORMAL, .cars = 1, .players = 1},
                  .entrants = {editor->car}};
    return compile(&setup->track, "", text, &(fault_t){0}) && setup_prepare(setup) == NULL;
}

void editor_refresh(editor_t *editor)
{
    json_t *outline = memory_require(json_deep_copy(editor->outline));
    bytes_t text = {0};
    editor->craft->add_offer(editor, outline);
    outline_write(&text, outline);
    track_free(&editor->preview.track);
    /* The offer can take a track past one of its limits. */
    if (!set_up(&editor->preview, editor, &text))
        set_up(&editor->preview, editor, &draft_present(&editor->draft)->text);
    editor->plan.size = 0;
    editor->craft->describe(editor);
    editor->is_stale = false;
    bytes_free(&text);
    json_decref(outline);
}

void editor_pose(const editor_t *editor, state_t *state, double since_s)
{
    race_start(state, &editor->preview);
    state->race.tick = GREEN_LIGHT_TICK;
    editor->craft->pose(editor, &editor->preview, state, since_s);
}

void editor_set_up_drive(const editor_t *editor, setup_t *setup, state_t *state)
{
    set_up(setup, editor, &draft_present(&editor->draft)->text);
    race_start(state, setup);
    editor->craft->run_up(editor, setup, state);
}
