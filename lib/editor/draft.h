/* Unsaved work on a track, kept on disk as it changes so that it outlives a crash.
 *
 * A draft is a plain copy of the text among the backups. Beside it, a hidden note holds the path of
 * its track, and is locked for as long as an editor has the draft. So a note without a lock marks
 * work that has been left behind. */
#ifndef LIB_EDITOR_DRAFT_H
#define LIB_EDITOR_DRAFT_H

#include "formats/io/bytes.h"
#include "formats/io/fault.h"

/* Zero it for none. */
typedef struct {
    char *path; /* of the copy */
    char *track_path;
    int lock; /* the note's descriptor */
} draft_t;

/* Starts the draft if need be. `flags` are output.h's. */
bool draft_write(draft_t *draft, const char *track_path, const bytes_t *text, unsigned flags,
                 fault_t *fault);

/* Takes the newest that was left behind, of a track or if that is NULL of any. Those that hold just
 * what their track does are deleted on the way. */
bool draft_claim(draft_t *draft, const char *track_path);

/* Whether a track has one, even in another editor's hands. */
bool draft_exists(const char *track_path);

typedef enum {
    DRAFT_OFFER_AGAIN,
    DRAFT_KEEP_AS_BACKUP,
    DRAFT_DELETE,
} draft_fate_t;

void draft_close(draft_t *draft, draft_fate_t fate);

#endif
