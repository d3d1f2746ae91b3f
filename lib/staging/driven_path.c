#include "lib/staging/driven_path.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double margin_s = 4; /* of the log to either side, so that smoothing sees past both */
static const double most_run_on_s = 0.5;
static const double fastest_mps = 150;

typedef struct {
    double time_s;
    dvec3_t at;
    bool follows_jump;
} knot_t;

typedef struct {
    knot_t *items;
    size_t count, capacity;
} knots_t;

static knot_t sample_of(const outing_t *outing, size_t index)
{
    const float *heights = outing->is_on_earth ? NULL : outing->traces[TRACE_Y];
    return (knot_t){outing->times_s[index],
                    {outing->traces[TRACE_X][index], heights != NULL ? heights[index] : 0,
                     outing->traces[TRACE_Z][index]},
                    false};
}

/* Rows between two slow fixes lie on a straight line, and a curve through them would have kinks. */
static bool is_on_chord(const knot_t *before, const knot_t *knot, const knot_t *after)
{
    const double span_s = after->time_s - before->time_s;
    const dvec3_t chord =
        dvec3_mix(before->at, after->at, (knot->time_s - before->time_s) / span_s);
    return span_s < 1.2 && dvec3_distance(chord, knot->at) < 0.005;
}

static bool is_out_of_reach(const outing_t *outing, const knot_t *from, const knot_t *to)
{
    const double span_s = to->time_s - from->time_s;
    double speed = fastest_mps;
    if (outing->traces[TRACE_SPEED] != NULL && span_s < 2)
        speed = fmin(speed, 25 + 2 * fmax(outing_value_at(outing, TRACE_SPEED, from->time_s),
                                          outing_value_at(outing, TRACE_SPEED, to->time_s)));
    return dvec3_distance(from->at, to->at) > (outing->is_on_earth ? 15 : 3) + speed * span_s;
}

/* Positions may jump at a line, so what lies past a jump near either end is not of this span. */
static void drop_beyond_jumps(knots_t *knots, double from_s, double to_s)
{
    static const double near_s = 0.4;
    size_t first = 0;
    for (size_t i = 1; i < knots->count; i++) {
        const knot_t *knot = &knots->items[i];
        if (knot->follows_jump && knot->time_s < from_s + near_s)
            first = i;
        else if (knot->follows_jump && knot->time_s > to_s - near_s)
            knots->count = i;
    }
    knots->count -= first;
    memmove(knots->items, knots->items + first, knots->count * sizeof *knots->items);
}

static knots_t find_knots(const outing_t *outing, double from_s, double to_s)
{
    knots_t knots = {memory_zeroed(1, sizeof(knot_t)), .capacity = 1};
    for (size_t i = 0; i < outing->sample_count; i++) {
        const bool is_last = i + 1 == outing->sample_count || outing->times_s[i] > to_s;
        if (!is_last && outing->times_s[i + 1] < from_s)
            continue;
        knot_t knot = sample_of(outing, i);
        bool is_kept = true;
        if (knots.count > 0) {
            const knot_t *last = &knots.items[knots.count - 1];
            const knot_t next = sample_of(outing, i + !is_last);
            knot.follows_jump = is_out_of_reach(outing, last, &knot);
            /* A real car does not jump, so there it is a wild fix. */
            is_kept = knot.time_s > last->time_s &&
                      (knot.follows_jump
                           ? !outing->is_on_earth
                           : is_last || !outing->is_on_earth || !is_on_chord(last, &knot, &next));
        }
        if (is_kept) {
            knots.items = memory_grow(knots.items, &knots.capacity, knots.count + 1, sizeof knot);
            knots.items[knots.count++] = knot;
        }
        if (is_last)
            break;
    }
    return knots;
}

/* The mean velocity from a knot to the next; or false if there is none. */
static bool find_slope(dvec3_t *slope, const knots_t *knots, size_t index)
{
    if (index >= knots->count - 1 || knots->items[index + 1].follows_jump)
        return false;
    const knot_t *knot = &knots->items[index];
    *slope = dvec3_times(dvec3_between(knot->at, knot[1].at), 1 / (knot[1].time_s - knot->time_s));
    return true;
}

/* That of the parabola through a knot and its neighbours. */
static dvec3_t velocity_at(const knots_t *knots, size_t index)
{
    dvec3_t before = {0};
    dvec3_t after = {0};
    const bool has_before = index > 0 && find_slope(&before, knots, index - 1);
    const bool has_after = find_slope(&after, knots, index);
    if (!has_before || !has_after)
        return has_before ? before : after;
    const knot_t *knot = &knots->items[index];
    return dvec3_mix(before, after,
                     (knot->time_s - knot[-1].time_s) / (knot[1].time_s - knot[-1].time_s));
}

/* A velocity as a share of a step. It is limited, or a pause in the log would swing far out. */
static dvec3_t handle_of(dvec3_t velocity, double span_s, double chord_m)
{
    const double length = dvec3_length(velocity) * span_s;
    return dvec3_times(velocity, span_s * fmin(1, 2 * chord_m / fmax(length, 1e-9)));
}

