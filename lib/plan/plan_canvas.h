/* Smooth lines and shaded cells on a picture of a plan, placed in metres. */
#ifndef LIB_PLAN_PLAN_CANVAS_H
#define LIB_PLAN_PLAN_CANVAS_H

#include "engine/art/picture_buffer.h"
#include "lib/editor/plan_view.h"

typedef struct {
    picture_t picture;
    plan_point_t corner; /* the north-west one */
    double pixels_per_metre;
    double pen_pixels; /* the width of a usual line */
} plan_canvas_t;

plan_canvas_t plan_canvas_of(picture_t picture, const plan_view_t *view, double pen_pixels);

/* The pixel that has a cell's north-west corner. */
int32_t plan_canvas_column(const plan_canvas_t *canvas, int32_t cell_x);
int32_t plan_canvas_row(const plan_canvas_t *canvas, int32_t cell_z);

/* Widths and sizes are in pens. A line of no length is a dot. */
void plan_canvas_line(const plan_canvas_t *canvas, plan_point_t from, plan_point_t to, double width,
                      colour_t colour);

/* A dot with a white rim. */
void plan_canvas_marker(const plan_canvas_t *canvas, plan_point_t at, double size, colour_t colour);

void plan_canvas_arrow(const plan_canvas_t *canvas, plan_point_t at, plan_point_t toward,
                       double size, colour_t colour);

/* With its top left at a point. */
void plan_canvas_text(const plan_canvas_t *canvas, plan_point_t at, const char *text,
                      colour_t colour);

void plan_canvas_shade(const plan_canvas_t *canvas, cell_box_t box, colour_t colour,
                       ratio_t opacity);
void plan_canvas_outline(const plan_canvas_t *canvas, cell_box_t box, double width,
                         colour_t colour);

#endif
