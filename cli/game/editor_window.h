/* What the parts of the editor's screen share: its loop, its input and its panels. */
#ifndef CLI_GAME_EDITOR_WINDOW_H
#define CLI_GAME_EDITOR_WINDOW_H

#include "cli/game/screens.h"
#include "lib/editor/stunt_plan.h"
#include "lib/plan/tile_painter.h"

/* What a key or a button does. */
typedef enum {
    EDIT_NOTHING,
    EDIT_LEAVE,
    EDIT_SAVE,
    EDIT_SAVE_AS,
    EDIT_UNDO,
    EDIT_REDO,
    EDIT_DRIVE,
    EDIT_AI_LAP,
    EDIT_NEXT_FINDING,
    EDIT_ZOOM_IN,
    EDIT_ZOOM_OUT,
    EDIT_FIT,
    EDIT_SWAP_VIEWS,
    /* The rest are for stunt tracks. */
    EDIT_TURN,
    EDIT_LIFT,
    EDIT_DROP,
    EDIT_COPY,
    EDIT_CUT,
    EDIT_PASTE,
    EDIT_DELETE,
    EDIT_SELECT_ALL,
    EDIT_PICK,
    EDIT_SURFACE,
    EDIT_OMIT,
    EDIT_PREVIOUS_PIECE,
    EDIT_NEXT_PIECE,
    EDIT_PREVIOUS_GROUP,
    EDIT_NEXT_GROUP,
    EDIT_PREVIOUS_PAGE,
    EDIT_NEXT_PAGE,
    EDIT_FIRST_TOOL,
    EDIT_FIRST_GROUP = EDIT_FIRST_TOOL + PLAN_TOOL_COUNT,
    EDIT_FIRST_PIECE = EDIT_FIRST_GROUP + PIECE_GROUP_COUNT,
} edit_command_t;

/* Where each part of the screen is. */
typedef struct {
    hud_rect_t menu, rows, plan, preview, tools, side, groups, pieces, status;
    int32_t page_pieces; /* how many the palette shows */
} editor_frame_t;

typedef struct {
    game_session_t *game;
    editor_t *editor;
    list_t rows;
    dialog_t leaving;
    bool has_left, is_typing;
    bool is_preview_large;
    int32_t hovered; /* a command */
    piece_group_t group;
    int32_t first_piece; /* that the palette shows */
    bool is_dragging, is_panning, may_pick;
    bool has_opened_page; /* by a click, and the mouse has not moved since */
    plan_point_t grip;    /* the point of the plan that the mouse pans it by */

    /* What has been drawn, and whether it is out of date. */
    bool is_plan_stale, is_preview_stale, has_unseen_change;
    double changed_s;
    bytes_t shown_rows; /* of panel_row_t */
    viewport_t viewport;
    picture_t background, plan;
    tile_painter_t painter;
    theme_t portrait_theme;
    picture_t portraits[MAX_LIBRARY_MODELS];
} editor_window_t;

editor_frame_t editor_frame_of(const editor_window_t *window);

/* Adds everything to the overlay, with a target for each command that is owned by the window. */
void editor_panels_show(editor_window_t *window);
void editor_panels_free(editor_window_t *window);

/* Returns a command that is for the screen's loop to carry out, from LEAVE to DRIVE; or NOTHING. */
edit_command_t editor_input_handle(editor_window_t *window, input_event_t *event);

help_t editor_input_help(const editor_t *editor);

#endif
