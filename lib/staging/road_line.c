#include "lib/staging/road_line.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"
#include "lib/staging/road_plan.h"

#include <math.h>

/* The points that a trace keeps, about a metre apart. */
typedef struct {
    dvec3_t at;
    double time_s, distance_m;
} trace_point_t;

static const double detour_m = 15; /* a spin or a reset stays within this */

/* The nearest point of a trace to another, among some. */
static size_t find_nearest(const trace_point_t trace[], size_t first, size_t end, dvec3_t point)
{
    size_t nearest = first;
    for (size_t i = first; i < end; i++) {
        if (dvec3_distance(trace[i].at, point) < dvec3_distance(trace[nearest].at, point))
            nearest = i;
    }
    return nearest;
}

static bool continues_trace(const trace_point_t trace[], size_t count, dvec3_t point)
{
    if (count == 0)
        return true;
    const dvec3_t last = trace[count - 1].at;
    const double distance_m = dvec3_distance(last, point);
    const dvec3_t heading = dvec3_between(trace[count > 4 ? count - 5 : 0].at, last);
    const dvec3_t step = dvec3_between(last, point);
    return distance_m > detour_m ||
           (distance_m >= 1 && dvec3_dot(dvec3_unit(heading), step) > 0.2 * distance_m) ||
           (distance_m >= 1 && count == 1);
}

static size_t take_trace_points(trace_point_t trace[], const driven_path_t *path, size_t first,
                                size_t last)
{
    enum { FURTHEST_RESET = 1000 };
    size_t count = 0;
    for (size_t i = first; i <= last; i++) {
        const dvec3_t point = path->points[i];
        if (count > 0 && dvec3_distance(path->points[i - 1], point) > PATH_JUMP_M) {
            const size_t nearest = find_nearest(
                trace, count > FURTHEST_RESET ? count - FURTHEST_RESET : 0, count, point);
            count = dvec3_distance(trace[nearest].at, point) < detour_m ? nearest + 1 : count;
        }
        if (continues_trace(trace, count, point))
            trace[count++] =
                (trace_point_t){point, path->first_s + (double)i / TICKS_PER_SECOND, 0};
    }
    return count;
}

/* A lap from the grid passes over its own beginning, which is then dropped. What is left of the gap
 * is closed gradually, on both sides of the line. Returns how many points are dropped, or
 * `count` if there is no loop. */
static size_t close_loop(trace_point_t trace[], size_t count)
{
    enum { LEAST_COUNT = 40, MOST_GRID = 120, MOST_BLEND = 100 };
    if (count < LEAST_COUNT)
        return count;
    const size_t first =
        find_nearest(trace, 0, count / 4 < MOST_GRID ? count / 4 : MOST_GRID, trace[count - 1].at);
    const dvec3_t gap = dvec3_between(trace[count - 1].at, trace[first].at);
    const dvec3_t leaving = dvec3_between(trace[first].at, trace[first + 4].at);
    const dvec3_t arriving = dvec3_between(trace[count - 5].at, trace[count - 1].at);
    if (dvec3_length(gap) > fmin(30, (double)count / 10) || dvec3_dot(leaving, arriving) <= 0)
        return count;
    const size_t blend = (count - first) / 4 < MOST_BLEND ? (count - first) / 4 : MOST_BLEND;
    for (size_t i = 0; i < blend; i++) {
        const double share = 0.5 - 0.5 * sin(M_PI_2 * (double)i / (double)blend);
        trace[first + i].at = dvec3_move(trace[first + i].at, gap, -share);
        trace[count - 1 - i].at = dvec3_move(trace[count - 1 - i].at, gap, share);
    }
    return first;
}

static void space_evenly(road_line_t *line, trace_point_t trace[], size_t count)
{
    for (size_t i = 1; i < count; i++)
        trace[i].distance_m =
            trace[i - 1].distance_m + dvec3_distance(trace[i - 1].at, trace[i].at);
    const double length_m = trace[count - 1].distance_m;
    /* No world holds more, so the caller will refuse it. */
    const size_t steps =
        (size_t)clamp_double(round(length_m / STATION_SPACING_M), 1, MAX_LAP_METRES);
    line->count = steps + !line->is_loop;
    line->points = memory_zeroed(line->count, sizeof *line->points);
    line->times_s = memory_zeroed(line->count, sizeof *line->times_s);
    const trace_point_t *kept = trace;
    for (size_t i = 0; i < line->count; i++) {
        const double distance_m = length_m * (double)i / (double)steps;
        while (kept + 2 < trace + count && kept[1].distance_m < distance_m)
            kept++;
        const double share =
            (distance_m - kept->distance_m) / fmax(kept[1].distance_m - kept->distance_m, 1e-9);
        line->points[i] = dvec3_mix(kept->at, kept[1].at, share);
        line->times_s[i] = kept->time_s + (kept[1].time_s - kept->time_s) * share;
    }
    smooth_points(line->points, line->count, 1.5, line->is_loop);
}

road_line_t road_line_trace(const driven_path_t *path, size_t first, size_t last, bool may_loop)
{
    road_line_t line = {0};
    trace_point_t *trace = memory_zeroed(last - first + 1, sizeof *trace);
    const size_t count = take_trace_points(trace, path, first, last);
    size_t dropped = may_loop ? close_loop(trace, count) : count;
    line.is_loop = dropped < count;
    dropped = line.is_loop ? dropped : 0;
    if (count >= 2)
        space_evenly(&line, trace + dropped, count - dropped);
    memory_free(trace);
    return line;
}

road_line_t road_line_at_rest(const outing_t *outing, double time_s)
{
    const planar_t place = outing_place_at(outing, time_s);
    const bool has_height = outing->traces[TRACE_Y] != NULL && !outing->is_on_earth;
    const dvec3_t at = {place.x, has_height ? outing_value_at(outing, TRACE_Y, time_s) : 0,
                        place.z};
    trace_point_t trace[2] = {{at, time_s, 0}, {{at.x, at.y, at.z - STATION_SPACING_M}, time_s, 0}};
    road_line_t line = {0};
    space_evenly(&line, trace, 2);
    return line;
}

void road_line_extend(road_line_t *line, size_t before, size_t after)
{
    const size_t last = line->count - 1;
    const size_t span = last < 4 ? last : 4;
    dvec3_t ways[2] = {dvec3_between(line->points[span], line->points[0]),
                       dvec3_between(line->points[last - span], line->points[last])};
    road_line_t longer = {.count = before + line->count + after};
    longer.points = memory_zeroed(longer.count, sizeof *longer.points);
    longer.times_s = memory_zeroed(longer.count, sizeof *longer.times_s);
    ways[0].y = ways[1].y = 0;
    for (size_t i = 0; i < longer.count; i++) {
        const size_t own = (size_t)clamp_double((double)i - (double)before, 0, (double)last);
        const double beyond = fabs((double)i - (double)(before + own));
        longer.points[i] =
            dvec3_move(line->points[own], dvec3_unit(ways[own != 0]), beyond * STATION_SPACING_M);
        longer.times_s[i] = line->times_s[own];
    }
    road_line_free(line);
    *line = longer;
}

void road_line_free(road_line_t *line)
{
    memory_free(line->points);
    memory_free(line->times_s);
    *line = (road_line_t){0};
}
