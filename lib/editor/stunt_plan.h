/* Editing a stunt track on its plan: a cursor, a tool that is pressed, dragged and released there,
 * a selection and a clipboard. What is refused sets the editor's error, and changes nothing. */
#ifndef LIB_EDITOR_STUNT_PLAN_H
#define LIB_EDITOR_STUNT_PLAN_H

#include "lib/editor/editor.h"
#include "lib/editor/palette.h"
#include "lib/editor/tile_group.h"

enum { MAX_DRAG_CELLS = 64 }; /* a side of a rectangle */

typedef enum {
    PLAN_SELECT,
    PLAN_ROAD,
    PLAN_PIECE,
    PLAN_RAISE,
    PLAN_LOWER,
    PLAN_WATER,
    PLAN_PAVE,
    PLAN_ERASE,
    PLAN_PASTE,
    PLAN_TOOL_COUNT
} plan_tool_t;

struct stunt_plan {
    bool is_active; /* in place of the rows, so the preview is the tool's and not a suggestion */
    plan_tool_t tool;
    grid_cell_t cursor, anchor; /* the second is where the tool was pressed */
    bool is_pressed, drags_selection;
    bytes_t stroke; /* the cells that it has been dragged through */

    piece_palette_t *palette;
    int32_t piece, lift;
    uint16_t turns, paving;
    bool keeps_turns; /* they were chosen, so the piece is not turned to meet the road */
    tile_group_t selection, clipboard;

    /* What a release would do, as of the last refresh. */
    bytes_t new_tiles, old_tiles; /* of tile_t */
    fault_t objection;
    vector_t shown_start; /* where the start begins, once that is done */
};

stunt_plan_t *stunt_plan_open(const editor_t *editor);
void stunt_plan_close(stunt_plan_t *plan);

void stunt_plan_choose_tool(editor_t *editor, plan_tool_t tool);
void stunt_plan_choose_piece(editor_t *editor, int32_t piece);

/* Moves the cursor, which drags the tool if it is pressed. */
void stunt_plan_point(editor_t *editor, grid_cell_t cell);

/* With the tool that selects, a press that `adds` keeps what is selected already. */
void stunt_plan_press(editor_t *editor, bool adds);
void stunt_plan_release(editor_t *editor);

/* Ends a drag, or else empties the selection, or else puts the tool down. False if there was none
 * of those to do. */
bool stunt_plan_cancel(editor_t *editor);

/* Takes up the piece at the cursor, as it is turned and paved, to place more. */
void stunt_plan_pick(editor_t *editor);

/* These two work on what is about to be placed; or else, as the rest do, on the selection, or
 * without one on the tile at the cursor. A height is in a tile's units. */
void stunt_plan_turn(editor_t *editor);
void stunt_plan_lift(editor_t *editor, int32_t height);
void stunt_plan_move(editor_t *editor, grid_cell_t cells);
void stunt_plan_copy(editor_t *editor);
void stunt_plan_delete(editor_t *editor);

/* Takes up the clipboard, to be placed by a release. */
void stunt_plan_paste(editor_t *editor);

void stunt_plan_select_all(editor_t *editor);
void stunt_plan_cycle_paving(editor_t *editor);
void stunt_plan_toggle_omitted(editor_t *editor);

/* Adds to an edit what a release would do. */
bool stunt_plan_propose(const stunt_plan_t *plan, tile_edit_t *edit);

/* Makes an edit, and puts the caret on the piece that ends nearest to `exit`. */
bool stunt_plan_commit(editor_t *editor, const tile_edit_t *edit, lane_end_t exit);

/* Keeps the cursor and the view on the same tiles when the grid grows to the west and north. */
void stunt_plan_follow_growth(editor_t *editor, grid_cell_t growth);

/* Puts the cursor at the caret, and shows it. */
void stunt_plan_follow_caret(editor_t *editor);

#endif
