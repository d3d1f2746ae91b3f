#include "lib/editor/draft.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/io/platform.h"
#include "formats/io/user_folders.h"
#include "formats/yaml/reader.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define NOTE_EXTENSION ".unsaved"

static char *note_path(const draft_t *draft)
{
    char *name = memory_format(".%s" NOTE_EXTENSION, path_last_name(draft->path));
    char *path = path_beside(draft->path, name);
    memory_free(name);
    return path;
}

/* The note is locked before it says anything, so no other editor can take it for one left behind.
 */
static bool start(draft_t *draft, const char *track_path, fault_t *fault)
{
    draft->path = home_prepare_dated("backups", "yaml", fault);
    if (draft->path == NULL)
        return false;
    char *note = note_path(draft);
    draft->track_path = path_with_real_folder(track_path);
    draft->lock = open(note, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    const size_t length = strlen(draft->track_path);
    const bool ok = (draft->lock >= 0 && platform_lock(draft->lock, true) &&
                     write(draft->lock, draft->track_path, length) == (ssize_t)length) ||
                    FAIL(fault, "%s: %s", note, strerror(errno));
    if (!ok)
        draft_close(draft, draft->lock >= 0 ? DRAFT_KEEP_AS_BACKUP : DRAFT_OFFER_AGAIN);
    memory_free(note);
    return ok;
}

bool draft_write(draft_t *draft, const char *track_path, const bytes_t *text, unsigned flags,
                 fault_t *fault)
{
    return (draft->path != NULL || start(draft, track_path, fault)) &&
           output_write(draft->path, OUTPUT_REPLACE | flags, text, fault);
}

void draft_close(draft_t *draft, draft_fate_t fate)
{
    if (draft->path == NULL)
        return;
    char *note = note_path(draft);
    if (fate == DRAFT_DELETE)
        unlink(draft->path);
    if (fate != DRAFT_OFFER_AGAIN)
        unlink(note);
    if (draft->lock >= 0)
        close(draft->lock);
    memory_free(note);
    memory_free(draft->path);
    memory_free(draft->track_path);
    *draft = (draft_t){0};
}

static int is_note(const struct dirent *entry)
{
    return entry->d_name[0] == '.' && strlen(entry->d_name) > strlen(NOTE_EXTENSION) &&
           path_has_extension(entry->d_name, NOTE_EXTENSION);
}

/* Without taking its lock. */
static draft_t read_note(const char *folder, const char *name)
{
    const int length = (int)(strlen(name + 1) - strlen(NOTE_EXTENSION));
    draft_t draft = {.path = memory_format("%s/%.*s", folder, length, name + 1)};
    char *note = note_path(&draft);
    char text[PATH_MAX];
    draft.lock = open(note, O_RDWR | O_CLOEXEC);
    const ssize_t size = draft.lock >= 0 ? read(draft.lock, text, sizeof text) : 0;
    draft.track_path = memory_format("%.*s", size > 0 ? (int)size : 0, text);
    memory_free(note);
    return draft;
}

static bool is_of_track(const draft_t *draft, const char *track_path)
{
    if (*draft->track_path == '\0' || track_path == NULL)
        return *draft->track_path != '\0';
    char *real = path_with_real_folder(track_path);
    const bool is_same =
        strcmp(real, draft->track_path) == 0 || paths_are_one_file(real, draft->track_path);
    memory_free(real);
    return is_same;
}

static bool holds_nothing_new(const draft_t *draft)
{
    bytes_t work = {0};
    bytes_t saved = {0};
    fault_t ignored = {0};
    const bool is_same = path_is_file(draft->track_path) &&
                         input_load(&work, draft->path, YAML_LIMIT_MIB, &ignored) &&
                         input_load(&saved, draft->track_path, YAML_LIMIT_MIB, &ignored) &&
                         bytes_equal(&work, &saved);
    bytes_free(&work);
    bytes_free(&saved);
    return is_same || !path_is_file(draft->path);
}

/* Closes the draft unless it can be had. */
static bool take(draft_t *draft)
{
    char *note = note_path(draft);
    /* Its editor may have finished with it since the note was read. */
    if (!platform_lock(draft->lock, false) || !path_is_file(note))
        draft_close(draft, DRAFT_OFFER_AGAIN);
    else if (holds_nothing_new(draft))
        draft_close(draft, DRAFT_DELETE);
    memory_free(note);
    return draft->path != NULL;
}

/* Names start with the date, so the last is the newest. */
static bool find(draft_t *draft, const char *track_path, bool takes)
{
    char *folder = home_data_path("backups");
    struct dirent **notes = NULL;
    bool is_found = false;
    for (int left = folder != NULL ? scandir(folder, &notes, is_note, alphasort) : 0; left-- > 0;) {
        if (!is_found) {
            *draft = read_note(folder, notes[left]->d_name);
            is_found = is_of_track(draft, track_path) && (!takes || take(draft));
        }
        if (!is_found)
            draft_close(draft, DRAFT_OFFER_AGAIN);
        free(notes[left]);
    }
    free(notes);
    memory_free(folder);
    return is_found;
}

bool draft_claim(draft_t *draft, const char *track_path)
{
    return find(draft, track_path, true);
}

bool draft_exists(const char *track_path)
{
    draft_t draft = {0};
    const bool exists = find(&draft, track_path, false);
    draft_close(&draft, DRAFT_OFFER_AGAIN);
    return exists;
}
