#include "lib/editor/plan_view.h"

#include "lib/editor/stunt_layout.h"

#include <math.h>

enum {
    LEAST_SPAN_METRES = 3 * CELL_METRES,
    LEAST_FITTED_METRES = 14 * CELL_METRES,
    MOST_SPAN_METRES = 2 * MAX_GRID_CELLS * CELL_METRES,
};

static double limited(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

grid_cell_t plan_point_cell(plan_point_t point)
{
    return (grid_cell_t){(int32_t)limited(point.x / CELL_METRES, 0, LAYOUT_CELLS - 1),
                         (int32_t)limited(point.z / CELL_METRES, 0, LAYOUT_CELLS - 1)};
}

plan_point_t plan_view_point(const plan_view_t *view, plan_point_t shares)
{
    return (plan_point_t){view->middle.x + shares.x * view->span_m,
                          view->middle.z + shares.z * view->span_m};
}

void plan_view_hold(plan_view_t *view, plan_point_t point, plan_point_t shares)
{
    view->middle = (plan_point_t){
        limited(point.x - shares.x * view->span_m, -MOST_SPAN_METRES, MOST_SPAN_METRES),
        limited(point.z - shares.z * view->span_m, -MOST_SPAN_METRES, MOST_SPAN_METRES)};
}

void plan_view_zoom(plan_view_t *view, plan_point_t shares, int32_t steps)
{
    const plan_point_t point = plan_view_point(view, shares);
    view->span_m = limited(view->span_m * pow(0.8, steps), LEAST_SPAN_METRES, MOST_SPAN_METRES);
    plan_view_hold(view, point, shares);
}

void plan_view_reveal(plan_view_t *view, plan_point_t point)
{
    const double down = 0.5 * view->span_m - fmin(1.5 * CELL_METRES, 0.3 * view->span_m);
    const double across = fmax(down + 0.5 * view->span_m * (view->aspect - 1), 0);
    view->middle = (plan_point_t){limited(view->middle.x, point.x - across, point.x + across),
                                  limited(view->middle.z, point.z - down, point.z + down)};
}

void plan_view_fit(plan_view_t *view, plan_point_t low, plan_point_t high)
{
    const double span_m = fmax(high.z - low.z, (high.x - low.x) / view->aspect);
    view->middle = (plan_point_t){(low.x + high.x) / 2, (low.z + high.z) / 2};
    view->span_m = limited(1.1 * span_m, LEAST_FITTED_METRES, MOST_SPAN_METRES);
}
