/* The PC's window, keyboard and mouse, through SDL2. */
#ifndef PORTS_PC_PLATFORM_WINDOW_H
#define PORTS_PC_PLATFORM_WINDOW_H

#include "engine/art/picture_buffer.h"
#include "ports/pc/platform/keyboard.h"
#include "ports/pc/platform/pads.h"

typedef struct window window_t;

/* Returns why there can be no window, or NULL. Close it either way. The rest must outlive it. */
const char *window_open(window_t **opened, keyboard_t *keyboard, pads_t *pads);
void window_close(window_t *window);

/* Returns false when there are no more for now. */
bool window_next_event(window_t *window, input_event_t *input);

/* What a player holds for one tick, on the keyboard and pads. A tap counts however short it was. */
control_state_t window_read_controls(window_t *window, int32_t seat);

/* What a lone player holds now. It leaves their taps for the above. */
actions_t window_held_actions(const window_t *window);

bool window_is_full_screen(const window_t *window);
void window_toggle_full_screen(window_t *window);

/* A picture as large as the window, with no pixels. */
picture_t window_size(const window_t *window);

/* The size to draw the next picture at, with no pixels. It is smaller than the window if drawing,
 * which is the time from here to window_show, has been slow; unless it `must_be_full`. */
picture_t window_canvas(window_t *window, bool must_be_full);

/* Stretches a picture over the window. Returns what went wrong, or NULL. */
const char *window_show(window_t *window, const picture_t *picture);

/* For a screen with text to type. It lasts until somebody drives. */
void window_start_text_input(void);

#endif
