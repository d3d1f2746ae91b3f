/* Which part of a track its plan shows. It knows nothing of pixels, so a click means the same
 * however the plan was last drawn. */
#ifndef LIB_EDITOR_PLAN_VIEW_H
#define LIB_EDITOR_PLAN_VIEW_H

#include "lib/editor/cell_box.h"

/* Metres to the east and the south; or, where it says so, shares of the plan from its middle, in
 * units of its height. */
typedef struct {
    double x, z;
} plan_point_t;

typedef struct {
    plan_point_t middle;
    double span_m; /* from top to bottom */
    double aspect; /* its width over its height */
} plan_view_t;

static inline plan_point_t plan_point_of(vector_t at)
{
    return (plan_point_t){(double)at.x / METRE, (double)at.z / METRE};
}

static inline bool plan_views_are_same(const plan_view_t *a, const plan_view_t *b)
{
    return a->middle.x == b->middle.x && a->middle.z == b->middle.z && a->span_m == b->span_m;
}

/* The nearest cell that a layout has. */
grid_cell_t plan_point_cell(plan_point_t point);

plan_point_t plan_view_point(const plan_view_t *view, plan_point_t shares);

/* In by so many steps, or out if they are negative, while one place keeps still. */
void plan_view_zoom(plan_view_t *view, plan_point_t shares, int32_t steps);

/* Moves the plan so that a point is at a place in it. */
void plan_view_hold(plan_view_t *view, plan_point_t point, plan_point_t shares);

/* Moves it no more than it must to show a point, clear of its edges. */
void plan_view_reveal(plan_view_t *view, plan_point_t point);

void plan_view_fit(plan_view_t *view, plan_point_t low, plan_point_t high);

#endif
