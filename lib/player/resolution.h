/* Chooses how finely to draw, from what recent frames cost, so as to keep 60 frames a second. */
#ifndef LIB_PLAYER_RESOLUTION_H
#define LIB_PLAYER_RESOLUTION_H

#include "engine/art/picture_buffer.h"

/* Zero it to begin at full size. */
typedef struct {
    int32_t step;   /* each has about three quarters of the pixels of the one before */
    int32_t frames; /* since the last change */
    int32_t slow_frames, quick_frames;
} resolution_t;

/* The size for a display of so many pixels: its shape, within the model's limits. */
picture_t resolution_size(int32_t step, int32_t width, int32_t height);

/* Takes in how long the work of a frame took, on such a display. */
void resolution_note_frame(resolution_t *resolution, double cost_ms, int32_t width, int32_t height);

#endif
