#include "lib/staging/route_matching.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"

#include <math.h>

enum { STEP_TICKS = TICKS_PER_SECOND, BLEND_TICKS = SECONDS(6), MOST_CHOICES = 1 << 23 };

/* A part of a path, a step at a time, against places that are evenly spread round the route. */
typedef struct {
    const driven_path_t *path;
    const road_plan_t *plan;
    size_t first, step_count;
    size_t place_count;
    double *odometer_m; /* for each of the path's points, by the log's speed */
} matcher_t;

static double route_length_m(const road_plan_t *plan)
{
    return (double)plan->roads->count * plan->roads->spacing_m;
}

static dvec3_t route_at(const road_plan_t *plan, double distance_m, double offset_m)
{
    const double stations = distance_m / plan->roads->spacing_m;
    const size_t index = road_plan_step(plan, 0, (ptrdiff_t)floor(stations));
    const plan_station_t *from = &plan->stations[index];
    const plan_station_t *to = &plan->stations[road_plan_step(plan, index, 1)];
    return dvec3_mix(dvec3_move(from->at, from->right, offset_m),
                     dvec3_move(to->at, to->right, offset_m), stations - floor(stations));
}

/* A pit lane is off the route too, but for less of the way. */
static bool is_often_off_road(const driven_path_t *path, const road_plan_t *plan, size_t first,
                              size_t last)
{
    double driven_m = 0;
    double astray_m = 0;
    road_place_t place = {0};
    for (size_t i = first; i + STEP_TICKS / 4 <= last; i += STEP_TICKS / 4) {
        const double step_m = dvec3_distance(path->points[i], path->points[i + STEP_TICKS / 4]);
        place =
            road_plan_locate(plan, place.station, path->points[i], driven_path_velocity(path, i));
        driven_m += step_m;
        astray_m += place.room_m < -2 ? step_m : 0;
    }
    return astray_m > driven_m / 5;
}

static bool is_near_route(const road_plan_t *plan, dvec3_t point)
{
    static const double near_m = 60;
    for (size_t i = 0; i < plan->roads->count; i += 8) {
        point.y = plan->stations[i].at.y;
        if (dvec3_distance(plan->stations[i].at, point) < near_m)
            return true;
    }
    return false;
}

/* One step of Viterbi's algorithm. The car should advance as its speed says, and be near its fix.
 */
static void weigh_step(double costs[], const double earlier[], uint8_t advances[],
                       const matcher_t *matcher, size_t step)
{
    const size_t count = matcher->place_count;
    const size_t index = matcher->first + step * STEP_TICKS;
    const double place_m = route_length_m(matcher->plan) / (double)count;
    const double driven_m =
        step > 0 ? matcher->odometer_m[index] - matcher->odometer_m[index - STEP_TICKS] : 0;
    const double slack_m = place_m / 2 + driven_m / 5;
    const size_t most = (size_t)fmin((driven_m + 4 * slack_m) / place_m, UINT8_MAX);
    for (size_t place = 0; place < count; place++) {
        costs[place] = INFINITY;
        for (size_t advance = 0; advance <= most && advance < count; advance++) {
            const double miss = ((double)advance * place_m - driven_m) / slack_m;
            const double cost =
                earlier[place >= advance ? place - advance : place + count - advance] + miss * miss;
            if (cost < costs[place]) {
                costs[place] = cost;
                advances[place] = (uint8_t)advance;
            }
        }
        const dvec3_t gap = dvec3_between(route_at(matcher->plan, (double)place * place_m, 0),
                                          matcher->path->points[index]);
        costs[place] += log1p((gap.x * gap.x + gap.z * gap.z) / 200);
    }
}

/* For each step, how far the likeliest place on the route is ahead of the odometer. */
static void find_leads(double leads_m[], const matcher_t *matcher)
{
    const size_t count = matcher->place_count;
    uint8_t *advances = memory_zeroed(matcher->step_count, count);
    double *costs = memory_zeroed(2 * count, sizeof *costs);
    for (size_t step = 0; step < matcher->step_count; step++)
        weigh_step(costs + step % 2 * count, costs + (step + 1) % 2 * count,
                   advances + step * count, matcher, step);
    const double *last = costs + (matcher->step_count - 1) % 2 * count;
    size_t place = 0;
    for (size_t i = 1; i < count; i++)
        place = last[i] < last[place] ? i : place;
    double unwound = (double)place;
    for (size_t step = matcher->step_count; step-- > 0;) {
        leads_m[step] = unwound * route_length_m(matcher->plan) / (double)count -
                        matcher->odometer_m[matcher->first + step * STEP_TICKS];
        unwound -= advances[step * count + place];
        place = (place + count - advances[step * count + place]) % count;
    }
    memory_free(advances);
    memory_free(costs);
}

