/* The track editor, apart from its window: a panel of rows, a caret in the track, and a preview.
 * Each change is made to the track's text, and stands only if that text compiles. */
#ifndef CLI_EDITOR_EDITOR_H
#define CLI_EDITOR_EDITOR_H

#include "cli/common/line.h"
#include "cli/editor/draft.h"
#include "engine/drivers/controls.h"
#include "engine/race/state.h"
#include "formats/io/text.h"

enum { MAX_EDITOR_ROWS = 20 };

typedef enum { MARK_LOOSE, MARK_ROAD, MARK_START, MARK_CARET, MARK_OFFER, MARK_COUNT } mark_kind_t;

/* A line of the track's plan, in metres to the east and the south. */
typedef struct {
    double from[2], to[2];
    mark_kind_t kind;
} plan_line_t;

typedef struct craft craft_t;
typedef struct yard yard_t;

typedef struct {
    const craft_t *craft;
    entrant_t car;
    draft_t draft;
    document_t document; /* of the present version; so are the next two */
    json_t *outline;
    yard_t *yard; /* only of a stunt track */

    caret_t caret;
    int32_t row;
    int32_t variants[MAX_EDITOR_ROWS];
    char typed[TRACK_NAME_WORDS]; /* into the row, if it is one of text */
    fault_t remark;               /* on the last thing done */

    bool is_stale;   /* the rest is out of date */
    setup_t preview; /* with the piece that is on offer */
    bytes_t plan;    /* of plan_line_t */
    char status[128];
} editor_t;

typedef struct {
    const char *from; /* a track for a new file to start as a copy of; or NULL */
    const char *kind; /* "stunt" or "road", for a new file; or NULL */
    const char *car;  /* to test-drive; or NULL */
} editor_options_t;

/* `path` need not exist. Returns NULL on a fault. */
editor_t *editor_open(const char *path, const editor_options_t *options, fault_t *fault);
void editor_close(editor_t *editor);

int32_t editor_row_count(const editor_t *editor);
line_t editor_line(const editor_t *editor, int32_t row);

/* Takes in what has been typed, and then does what the actions ask. */
void editor_take(editor_t *editor, actions_t actions);

/* Brings the preview, the plan and the status up to date. */
void editor_refresh(editor_t *editor);

/* A car in the preview, some time after the last change. */
void editor_pose(const editor_t *editor, state_t *state, double since_s);

/* The track as it stands, with a car at a run-up to the caret. Release the setup's track. */
void editor_set_up_drive(const editor_t *editor, setup_t *setup, state_t *state);

#endif
