/* The track editor, apart from its window: a panel of rows, a caret in the track, and a preview.
 * Each change is made to the track's text, and is kept only if that text compiles. */
#ifndef LIB_EDITOR_EDITOR_H
#define LIB_EDITOR_EDITOR_H

#include "engine/drivers/controls.h"
#include "engine/state/state.h"
#include "formats/io/user_text.h"
#include "lib/editor/edited_file.h"
#include "lib/editor/panel_row.h"

enum { MAX_EDITOR_ROWS = 20 };

typedef enum {
    MAP_LINE_LOOSE,
    MAP_LINE_ROAD,
    MAP_LINE_START,
    MAP_LINE_CARET,
    MAP_LINE_SUGGESTION,
    MAP_LINE_KINDS
} map_line_kind_t;

/* A line of the track's map, in metres to the east and the south. */
typedef struct {
    double from[2], to[2];
    map_line_kind_t kind;
} editor_map_line_t;

typedef struct track_ops track_ops_t;
typedef struct stunt_layout stunt_layout_t;

typedef struct {
    const track_ops_t *ops;
    entrant_t car;
    edited_file_t file;
    document_t document; /* of the current version; so are the next two */
    json_t *tree;
    stunt_layout_t *layout; /* only of a stunt track */

    caret_t caret;
    int32_t row;
    int32_t variants[MAX_EDITOR_ROWS];
    char typed[TRACK_NAME_WORDS]; /* into the row, if it is one of text */
    fault_t error;                /* from the last action */

    bool is_stale;     /* the rest is out of date */
    setup_t preview;   /* with the suggested piece */
    bytes_t map_lines; /* of editor_map_line_t */
    char status[128];
} editor_t;

typedef struct {
    const char *from;        /* a track for a new file to start as a copy of; or NULL */
    const char *kind;        /* "stunt" or "road", for a new file; or NULL */
    const char *car;         /* to test-drive; or NULL */
    editor_notify_t *notify; /* or NULL */
} editor_options_t;

/* `path` need not exist. Returns NULL on a fault. */
editor_t *editor_open(const char *path, const editor_options_t *options, fault_t *fault);
void editor_close(editor_t *editor);

int32_t editor_row_count(const editor_t *editor);
panel_row_t editor_row(const editor_t *editor, int32_t row);

/* Applies the typed text, and then the actions. */
void editor_apply(editor_t *editor, actions_t actions);

/* Brings the preview, the map lines and the status up to date. */
void editor_refresh(editor_t *editor);

/* The state to draw the preview with, `since_s` after the last change. */
void editor_preview_state(const editor_t *editor, state_t *state, double since_s);

/* The track as it stands, with a car at a run-up to the caret. Release the setup's track. */
void editor_set_up_drive(const editor_t *editor, setup_t *setup, state_t *state);

#endif
