#include "lib/editor/edited_file.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/io/user_folders.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

edited_file_t edited_file_open(const char *path, bytes_t text, editor_notify_t *notify)
{
    edited_file_t file = {.path = memory_format("%s", path), .notify = notify, .count = 1};
    file.versions = memory_grow(NULL, &file.capacity, 1, sizeof *file.versions);
    file.versions[0] = (edit_version_t){.text = text};
    bytes_add(&file.saved_text, text.data, text.size);
    return file;
}

void edited_file_close(edited_file_t *file)
{
    while (file->count > 0)
        bytes_free(&file->versions[--file->count].text);
    memory_free(file->versions);
    memory_free(file->path);
    bytes_free(&file->saved_text);
}

bytes_t edited_file_format(const edited_file_t *file, json_t *tree)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    cursor_t old = cursor_over(&edited_file_current(file)->text);
    bytes_t text = {0};
    if (old.left >= 3 && memcmp(old.next, byte_order_mark, 3) == 0)
        cursor_take(&old, 3);
    while (old.left > 0 && *old.next == '#') {
        size_t length = 0;
        while (length < old.left && old.next[length] != '\r' && old.next[length] != '\n')
            length++;
        bytes_add(&text, cursor_take(&old, length), length);
        bytes_add(&text, "\n", 1);
        while (old.left > 0 && (*old.next == '\r' || *old.next == '\n'))
            cursor_take(&old, 1);
    }
    yaml_tree_write(&text, tree);
    return text;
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

static bool are_same(const bytes_t *a, const bytes_t *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

bool edited_file_has_changes(const edited_file_t *file)
{
    return !are_same(&edited_file_current(file)->text, &file->saved_text);
}

bool edited_file_can_be_backed_up(fault_t *fault)
{
    char *backup = home_prepare("backups/", fault);
    const bool ok = backup != NULL &&
                    (access(backup, W_OK) == 0 || FAIL(fault, "%s: %s", backup, strerror(errno)));
    memory_free(backup);
    return ok;
}

static bool back_up(const edited_file_t *file, const bytes_t *text, const char *what,
                    fault_t *fault)
{
    char *backup = home_prepare_dated("backups", "yaml", fault);
    const bool ok = backup != NULL && output_write(backup, OUTPUT_DURABLE, text, fault);
    if (ok && file->notify != NULL)
        file->notify("%s %s is kept as %s", what, file->path, backup);
    memory_free(backup);
    return ok;
}

/* Saving drops the comments in the body of a file, and another program may have changed it. */
static bool back_up_file(const edited_file_t *file, fault_t *fault)
{
    bytes_t old = {0};
    const bool ok = access(file->path, F_OK) != 0 ||
                    (input_load(&old, file->path, YAML_LIMIT_MIB, fault) &&
                     (are_same(&old, &edited_file_current(file)->text) ||
                      (file->has_been_saved && are_same(&old, &file->saved_text)) ||
                      back_up(file, &old, "the old", fault)));
    bytes_free(&old);
    return ok;
}

bool edited_file_save(edited_file_t *file, fault_t *fault)
{
    const bytes_t *text = &edited_file_current(file)->text;
    if (!back_up_file(file, fault) ||
        !output_write(file->path, OUTPUT_REPLACE | OUTPUT_DURABLE, text, fault))
        return false;
    file->has_been_saved = file->current != 0;
    file->saved_text.size = 0;
    bytes_add(&file->saved_text, text->data, text->size);
    return true;
}

bool edited_file_back_up_unsaved(const edited_file_t *file, fault_t *fault)
{
    return back_up(file, &edited_file_current(file)->text, "the unsaved work on", fault);
}
