#include "lib/staging/road_heights.h"

#include "formats/io/memory.h"
#include "lib/staging/road_plan.h"

#include <math.h>

enum { MOST_LAPS = 12 };

/* Less than these from the lowest point to the highest is not worth telling from noise. */
static const double least_simulated_relief_m = 1.5;
static const double least_agreed_relief_m = 4;
static const double least_unchecked_relief_m = 15;

static const double steepest_slope = 0.3;
static const double altitude_spread_m = 30;

static double mean_of(const double heights[], size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += heights[i];
    return sum / (double)count;
}

static double relief_of(const double heights[], size_t count)
{
    double low = heights[0];
    double high = heights[0];
    for (size_t i = 1; i < count; i++) {
        low = fmin(low, heights[i]);
        high = fmax(high, heights[i]);
    }
    return high - low;
}

static bool is_drivable(const double heights[], size_t count)
{
    size_t too_steep = 0;
    for (size_t i = 1; i < count; i++)
        too_steep += fabs(heights[i] - heights[i - 1]) > steepest_slope * STATION_SPACING_M;
    return too_steep <= count / 200;
}

/* One lap's altitudes at the places where `traced` was at the line's times. A lap ends as high as
 * it began, so the difference is drift, which is taken out and returned. */
static double read_lap(double heights[], const road_line_t *line, const lap_t *traced,
                       const lap_t *lap)
{
    const outing_t *outing = lap->outing;
    const double drift_m = outing_value_at(outing, TRACE_Y, lap->end_s) -
                           outing_value_at(outing, TRACE_Y, lap->start_s);
    for (size_t i = 0; i < line->count; i++) {
        const double time_s = lap == traced
                                  ? line->times_s[i]
                                  : lap_arrival_s(lap, lap_distance_at(traced, line->times_s[i]));
        heights[i] = outing_value_at(outing, TRACE_Y, time_s) -
                     drift_m * (time_s - lap->start_s) / (lap->end_s - lap->start_s);
    }
    smooth_values(heights, line->count, altitude_spread_m / STATION_SPACING_M, true);
    return fabs(drift_m);
}

/* The mean of several laps, if they agree; or one lap, if it closes well. */
static bool read_laps(double heights[], const road_line_t *line, const lap_t *traced)
{
    const outing_t *outing = traced->outing;
    const size_t count = line->count;
    const double drift_m = read_lap(heights, line, traced, traced);
    const double level = mean_of(heights, count);
    double *other = memory_zeroed(count, sizeof *other);
    double laps = 1;
    double scatter = 0; /* the sum of squares about the mean, by Welford's method */
    for (const lap_t *lap = outing->laps;
         lap < outing->laps + outing->lap_count && laps < MOST_LAPS; lap++) {
        if (lap == traced || lap->kind != LAP_WHOLE || lap->is_pit ||
            lap->course != traced->course || lap->distances_m == NULL)
            continue;
        read_lap(other, line, traced, lap);
        const double shift = level - mean_of(other, count);
        laps++;
        for (size_t i = 0; i < count; i++) {
            const double miss = other[i] + shift - heights[i];
            heights[i] += miss / laps;
            scatter += miss * miss * (laps - 1) / laps;
        }
    }
    memory_free(other);
    const double relief_m = relief_of(heights, count);
    if (laps == 1)
        return relief_m > fmax(least_unchecked_relief_m, 4 * drift_m);
    const double error_m = sqrt(scatter / (double)count / (laps - 1) / laps);
    return relief_m > fmax(least_agreed_relief_m, 10 * error_m);
}

/* Where a road passes over itself, two passes may read two altitudes. The first then stands. */
static void match_passes(double heights[], const road_line_t *line)
{
    enum { LEAST_APART = 40 };
    road_plan_t plan = {.ignores_heights = true};
    for (size_t first = 0; first + LEAST_APART + 2 <= line->count; first += LEAST_APART) {
        /* It has the line up to a stretch before the one that is looked up. */
        road_plan_add(&plan, line->points + first, LEAST_APART + 1, false, 6);
        const size_t from = first + (size_t)2 * LEAST_APART;
        for (size_t i = from; i < from + LEAST_APART && i < line->count; i++) {
            const road_place_t place = road_plan_locate(&plan, 0, line->points[i], (dvec3_t){0});
            if (place.room_m > 0)
                heights[i] = heights[place.station - plan.stations[place.station].road];
        }
    }
    road_plan_free(&plan);
}

static bool read_altitudes(double heights[], const road_line_t *line, const outing_t *outing,
                           const lap_t *lap)
{
    if (line->is_loop)
        return read_laps(heights, line, lap);
    for (size_t i = 0; i < line->count; i++)
        heights[i] = outing_value_at(outing, TRACE_Y, line->times_s[i]);
    smooth_values(heights, line->count, altitude_spread_m / STATION_SPACING_M, false);
    match_passes(heights, line);
    smooth_values(heights, line->count, altitude_spread_m / STATION_SPACING_M / 2, false);
    return relief_of(heights, line->count) > least_unchecked_relief_m;
}

bool road_line_find_heights(road_line_t *line, const outing_t *outing, const lap_t *lap)
{
    if (outing->traces[TRACE_Y] == NULL)
        return false;
    double *heights = memory_zeroed(line->count, sizeof *heights);
    for (size_t i = 0; i < line->count; i++)
        heights[i] = line->points[i].y;
    const bool has_hills =
        outing->is_on_earth
            ? read_altitudes(heights, line, outing, lap) && is_drivable(heights, line->count)
            : relief_of(heights, line->count) > least_simulated_relief_m;
    const double level = mean_of(heights, line->count);
    for (size_t i = 0; i < line->count; i++)
        line->points[i].y = has_hills ? heights[i] : level;
    memory_free(heights);
    return has_hills;
}
