#include "lib/editor/edited_file.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/io/user_folders.h"
#include "formats/yaml/rewrite.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>
#include <xxhash.h>

edited_file_t edited_file_open(const char *path, bytes_t text, editor_notify_t *notify)
{
    edited_file_t file = {.path = memory_format("%s", path), .notify = notify, .count = 1};
    file.versions = memory_grow(NULL, &file.capacity, 1, sizeof *file.versions);
    file.versions[0] = (edit_version_t){.text = text};
    bytes_add(&file.saved_text, text.data, text.size);
    return file;
}

static void drop_draft(edited_file_t *file)
{
    draft_close(&file->draft, file->is_recovered ? DRAFT_KEEP_AS_BACKUP : DRAFT_DELETE);
    file->is_recovered = false;
    file->draft_hash = 0;
}

void edited_file_close(edited_file_t *file)
{
    drop_draft(file);
    while (file->count > 0)
        bytes_free(&file->versions[--file->count].text);
    memory_free(file->versions);
    memory_free(file->path);
    bytes_free(&file->saved_text);
}

bool edited_file_format(const edited_file_t *file, json_t *tree, bytes_t *text, fault_t *fault)
{
    return yaml_rewrite(text, file->path, &edited_file_current(file)->text, tree, fault);
}

void edited_file_add_version(edited_file_t *file, edit_version_t version)
{
    while (file->count > file->current + 1)
        bytes_free(&file->versions[--file->count].text);
    size_t total = version.text.capacity;
    for (size_t i = 0; i < file->count; i++)
        total += file->versions[i].text.capacity;
    while (file->count > 1 && total > (size_t)MAX_HISTORY_MIB << 20) {
        total -= file->versions[0].text.capacity;
        bytes_free(&file->versions[0].text);
        memmove(file->versions, file->versions + 1, --file->count * sizeof version);
    }
    file->versions = memory_grow(file->versions, &file->capacity, file->count + 1, sizeof version);
    file->current = file->count++;
    file->versions[file->current] = version;
}

bool edited_file_has_changes(const edited_file_t *file)
{
    return !bytes_equal(&edited_file_current(file)->text, &file->saved_text);
}

bool edited_file_can_be_backed_up(fault_t *fault)
{
    char *backup = home_prepare("backups/", fault);
    const bool ok = backup != NULL &&
                    (access(backup, W_OK) == 0 || FAIL(fault, "%s: %s", backup, strerror(errno)));
    memory_free(backup);
    return ok;
}

static bool back_up(const edited_file_t *file, const char *path, const bytes_t *old, fault_t *fault)
{
    char *backup = home_prepare_dated("backups", "yaml", fault);
    const bool ok = backup != NULL && output_write(backup, OUTPUT_DURABLE, old, fault);
    if (ok && file->notify != NULL)
        file->notify("the old %s is kept as %s", path, backup);
    memory_free(backup);
    return ok;
}

/* A file that already holds the text is not touched. */
static bool replace_file(const edited_file_t *file, const char *path, const bytes_t *text,
                         fault_t *fault)
{
    bytes_t old = {0};
    bool ok = input_load(&old, path, YAML_LIMIT_MIB, fault);
    if (ok && !bytes_equal(&old, text))
        ok = output_is_free(path, OUTPUT_REPLACE, fault) &&
             ((file->has_been_saved && bytes_equal(&old, &file->saved_text)) ||
              back_up(file, path, &old, fault)) &&
             output_write(path, OUTPUT_REPLACE | OUTPUT_DURABLE, text, fault);
    bytes_free(&old);
    return ok;
}

bool edited_file_save_as(edited_file_t *file, const char *path, const bytes_t *text,
                         bool may_replace, fault_t *fault)
{
    if (!(may_replace && access(path, F_OK) == 0 ? replace_file(file, path, text, fault)
                                                 : output_write(path, OUTPUT_DURABLE, text, fault)))
        return false;
    if (path != file->path) {
        memory_free(file->path);
        file->path = memory_format("%s", path);
    }
    file->has_been_saved = file->current != 0;
    file->saved_text.size = 0;
    bytes_add(&file->saved_text, text->data, text->size);
    file->is_recovered = false;
    drop_draft(file);
    return true;
}

bool edited_file_save(edited_file_t *file, fault_t *fault)
{
    return edited_file_save_as(file, file->path, &edited_file_current(file)->text, true, fault);
}

void edited_file_forget_history(edited_file_t *file)
{
    for (size_t i = 0; i < file->count; i++) {
        if (i != file->current)
            bytes_free(&file->versions[i].text);
    }
    file->versions[0] = file->versions[file->current];
    file->current = 0;
    file->count = 1;
}

bool edited_file_keep_unsaved(edited_file_t *file, fault_t *fault)
{
    const bytes_t *text = &edited_file_current(file)->text;
    if (!edited_file_has_changes(file)) {
        drop_draft(file);
        return true;
    }
    const uint64_t hash = XXH3_64bits(text->data, text->size);
    const bool is_new = hash != file->draft_hash;
    file->draft_hash = hash;
    return !is_new || draft_write(&file->draft, file->path, text, 0, fault);
}

bool edited_file_leave_unsaved(edited_file_t *file, fault_t *fault)
{
    if (!edited_file_has_changes(file))
        return true;
    const bool ok = draft_write(&file->draft, file->path, &edited_file_current(file)->text,
                                OUTPUT_DURABLE, fault);
    if (ok && file->notify != NULL)
        file->notify("the unsaved work on %s is kept as %s", file->path, file->draft.path);
    draft_close(&file->draft, DRAFT_OFFER_AGAIN);
    return ok;
}

void edited_file_take_draft(edited_file_t *file, draft_t *draft)
{
    drop_draft(file);
    file->draft = *draft;
    file->is_recovered = true;
    *draft = (draft_t){0};
}
