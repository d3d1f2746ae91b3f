/* Finds the ground's colours a row at a time, from the top, as strips along each road. */
#ifndef PORTS_PC_MODEL_GROUND_H
#define PORTS_PC_MODEL_GROUND_H

#include "ports/pc/model/painter.h"
#include "ports/pc/model/row_stripes.h"

/* Across a road from the left: where each strip of it begins, and where the last one ends. */
enum { ROAD_BORDERS = 14, WATER_BORDERS = 4 };

/* The ground along the edge between two rows of pixels. Positions are in subpixels. */
typedef struct {
    const slice_t *slice;
    length_t z;
    ratio_t share;  /* toward the next slice */
    bool is_beyond; /* the last slice, from where it runs on bare to the horizon */
    int32_t divide;
    int32_t borders[2][ROAD_BORDERS];    /* of each road */
    int32_t waters[2][2][WATER_BORDERS]; /* on each side of each, from the shore outward */
} pc_ground_line_t;

/* A road's colours at a slice, and at the next. */
typedef struct {
    colour_t colours[THEME_COLOUR_COUNT][2];
} pc_slice_colours_t;

typedef struct {
    const pc_painter_t *painter;
    int32_t skyline[MAX_SLICES]; /* the highest that the ground has come by each slice */
    int32_t top_y;
    bool is_wet;                /* otherwise no line has waters */
    int32_t first_slice, slice; /* the nearest that can be projected, and that of the last line */
    pc_ground_line_t lines[2];  /* the last, and room for the next */
    size_t last;
    const slice_t *coloured;
    pc_slice_colours_t roads[2];
} pc_ground_t;

void pc_ground_begin(pc_ground_t *ground, const pc_painter_t *painter);

/* Call it in order for each row whose foot is below `top_y`. */
void pc_ground_row(pc_stripes_t *stripes, pc_ground_t *ground, int32_t y);

#endif
