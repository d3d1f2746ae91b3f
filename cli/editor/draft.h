/* The text of a track that is being edited, with each version that it has had, and its file. */
#ifndef CLI_EDITOR_DRAFT_H
#define CLI_EDITOR_DRAFT_H

#include "formats/content/outline.h"

enum { MAX_HISTORY_MIB = 64 }; /* past this the oldest versions are forgotten */

/* The place in a track that is being worked on: a section of a stage, or a piece of stunt road. */
typedef struct {
    int32_t stage, index;
} caret_t;

typedef struct {
    bytes_t text;
    caret_t from, to; /* where the change that made it began and ended */
} version_t;

typedef struct {
    char *path;
    version_t *versions;
    size_t count, capacity, present;
    bytes_t kept;        /* the text as it was opened or last saved */
    bool has_been_saved; /* and is the editor's own work, with nothing in it to lose */
} draft_t;

/* It takes the text over. */
draft_t draft_open(const char *path, bytes_t text);
void draft_close(draft_t *draft);

static inline const version_t *draft_present(const draft_t *draft)
{
    return &draft->versions[draft->present];
}

/* An outline's text, under the comments that the present version begins with. */
bytes_t draft_spell(const draft_t *draft, json_t *outline);

/* It takes the version over, in place of any that had been undone. */
void draft_add(draft_t *draft, version_t version);

bool draft_has_changes(const draft_t *draft);

/* A file that holds anything but what was last saved is first copied among the user's backups. */
bool draft_save(draft_t *draft, fault_t *fault);

/* Puts the present version among the backups. */
bool draft_rescue(const draft_t *draft, fault_t *fault);

/* Both of those need a folder for backups; it is best to learn of that before any work is done. */
bool draft_can_be_backed_up(fault_t *fault);

#endif
