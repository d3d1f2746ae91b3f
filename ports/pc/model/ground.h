/* Finds the ground's colours a row at a time, from the bottom, as strips along each road. */
#ifndef PORTS_PC_MODEL_GROUND_H
#define PORTS_PC_MODEL_GROUND_H

#include "ports/pc/model/painter.h"
#include "ports/pc/model/row_stripes.h"

/* The ground along the edge between two rows of pixels. Positions and widths are in subpixels. */
typedef struct {
    const slice_t *slice;
    int64_t scale; /* as projection_scale */
    length_t z;
    ratio_t share;  /* toward the next slice */
    bool is_beyond; /* the last slice, from where it runs on bare to the horizon */
    int32_t divide;
    int32_t x[2], half_width[2], shores[2][2];
} pc_ground_line_t;

typedef struct {
    const pc_painter_t *painter;
    int32_t skyline[MAX_SLICES]; /* the highest that the ground has come by each slice */
    int32_t top_y;
    int32_t y, slice; /* of the line */
    pc_ground_line_t line;
} pc_ground_t;

void pc_ground_begin(pc_ground_t *ground, const pc_painter_t *painter);

/* The first is the canvas's lowest. */
void pc_ground_next_row(pc_stripes_t *stripes, pc_ground_t *ground);

#endif
