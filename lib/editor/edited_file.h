/* The text of a track that is being edited, with its undo history and its backups. */
#ifndef LIB_EDITOR_EDITED_FILE_H
#define LIB_EDITOR_EDITED_FILE_H

#include "formats/yaml/editable_tree.h"
#include "lib/editor/cell_box.h"
#include "lib/editor/draft.h"

enum { MAX_HISTORY_MIB = 64 }; /* past this the oldest versions are dropped */

/* The place in a track that is being worked on: a section of a stage, or a piece of stunt road. */
typedef struct {
    int32_t stage, index;
} caret_t;

typedef struct {
    bytes_t text;
    caret_t from, to;   /* where the change that made it began and ended */
    grid_cell_t growth; /* of a stunt track's grid, to the west and the north */
} edit_version_t;

/* Tells the user where a backup was written. The arguments are those of printf. */
typedef void editor_notify_t(const char *format, ...);

typedef struct {
    char *path;
    editor_notify_t *notify; /* or NULL */
    edit_version_t *versions;
    size_t count, capacity, current;
    bytes_t saved_text;  /* the text as it was opened or last saved */
    bool has_been_saved; /* the editor wrote that text, so it needs no backup */
    draft_t draft;
    uint64_t draft_hash; /* of the text that it was last given */
    bool is_recovered;   /* the draft is from an earlier run */
} edited_file_t;

/* Takes ownership of the text. */
edited_file_t edited_file_open(const char *path, bytes_t text, editor_notify_t *notify);

/* Drops unsaved work, though what was recovered stays among the backups. */
void edited_file_close(edited_file_t *file);

static inline const edit_version_t *edited_file_current(const edited_file_t *file)
{
    return &file->versions[file->current];
}

/* The current version's text, changed only as far as it must be to read as a tree. */
bool edited_file_format(const edited_file_t *file, json_t *tree, bytes_t *text, fault_t *fault);

/* Takes ownership of the version, and drops any that had been undone. */
void edited_file_add_version(edited_file_t *file, edit_version_t version);

bool edited_file_has_changes(const edited_file_t *file);

/* A file that holds anything but what was last saved is first copied to the backup folder. */
bool edited_file_save(edited_file_t *file, fault_t *fault);

/* Saves a text to another path, which becomes the file's. The caller makes it the current version.
 */
bool edited_file_save_as(edited_file_t *file, const char *path, const bytes_t *text,
                         bool may_replace, fault_t *fault);

void edited_file_forget_history(edited_file_t *file);

/* Brings the draft up to date. It fails only once for each text. */
bool edited_file_keep_unsaved(edited_file_t *file, fault_t *fault);

/* For when the user was not asked about it: leaves unsaved work to be offered at the next start. */
bool edited_file_leave_unsaved(edited_file_t *file, fault_t *fault);

void edited_file_take_draft(edited_file_t *file, draft_t *draft);

/* Checks the backup folder, so that a fault is found before any editing is done. */
bool edited_file_can_be_backed_up(fault_t *fault);

#endif
