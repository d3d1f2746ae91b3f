/* What every screen has: a title, and a footer of hints that can be clicked. */
#ifndef LIB_UI_PAGE_H
#define LIB_UI_PAGE_H

#include "engine/drivers/input_event.h"
#include "lib/ui/label.h"

/* A page's own panels go between these. */
enum { PAGE_TOP = 30, PAGE_BOTTOM = 206, PAGE_MARGIN = 8 };

#define FILL_CURSOR ((fill_style_t){{0xE6287C, 0x96145A}, ONE, .shape = FILL_SLANTED})
#define FILL_BUTTON ((fill_style_t){{0x2C4496, 0x1A2664}, ONE, .shape = FILL_SLANTED})

typedef struct {
    const char *key, *meaning; /* "ESC", "BACK" */
    action_t action;           /* what a click does; ACTION_COUNT for nothing */
} hint_t;

static inline bool actions_go_back(actions_t actions)
{
    return actions_have(actions, ACTION_QUIT) || actions_have(actions, ACTION_BACK);
}

/* Whether to draw before the next event, so that a click finds what this one has brought up. */
static inline bool event_needs_frame(const input_event_t *event)
{
    return event->clicks || (event->actions != 0 && !event->is_repeat);
}

/* `note` is small, at the right; it may be NULL. */
void page_show_title(overlay_t *overlay, const char *title, const char *note);

/* Those that do not fit are left off the end, so the way back comes first. */
void page_show_hints(overlay_t *overlay, const hint_t hints[], int32_t count);

/* All that lies between the title and the hints. */
hud_rect_t page_body(const overlay_t *overlay);

/* Gives a click on a hint that hint's action. */
void page_handle(const overlay_t *overlay, input_event_t *event);

/* The target of `owner` that the mouse is on, or NULL. A click on it adds its actions. */
const overlay_target_t *event_take_target(const overlay_t *overlay, const void *owner,
                                          input_event_t *event);

#endif
