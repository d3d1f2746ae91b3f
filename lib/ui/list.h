/* A list that scrolls and a row of buttons, worked by keys, a pad or the mouse. */
#ifndef LIB_UI_LIST_H
#define LIB_UI_LIST_H

#include "lib/editor/panel_row.h"
#include "lib/ui/page.h"

/* Give it a count, and zero the rest. The mouse knows it by its address. */
typedef struct {
    int32_t count, cursor;
    int32_t top, end; /* the first row that shows, and the one after the last */
    hud_rect_t rect;
    int32_t row_height;
    bool is_idle; /* the keys are working something else, so no row is lit */
} list_t;

/* Moves the cursor or scrolls. A click on a row adds SELECT to the event, and one on a choice's
 * arrow LEFT or RIGHT. */
void list_handle(list_t *list, const overlay_t *overlay, input_event_t *event);

/* Draws the cursor and any scroll bar, over a panel of the caller's. The caller then draws the rows
 * from `top` to `end`: in list_row_rect, or with one of the two functions after it. */
void list_show(overlay_t *overlay, list_t *list, hud_rect_t rect, int32_t row_height);
hud_rect_t list_row_rect(const list_t *list, int32_t row);

/* A label and a value: a choice has arrows, and text a caret. */
void list_show_row(overlay_t *overlay, const list_t *list, int32_t row, const panel_row_t *line);

/* A menu's entry, in the middle. */
void list_show_entry(overlay_t *overlay, const list_t *list, int32_t row, const char *label);

enum { NO_BUTTON = -1, BUTTON_HEIGHT = 13 };

typedef struct {
    const char *const *labels;
    int32_t count, cursor;
    uint32_t disabled; /* a bit for each */
    bool is_alone;     /* on its screen, so up and down move the cursor too */
} buttons_t;

/* Left and right move the cursor. Returns the button that is pressed, or NO_BUTTON. */
int32_t buttons_handle(buttons_t *buttons, const overlay_t *overlay, input_event_t *event);

/* They share the rectangle's width. */
void buttons_show(overlay_t *overlay, const buttons_t *buttons, hud_rect_t rect);

#endif
