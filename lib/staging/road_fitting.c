#include "lib/staging/road_fitting.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"
#include "lib/staging/road_line.h"

#include <math.h>

static const double car_room_m = 1.6; /* from the middle of a car to the edge */
static const double most_widening_m = 4;
static const double flare = 0.12; /* how fast an edge moves out */

double road_half_width_m(double length_m, bool is_loop)
{
    return is_loop ? clamp_double(3.5 + length_m / 1000, 4, 6) : 5;
}

/* A driver is on the inside where a bend is tightest, and on the outside before and after. */
static void shift_for_bends(double *extents[2], const road_plan_t *plan)
{
    const plan_road_t *route = plan->roads;
    const double half_m = plan->stations->extents_m[ROAD_LEFT];
    const double spread = half_m * half_m / 2 / route->spacing_m;
    double *near = extents[ROAD_LEFT];
    double *wide = extents[ROAD_RIGHT];
    for (size_t i = 0; i < route->count; i++)
        near[i] = wide[i] = plan->stations[i].curvature;
    smooth_values(near, route->count, spread / 2, route->is_loop);
    smooth_values(wide, route->count, 2.5 * spread, route->is_loop);
    for (size_t i = 0; i < route->count; i++)
        near[i] = (half_m - car_room_m) * tanh(8 * half_m * half_m * (near[i] - wide[i]));
    smooth_values(near, route->count, spread * 0.7, route->is_loop);
    for (size_t i = 0; i < route->count; i++) {
        const double shift_m = clamp_double(near[i], car_room_m - half_m, half_m - car_room_m);
        extents[ROAD_LEFT][i] = half_m + shift_m;
        extents[ROAD_RIGHT][i] = half_m - shift_m;
    }
}

static void widen_for(double *extents[2], const road_plan_t *plan, const path_span_t *span)
{
    const double most_m = plan->stations->extents_m[ROAD_LEFT] + most_widening_m;
    road_place_t place = {0};
    for (size_t i = span->first; i <= span->last; i++) {
        const dvec3_t velocity = driven_path_velocity(span->path, i);
        place = road_plan_locate(plan, place.station, span->path->points[i], velocity);
        const double needed_m = fabs(place.offset_m) + car_room_m;
        if (needed_m > most_m || place.overrun_m > 1 || place.height_m < -2 ||
            dvec3_dot(dvec3_unit(velocity), place.ahead) < 0.7)
            continue;
        for (ptrdiff_t step = 0; step <= 1; step++) {
            double *extent =
                &extents[place.offset_m > 0][road_plan_step(plan, place.station, step)];
            *extent = fmax(*extent, needed_m);
        }
    }
}

/* Raises values beside a high one, or with a negative `sign` lowers them beside a low one. */
static void limit_slope(double values[], const road_plan_t *plan, double slope, double sign)
{
    const plan_road_t *route = plan->roads;
    for (ptrdiff_t way = -1; way <= 1; way += 2) {
        size_t at = way > 0 ? 0 : route->count - 1;
        for (size_t i = 0; i < 2 * route->count; i++) {
            const size_t next = road_plan_step(plan, at, way);
            values[next] =
                sign * fmax(sign * values[next], sign * values[at] - slope * route->spacing_m);
            at = next;
        }
    }
}

static void set_edge(road_plan_t *plan, double extents[], int side)
{
    const plan_road_t *route = plan->roads;
    limit_slope(extents, plan, flare, 1);
    /* The inside of a hairpin must not fold over. */
    for (size_t i = 0; i < route->count; i++) {
        const double inward = plan->stations[i].curvature * (side == ROAD_LEFT ? -1 : 1);
        if (inward > 0)
            extents[i] = fmin(extents[i], fmax(0.8 / inward - 0.8, car_room_m));
    }
    limit_slope(extents, plan, 3 * flare, -1);
    smooth_values(extents, route->count, 1.5, route->is_loop);
    for (size_t i = 0; i < route->count; i++)
        plan->stations[i].extents_m[side] = extents[i];
}

/* Where heights are not known, a side road is as high as the route beside it. */
static void level_with_route(road_line_t *line, const road_plan_t *plan)
{
    enum { MOST_TRIED = 500 };
    const size_t stride = plan->roads->count / MOST_TRIED + 1;
    double *heights = memory_zeroed(line->count, sizeof *heights);
    for (size_t i = 0; i < line->count; i++) {
        size_t nearest = 0;
        double least = INFINITY;
        for (size_t tried = 0; tried < plan->roads->count; tried += stride) {
            const dvec3_t gap = dvec3_between(plan->stations[tried].at, line->points[i]);
            const double squared = gap.x * gap.x + gap.z * gap.z;
            nearest = squared < least ? tried : nearest;
            least = fmin(least, squared);
        }
        heights[i] = road_plan_follow(plan, nearest, line->points[i]).at.y;
    }
    smooth_values(heights, line->count, 5, false);
    for (size_t i = 0; i < line->count; i++)
        line->points[i].y = heights[i];
    memory_free(heights);
}

/* Goes along a path from a point for some metres, or until it jumps or the span ends. */
static size_t walk(const path_span_t *span, size_t from, ptrdiff_t way, double distance_m)
{
    const dvec3_t *points = span->path->points;
    const size_t end = way < 0 ? span->first : span->last;
    size_t at = from;
    while (at != end && dvec3_distance(points[from], points[at]) < distance_m &&
           dvec3_distance(points[at], (points + at)[way]) <= PATH_JUMP_M)
        at = (size_t)((ptrdiff_t)at + way);
    return at;
}

static void add_side_road(road_plan_t *plan, const path_span_t *span, size_t first, size_t last)
{
    static const double merge_m = 20;
    road_line_t line = road_line_trace(span->path, walk(span, first, -1, merge_m),
                                       walk(span, last, 1, merge_m), false);
    if (line.count != 0) {
        road_line_extend(&line, 2, 2);
        if (plan->ignores_heights)
            level_with_route(&line, plan);
        for (size_t i = 0; i < line.count; i++)
            line.points[i].y = fmax(line.points[i].y, 0);
        road_plan_add(plan, line.points, line.count, false, road_half_width_m(0, false));
    }
    road_line_free(&line);
}

static void add_side_roads(road_plan_t *plan, const path_span_t *span, size_t most_stations)
{
    const dvec3_t *points = span->path->points;
    road_place_t place = {0};
    size_t astray = 0; /* for so many points */
    for (size_t i = span->first; i <= span->last && plan->station_count <= most_stations; i++) {
        place =
            road_plan_locate(plan, place.station, points[i], driven_path_velocity(span->path, i));
        const bool is_off = place.room_m < 0.8;
        astray += is_off;
        if (astray == 0 ||
            (is_off && i < span->last && dvec3_distance(points[i], points[i + 1]) <= PATH_JUMP_M))
            continue;
        add_side_road(plan, span, i + is_off - astray, i - !is_off);
        astray = 0;
    }
}

void road_plan_fit(road_plan_t *plan, const path_span_t spans[], size_t count, size_t most_stations)
{
    double *extents[2];
    for (int side = ROAD_LEFT; side <= ROAD_RIGHT; side++)
        extents[side] = memory_zeroed(plan->roads->count, sizeof *extents[side]);
    shift_for_bends(extents, plan);
    for (size_t i = 0; i < count; i++)
        widen_for(extents, plan, &spans[i]);
    for (int side = ROAD_LEFT; side <= ROAD_RIGHT; side++) {
        set_edge(plan, extents[side], side);
        memory_free(extents[side]);
    }
    for (size_t i = 0; i < count; i++)
        add_side_roads(plan, &spans[i], most_stations);
}
