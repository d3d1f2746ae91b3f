/* Menus, text fields and tables that several screens use. */
#ifndef CLI_GAME_WIDGETS_H
#define CLI_GAME_WIDGETS_H

#include "lib/editor/panel_row.h"
#include "lib/records/records.h"
#include "lib/render/overlay.h"
#include "ports/pc/platform/input_event.h"

typedef enum {
    MENU_NONE,
    MENU_CONTINUE,
    MENU_RESTART,
    MENU_WATCH,
    MENU_SAVE,
    MENU_LEAVE
} menu_command_t;

typedef struct {
    const char *label;
    menu_command_t command;
} menu_item_t;

static inline bool actions_go_back(actions_t actions)
{
    return actions_have(actions, ACTION_QUIT) || actions_have(actions, ACTION_BACK);
}

/* Moves a cursor through a short list, and gives the command that an event chooses, if any. */
menu_command_t menu_items_handle(const menu_item_t choices[], int32_t count, int32_t *cursor,
                                 const input_event_t *event);
void menu_items_show(overlay_t *overlay, const menu_item_t choices[], int32_t count, int32_t cursor,
                     int32_t y);

/* With its top at `y`. `place` is the one to pick out, from 1. */
void scores_show(overlay_t *overlay, const high_scores_t *scores, int32_t place, int32_t anchor,
                 int32_t x, int32_t y);

/* A line of a panel at the left, whose letters are `size` high. */
void line_show(overlay_t *overlay, const panel_row_t *line, bool is_here, int32_t y, int32_t size);

/* Adds to a text what an event types, or erases from it. */
void text_field_handle(char *text, size_t capacity, const input_event_t *event);

/* A message of any length, in lines that end above the bottom of the picture. */
void paragraph_show(overlay_t *overlay, hud_ink_t ink, const char *text);

#endif
