/* One event from the keyboard, the mouse, a pad or the window. */
#ifndef ENGINE_DRIVERS_INPUT_EVENT_H
#define ENGINE_DRIVERS_INPUT_EVENT_H

#include "engine/drivers/controls.h"

typedef struct {
    actions_t actions; /* whose control has just gone down */
    control_t control; /* the key that has gone down, whatever it is bound to */
    /* That key in the user's layout and in lower case, such as 'z', '\t' or '\r'; but 0 if it
     * types text. */
    int32_t letter;
    bool is_repeat; /* of a key that is held */
    bool holds_ctrl, holds_shift;
    bool is_from_device; /* a pad or a wheel */
    bool closes, unplugs;
    bool points, clicks, drags; /* the mouse has moved; its left button has gone down; it is down */
    bool releases;              /* its left button has come up */
    bool right_clicks, right_drags, middle_clicks, middle_drags;
    int32_t wheel;  /* notches away from the user */
    ratio_t x, y;   /* of the mouse, across and down the window; in every event */
    char text[256]; /* typed or pasted, in UTF-8 */
    bool erases;    /* the last character */
} input_event_t;

#endif