/* A cubic Hermite curve, from the knot at or before a time. */
static dvec3_t curve_at(const knots_t *knots, size_t index, double time_s)
{
    const knot_t *knot = &knots->items[index];
    if (time_s < knot->time_s || index + 1 == knots->count || knot[1].follows_jump)
        return dvec3_move(knot->at, velocity_at(knots, index),
                          clamp_double(time_s - knot->time_s, -most_run_on_s, most_run_on_s));
    const double span_s = knot[1].time_s - knot->time_s;
    const double chord_m = dvec3_distance(knot->at, knot[1].at);
    const double t = (time_s - knot->time_s) / span_s;
    dvec3_t at = dvec3_mix(knot->at, knot[1].at, smoothstep(t));
    at = dvec3_move(at, handle_of(velocity_at(knots, index), span_s, chord_m),
                    t * (1 - t) * (1 - t));
    return dvec3_move(at, handle_of(velocity_at(knots, index + 1), span_s, chord_m),
                      t * t * (t - 1));
}

/* How far a fix usually is from the cubic through the two on either side of it. */
static double noise_m(const knots_t *knots)
{
    if (knots->count < 5)
        return 0;
    const size_t count = knots->count - 4;
    double *misses = memory_zeroed(count, sizeof *misses);
    for (size_t i = 0; i < count; i++) {
        const knot_t *five = &knots->items[i];
        dvec3_t expected = {0};
        for (size_t k = 0; k < 5; k++) {
            double weight = k != 2;
            for (size_t other = 0; other < 5; other++) {
                if (other != k && other != 2)
                    weight *= (five[2].time_s - five[other].time_s) /
                              (five[k].time_s - five[other].time_s);
            }
            expected = dvec3_move(expected, five[k].at, weight);
        }
        misses[i] = dvec3_distance(expected, five[2].at);
    }
    qsort(misses, count, sizeof *misses, compare_doubles);
    const double median = misses[count / 2];
    memory_free(misses);
    return median;
}

static void smooth_between_jumps(driven_path_t *path, const bool follows_jump[], double spread_s)
{
    for (size_t first = 0, end = 1; end <= path->count; end++) {
        if (end < path->count && !follows_jump[end])
            continue;
        smooth_points(path->points + first, end - first, spread_s * TICKS_PER_SECOND, false);
        first = end;
    }
}

driven_path_t driven_path_make(const outing_t *outing, double from_s, double to_s)
{
    knots_t knots = find_knots(outing, from_s - margin_s, to_s + margin_s);
    drop_beyond_jumps(&knots, from_s, to_s);
    /* Smoothing must not reach the standstill beyond the log. */
    const double before_s = clamp_double(from_s - knots.items->time_s + most_run_on_s, 0, margin_s);
    const double after_s =
        clamp_double(knots.items[knots.count - 1].time_s + most_run_on_s - to_s, 0, margin_s);
    driven_path_t path = {.first_s =
                              from_s - floor(before_s * TICKS_PER_SECOND) / TICKS_PER_SECOND};
    path.count = (size_t)((to_s + after_s - path.first_s) * TICKS_PER_SECOND) + 2;
    path.points = memory_zeroed(path.count, sizeof *path.points);
    bool *follows_jump = memory_zeroed(path.count, sizeof *follows_jump);
    for (size_t i = 0, knot = 0; i < path.count; i++) {
        const double time_s = path.first_s + (double)i / TICKS_PER_SECOND;
        while (knot + 1 < knots.count && knots.items[knot + 1].time_s <= time_s)
            follows_jump[i] |= knots.items[++knot].follows_jump;
        path.points[i] = curve_at(&knots, knot, time_s);
    }
    const double least_spread_s = outing->is_on_earth ? 0.2 : 0.04;
    smooth_between_jumps(&path, follows_jump,
                         fmin(least_spread_s + 0.4 * sqrt(noise_m(&knots)), 0.7));
    memory_free(follows_jump);
    memory_free(knots.items);
    return path;
}

void driven_path_free(driven_path_t *path)
{
    memory_free(path->points);
    *path = (driven_path_t){0};
}

void driven_path_place(driven_path_t *path, const placement_t *placement)
{
    for (size_t i = 0; i < path->count; i++)
        path->points[i] = placement_to_world(placement, path->points[i]);
}

size_t driven_path_index(const driven_path_t *path, double time_s)
{
    return (size_t)clamp_double(round((time_s - path->first_s) * TICKS_PER_SECOND), 0,
                                (double)(path->count - 1));
}

dvec3_t driven_path_velocity(const driven_path_t *path, size_t index)
{
    const dvec3_t *from = &path->points[index + 1 < path->count ? index : index - 1];
    const bool is_driven = dvec3_distance(from[0], from[1]) <= PATH_JUMP_M;
    return dvec3_times(dvec3_between(from[0], from[1]), is_driven * TICKS_PER_SECOND);
}
