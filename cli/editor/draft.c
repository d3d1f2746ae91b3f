#include "cli/editor/draft.h"

#include "cli/common/message.h"
#include "formats/io/home.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

draft_t draft_open(const char *path, bytes_t text)
{
    draft_t draft = {.path = memory_format("%s", path), .count = 1};
    draft.versions = memory_grow(NULL, &draft.capacity, 1, sizeof *draft.versions);
    draft.versions[0] = (version_t){.text = text};
    bytes_add(&draft.kept, text.data, text.size);
    return draft;
}

void draft_close(draft_t *draft)
{
    while (draft->count > 0)
        bytes_free(&draft->versions[--draft->count].text);
    free(draft->versions);
    free(draft->path);
    bytes_free(&draft->kept);
}

bytes_t draft_spell(const draft_t *draft, json_t *outline)
{
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    cursor_t old = cursor_over(&draft_present(draft)->text);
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
    outline_write(&text, outline);
    return text;
}

void draft_add(draft_t *draft, version_t version)
{
    while (draft->count > draft->present + 1)
        bytes_free(&draft->versions[--draft->count].text);
    size_t total = version.text.capacity;
    for (size_t i = 0; i < draft->count; i++)
        total += draft->versions[i].text.capacity;
    while (draft->count > 1 && total > (size_t)MAX_HISTORY_MIB << 20) {
        total -= draft->versions[0].text.capacity;
        bytes_free(&draft->versions[0].text);
        memmove(draft->versions, draft->versions + 1, --draft->count * sizeof version);
    }
    draft->versions =
        memory_grow(draft->versions, &draft->capacity, draft->count + 1, sizeof version);
    draft->present = draft->count++;
    draft->versions[draft->present] = version;
}

static bool are_same(const bytes_t *a, const bytes_t *b)
{
    return a->size == b->size && memcmp(a->data, b->data, a->size) == 0;
}

bool draft_has_changes(const draft_t *draft)
{
    return !are_same(&draft_present(draft)->text, &draft->kept);
}

bool draft_can_be_backed_up(fault_t *fault)
{
    char *backup = home_prepare("backups/", fault);
    const bool ok = backup != NULL &&
                    (access(backup, W_OK) == 0 || FAIL(fault, "%s: %s", backup, strerror(errno)));
    free(backup);
    return ok;
}

static bool back_up(const bytes_t *text, const char *what, const char *path, fault_t *fault)
{
    char *backup = home_prepare_dated("backups", "yaml", fault);
    const bool ok = backup != NULL && output_write(backup, OUTPUT_DURABLE, text, fault);
    if (ok)
        message_say("%s %s is kept as %s", what, path, backup);
    free(backup);
    return ok;
}

/* Saving drops the comments in the body of a file, and another program may have changed it. */
static bool back_up_file(const draft_t *draft, fault_t *fault)
{
    bytes_t old = {0};
    const bool ok = access(draft->path, F_OK) != 0 ||
                    (input_load(&old, draft->path, YAML_LIMIT_MIB, fault) &&
                     (are_same(&old, &draft_present(draft)->text) ||
                      (draft->has_been_saved && are_same(&old, &draft->kept)) ||
                      back_up(&old, "the old", draft->path, fault)));
    bytes_free(&old);
    return ok;
}

bool draft_save(draft_t *draft, fault_t *fault)
{
    const bytes_t *text = &draft_present(draft)->text;
    if (!back_up_file(draft, fault) ||
        !output_write(draft->path, OUTPUT_REPLACE | OUTPUT_DURABLE, text, fault))
        return false;
    draft->has_been_saved = draft->present != 0;
    draft->kept.size = 0;
    bytes_add(&draft->kept, text->data, text->size);
    return true;
}

bool draft_rescue(const draft_t *draft, fault_t *fault)
{
    return back_up(&draft_present(draft)->text, "the unsaved work on", draft->path, fault);
}
