/* One event from the keyboard, the mouse, a pad or the window. */
#ifndef PORTS_PC_PLATFORM_INPUT_EVENT_H
#define PORTS_PC_PLATFORM_INPUT_EVENT_H

#include "engine/drivers/controls.h"

typedef struct {
    actions_t actions; /* whose control has just gone down */
    bool is_repeat;    /* of a key that is held */
    bool closes, unplugs;
    bool points, clicks, drags; /* the mouse has moved; its button has gone down; it is down */
    ratio_t x, y;               /* across and down the window */
    char text[256];             /* typed or pasted, in UTF-8 */
    bool erases;                /* the last character */
} input_event_t;

#endif
