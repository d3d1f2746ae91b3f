/* The PC's window and keyboard, through SDL2. */
#ifndef PORTS_PC_PLATFORM_WINDOW_H
#define PORTS_PC_PLATFORM_WINDOW_H

#include "engine/art/picture.h"
#include "engine/drivers/keys.h"

typedef struct window window_t;

typedef struct {
    bool quit, toggle_pause, next_view;
} window_requests_t;

/* Returns why there can be no window, or NULL. Close it either way. */
const char *window_open(window_t **opened);
void window_close(window_t *window);

/* Takes in what has happened since the last call. */
window_requests_t window_poll(window_t *window);

/* The keys for one tick. A tap counts for a tick however short it was. */
keys_t window_take_keys(window_t *window);

/* The size to draw the next picture at, with no pixels. It is smaller than the window if drawing,
 * which is the time from here to window_show, has been slow. */
picture_t window_canvas(window_t *window);

/* Stretches a picture over the window. Returns what went wrong, or NULL. */
const char *window_show(window_t *window, const picture_t *picture);

#endif
