/* The track editor, apart from its window: a panel of rows, a caret in the track, and a preview.
 * Each change is made to the track's text, and is kept only if that text compiles. */
#ifndef LIB_EDITOR_EDITOR_H
#define LIB_EDITOR_EDITOR_H

#include "engine/drivers/controls.h"
#include "engine/state/state.h"
#include "formats/io/user_text.h"
#include "lib/editor/ai_lap.h"
#include "lib/editor/edited_file.h"
#include "lib/editor/panel_row.h"
#include "lib/editor/road_panel.h"

enum { MAX_EDITOR_ROWS = 20 };

typedef enum { MAP_LINE_ROAD, MAP_LINE_START, MAP_LINE_CARET } map_line_kind_t;

/* A line of a road's plan, in metres to the east and the south. */
typedef struct {
    double from[2], to[2];
    map_line_kind_t kind;
    bool is_of_fork; /* these come last; the others are evenly spaced along the stage */
} editor_map_line_t;

typedef struct track_ops track_ops_t;
typedef struct stunt_layout stunt_layout_t;
typedef struct stunt_plan stunt_plan_t;

typedef struct {
    const track_ops_t *ops;
    entrant_t car;
    edited_file_t file;
    document_t document; /* of the current version; so are the next two */
    json_t *tree;
    stunt_layout_t *layout; /* only of a stunt track */

    caret_t caret;
    int32_t row;
    road_panel_t road_panel;
    int32_t variants[MAX_EDITOR_ROWS];
    char typed[MAX_NAME_BYTES + 1]; /* into the row, if it is one of text */
    fault_t error;                  /* from the last action */
    stunt_plan_t *plan;             /* only of a stunt track */
    plan_view_t view;

    ai_lap_t *lap;     /* of the current version; or NULL */
    char finding[192]; /* what the lap or a search has found, until the track changes */
    size_t next_finding;

    bool is_stale;   /* the rest is out of date */
    setup_t preview; /* with the suggested piece */
    bytes_t preview_text;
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

/* Applies the typed text, and then moves to a row. */
void editor_choose_row(editor_t *editor, int32_t row);

/* Applies the typed text, and then moves the caret. */
void editor_move_caret(editor_t *editor, caret_t caret);

/* Makes a changed copy of the tree the next version. Sets the error if it cannot. */
bool editor_commit(editor_t *editor, json_t *tree, caret_t from);

/* Takes ownership of a text, and makes it the next version. Sets the error if it cannot. */
bool editor_replace_text(editor_t *editor, bytes_t text);

/* Brings the preview, the map lines and the status up to date. Returns whether the preview is
 * another. */
bool editor_refresh(editor_t *editor);

/* The state to draw the preview with, `since_s` after the last change. */
void editor_preview_state(const editor_t *editor, state_t *state, double since_s);

/* The track as it stands; the second adds a car at a run-up to the caret. Release the setup's
 * track. */
void editor_set_up(const editor_t *editor, setup_t *setup);
void editor_set_up_drive(const editor_t *editor, setup_t *setup, state_t *state);

#endif
