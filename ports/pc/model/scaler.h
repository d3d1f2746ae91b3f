/* Scales a console's picture to a PC's square pixels, at any size. */
#ifndef PORTS_PC_MODEL_SCALER_H
#define PORTS_PC_MODEL_SCALER_H

#include "engine/art/picture_buffer.h"

/* A rectangle of a picture. */
typedef struct {
    int32_t left, top, width, height;
} pane_t;

/* Fills a pane. Each of its pixels is the mean of what it covers, so whole multiples are exact and
 * other sizes are sharp and even. `source` is at most CONSOLE_WIDTH wide. */
void scale_into_pane(const picture_t *target, pane_t pane, const picture_t *source,
                     bool has_scanlines);

#endif
