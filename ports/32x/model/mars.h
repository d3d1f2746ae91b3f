/* The 32X's drawing code. It fills the frame buffer that is not shown, and asks no more of the
 * machine than vdp.h offers. Mars was the 32X's code name; a C name cannot begin with a digit. */
#ifndef PORTS_32X_MODEL_MARS_H
#define PORTS_32X_MODEL_MARS_H

#include "ports/32x/model/painter.h"

/* A picture shows for at least so many video frames, so that the pace is even. */
enum { MARS_LEAST_FRAMES = 2 };

extern const detail_t mars_detail;

/* Sets up the line tables of both buffers. */
void mars_start(mars_vdp_t *vdp);

/* Draws a picture, once the painter has its `vdp` and a `key` of zeros. */
void mars_draw(mars_painter_t *painter, const scene_t *scene);

/* The steps of that on a road, for two processors to share. The first does not touch the chip, and
 * the second needs it to itself. Then each of MARS_STRIPS is painted, in any order or at once. */
void mars_prepare(mars_painter_t *painter, const scene_t *scene);
void mars_paint_ground_and_sky(mars_painter_t *painter);
void mars_paint_strip(mars_painter_t *painter, int32_t turn);

/* Shows what has been drawn. Call it in the vertical blank: the palette has no second buffer. */
void mars_show(const mars_painter_t *painter);

/* What the last picture would have cost, in a race of so many driven cars. */
budget_t mars_budget(const mars_painter_t *painter, int32_t cars, const television_t *television);

#endif