static double *read_odometer(const driven_path_t *path, const outing_t *outing)
{
    double *odometer_m = memory_zeroed(path->count, sizeof *odometer_m);
    for (size_t i = 1; i < path->count; i++) {
        const double time_s = path->first_s + (double)i / TICKS_PER_SECOND;
        odometer_m[i] = odometer_m[i - 1] +
                        fmin(fabs(outing_value_at(outing, TRACE_SPEED, time_s)) / TICKS_PER_SECOND,
                             PATH_JUMP_M / 2);
    }
    return odometer_m;
}

/* The car keeps a hint of the side that its fixes are on. */
static void move_onto_route(driven_path_t *path, const matcher_t *matcher, const double leads_m[],
                            size_t last)
{
    static const double most_offset_m = 2;
    const road_plan_t *plan = matcher->plan;
    double *distances_m = memory_zeroed(path->count, sizeof *distances_m);
    double *offsets_m = memory_zeroed(path->count, sizeof *offsets_m);
    for (size_t i = 0; i < path->count; i++) {
        const double steps = clamp_double(((double)i - (double)matcher->first) / STEP_TICKS, 0,
                                          (double)matcher->step_count - 1.001);
        const double *lead = &leads_m[(size_t)steps];
        distances_m[i] =
            matcher->odometer_m[i] + lead[0] + (lead[1] - lead[0]) * (steps - floor(steps));
        distances_m[i] = i > 0 ? fmax(distances_m[i], distances_m[i - 1]) : distances_m[i];
        const dvec3_t middle = route_at(plan, distances_m[i], 0);
        const dvec3_t right = dvec3_between(middle, route_at(plan, distances_m[i], 1));
        offsets_m[i] =
            most_offset_m * tanh(dvec3_dot(dvec3_between(middle, path->points[i]), right) / 8);
    }
    smooth_values(offsets_m, path->count, STEP_TICKS, false);
    for (size_t i = 0; i < path->count; i++) {
        const double beyond = fmax((double)matcher->first - (double)i, (double)i - (double)last);
        const double share = clamp_double(1 - beyond / BLEND_TICKS, 0, 1);
        path->points[i] = dvec3_mix(path->points[i], route_at(plan, distances_m[i], offsets_m[i]),
                                    smoothstep(share));
    }
    smooth_points(path->points, path->count, TICKS_PER_SECOND / 6.0, false);
    memory_free(distances_m);
    memory_free(offsets_m);
}

void driven_path_match_route(driven_path_t *path, const road_plan_t *plan, const outing_t *outing,
                             double from_s, double to_s)
{
    static const double phone_interval_s = 0.3;
    size_t first = driven_path_index(path, from_s);
    size_t last = driven_path_index(path, to_s);
    if (!outing->is_on_earth || outing->position_interval_s < phone_interval_s ||
        outing->traces[TRACE_SPEED] == NULL || !plan->roads->is_loop || last < first + STEP_TICKS ||
        !is_often_off_road(path, plan, first, last))
        return;
    while (first >= STEP_TICKS && is_near_route(plan, path->points[first - STEP_TICKS]))
        first -= STEP_TICKS;
    while (last + STEP_TICKS < path->count && is_near_route(plan, path->points[last + STEP_TICKS]))
        last += STEP_TICKS;
    matcher_t matcher = {path, plan, first, (last - first) / STEP_TICKS + 1,
                         .odometer_m = read_odometer(path, outing)};
    matcher.place_count =
        (size_t)fmin((double)plan->roads->count / 2, MOST_CHOICES / (double)matcher.step_count);
    double *leads_m = memory_zeroed(matcher.step_count, sizeof *leads_m);
    find_leads(leads_m, &matcher);
    smooth_values(leads_m, matcher.step_count, 2, false);
    move_onto_route(path, &matcher, leads_m, last);
    memory_free(leads_m);
    memory_free(matcher.odometer_m);
}
