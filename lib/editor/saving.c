#include "lib/editor/saving.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/track/track_name.h"
#include "lib/editor/track_ops.h"
#include "lib/editor/track_text.h"

#include <stdlib.h>
#include <string.h>

char *editor_path_for_name(const editor_t *editor, const char *name, fault_t *fault)
{
    const char *home = getenv("HOME");
    name += strspn(name, " ");
    size_t length = strlen(name);
    while (length > 0 && name[length - 1] == ' ')
        length--;
    if (length == 0 || name[length - 1] == '/') {
        fault_set(fault, VERDICT_ERROR, "the file needs a name");
        return NULL;
    }
    const bool is_at_home = home != NULL && strncmp(name, "~/", 2) == 0;
    char *typed = memory_format("%s%.*s", is_at_home ? home : "", (int)length - is_at_home,
                                name + is_at_home);
    const bool is_yaml = path_has_extension(typed, ".yaml") || path_has_extension(typed, ".yml");
    char *whole = memory_format("%s%s", typed, is_yaml ? "" : ".yaml");
    char *path = path_beside(editor->file.path, whole);
    memory_free(whole);
    memory_free(typed);
    return path;
}

/* Whether the track has the name of one that stays behind, or just that of its old file. */
static bool needs_new_name(const editor_t *editor)
{
    const json_t *name = json_object_get(editor->tree, "name");
    if (!path_is_file(editor->file.path))
        return strcmp(json_string_value(name), track_name_from_path(editor->file.path).text) == 0;
    json_t *saved = yaml_tree_parse("", &editor->file.saved_text, &(fault_t){0});
    const bool is_same = json_equal(json_object_get(saved, "name"), name);
    json_decref(saved);
    return is_same;
}

static bool history_refers_to_files(const edited_file_t *file)
{
    bool refers = false;
    for (size_t i = 0; i < file->count && !refers; i++)
        refers = track_text_may_refer_to_files(&file->versions[i].text);
    return refers;
}

bool editor_save_as(editor_t *editor, const char *path, bool may_replace, fault_t *fault)
{
    edited_file_t *file = &editor->file;
    if (strcmp(path, file->path) == 0 ||
        (paths_are_one_file(path, file->path) && paths_share_folder(path, file->path)))
        return edited_file_save(file, fault);
    /* Older versions would look for their files from the wrong folder. */
    const bool loses_history =
        !paths_share_folder(file->path, path) && history_refers_to_files(file);
    bytes_t text = {0};
    if (!track_text_copy(&text, &edited_file_current(file)->text, file->path, path,
                         needs_new_name(editor), fault) ||
        !track_text_compiles(path, &text, fault) ||
        !edited_file_save_as(file, path, &text, may_replace, fault)) {
        bytes_free(&text);
        return false;
    }
    editor->document.name = file->path;
    editor->is_stale = true;
    if (edited_file_has_changes(file))
        editor_replace_text(editor, text);
    else
        bytes_free(&text);
    if (loses_history)
        edited_file_forget_history(file);
    return true;
}

editor_t *editor_open_for_draft(const draft_t *draft, editor_notify_t *notify, fault_t *fault)
{
    editor_options_t options = {.notify = notify};
    bytes_t text = {0};
    if (!path_is_file(draft->track_path) && input_load(&text, draft->path, YAML_LIMIT_MIB, fault)) {
        json_t *tree = yaml_tree_parse(draft->path, &text, fault);
        options.kind = json_object_get(tree, "stages") != NULL ? "road" : "stunt";
        json_decref(tree);
    }
    bytes_free(&text);
    return fault->verdict == VERDICT_OK ? editor_open(draft->track_path, &options, fault) : NULL;
}

bool editor_recover(editor_t *editor, draft_t *draft, fault_t *fault)
{
    bytes_t text = {0};
    if (!input_load(&text, draft->path, YAML_LIMIT_MIB, fault)) {
        bytes_free(&text);
        return false;
    }
    const caret_t caret = editor->caret;
    editor->caret.index = INT32_MAX;
    if (!editor_replace_text(editor, text)) {
        editor->caret = caret;
        return FAIL(fault, "%s", editor->error.text);
    }
    editor->row = editor->ops->first_row;
    edited_file_take_draft(&editor->file, draft);
    return true;
}
