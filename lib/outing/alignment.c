#include "lib/outing/alignment.h"

#include "formats/io/memory.h"
#include "lib/outing/numbers.h"

enum { COARSE_POINTS = 256, FINE_PER_COARSE = 8, REACH = 2 * FINE_PER_COARSE };

#define TRUSTED_SPEED_S 2.0

bool outings_share_places(const outing_t *a, const outing_t *b)
{
    return outing_has_positions(a) && outing_has_positions(b) && a->is_on_earth == b->is_on_earth;
}

static double sample_time_s(const lap_t *lap, size_t index)
{
    return lap->outing->times_s[lap->first_sample + index];
}

/* How far it went from a sample to its end. */
static double last_step_m(const lap_t *lap, size_t samples_before)
{
    const float *speeds = lap->outing->traces[TRACE_SPEED];
    return samples_before == 0 || speeds == NULL
               ? 0
               : speeds[lap->first_sample + samples_before - 1] *
                     (lap->end_s - sample_time_s(lap, samples_before - 1));
}

/* Each of these fills in the distances, and returns that of the lap's end. */

static double measure_by_lap_distance(lap_t *lap)
{
    const outing_t *outing = lap->outing;
    const float *own = outing->lap_distances_m + lap->first_sample;
    const size_t count = lap->sample_count;
    /* The channel may start again a few samples before or after the line. */
    size_t first = 0;
    size_t end = count;
    for (size_t i = 1; i < count; i++) {
        if (own[i] >= own[i - 1] / 2 || own[i - 1] < 1 || outing->ghost != NULL)
            continue;
        if (i < count / 4)
            first = i;
        else if (i > count - count / 4 && end == count)
            end = i;
    }
    float furthest_m = 0;
    for (size_t i = 0; i < count; i++)
        lap->distances_m[i] = furthest_m =
            i >= first && i < end ? fmaxf(own[i], furthest_m) : furthest_m;
    return furthest_m + last_step_m(lap, end);
}

static double measure_by_speed(lap_t *lap)
{
    const float *speeds = lap->outing->traces[TRACE_SPEED];
    double time_s = lap->start_s;
    double travelled_m = 0;
    double speed = speeds != NULL ? outing_value_at(lap->outing, TRACE_SPEED, time_s) : 1;
    for (size_t i = 0; i < lap->sample_count; i++) {
        const double next = speeds != NULL ? speeds[lap->first_sample + i] : 1;
        travelled_m += (speed + next) / 2 * (sample_time_s(lap, i) - time_s);
        lap->distances_m[i] = (float)travelled_m;
        time_s = sample_time_s(lap, i);
        speed = next;
    }
    return travelled_m + speed * (lap->end_s - time_s);
}

typedef float cost_row_t[COARSE_POINTS];

/* For each pair of points, the least sum of distances over pairs that lead up to it in order. */
static cost_row_t *warping_costs(const lap_path_t *path, const lap_path_t *reference)
{
    cost_row_t *costs = memory_resize(NULL, COARSE_POINTS * sizeof *costs);
    for (size_t i = 0; i < COARSE_POINTS; i++) {
        float before = i == 0 ? 0 : INFINITY;
        for (size_t j = 0; j < COARSE_POINTS; j++) {
            const float above = i > 0 ? costs[i - 1][j] : INFINITY;
            costs[i][j] = (above < before ? above : before) +
                          (float)planar_distance(path->points[i], reference->points[j]);
            before = above < costs[i][j] ? above : costs[i][j];
        }
    }
    return costs;
}

/* For each point of a path, the point of the reference that it goes with, by dynamic time warping.
 * The whole lap decides, so a neighbouring leg of the track cannot capture it. */
static void match_points(size_t matches[COARSE_POINTS], const lap_path_t *path,
                         const lap_path_t *reference, bool shares_end)
{
    cost_row_t *costs = warping_costs(path, reference);
    size_t i = COARSE_POINTS - 1;
    size_t j = i;
    for (size_t end = 0; !shares_end && end < COARSE_POINTS; end++)
        j = costs[i][end] < costs[i][j] ? end : j;
    for (matches[i] = j; i > 0; matches[i] = j) {
        if (j > 0 && costs[i - 1][j - 1] <= fminf(costs[i - 1][j], costs[i][j - 1])) {
            i--;
            j--;
        } else if (j == 0 || costs[i - 1][j] <= costs[i][j - 1]) {
            i--;
        } else {
            j--;
        }
    }
    memory_free(costs);
}

/* The point of the fine path that is nearest to a place, between two of the coarse path. */
static double nearest_point(const lap_path_t *fine, planar_t place, size_t first, size_t last)
{
    first *= FINE_PER_COARSE;
    last = last * FINE_PER_COARSE + REACH;
    return lap_path_nearest(fine, place, first > REACH ? first - REACH : 0,
                            last < fine->count ? last : fine->count - 1);
}

/* GPS drifts by metres in an hour, which in a hairpin would pass for half a second. This is the
 * shift that best explains how far to the side of the reference a path lies, by least squares. */
static planar_t find_drift(const lap_path_t *path, const lap_path_t *fine, const size_t matches[])
{
    enum { ROUNDS = 3, FURTHEST_M = 15 };
    planar_t drift = {0, 0};
    for (int round = 0; round < ROUNDS; round++) {
        /* They start above zero, so that a straight gives no drift along itself. */
        double xx = 4;
        double zz = 4;
        double xz = 0;
        planar_t pull = {0, 0};
        for (size_t i = 1; i + 1 < COARSE_POINTS; i++) {
            const planar_t place = planar_sub(path->points[i], drift);
            const size_t at =
                (size_t)fmin(fmax(nearest_point(fine, place, matches[i], matches[i]), 0),
                             (double)fine->count - 2);
            const planar_t ahead = planar_direction(fine->points[at], fine->points[at + 1]);
            const double aside_m = planar_cross(ahead, planar_sub(place, fine->points[at]));
            if (fabs(aside_m) > FURTHEST_M)
                continue;
            xx += ahead.z * ahead.z;
            zz += ahead.x * ahead.x;
            xz -= ahead.x * ahead.z;
            pull = (planar_t){pull.x - ahead.z * aside_m, pull.z + ahead.x * aside_m};
        }
        drift.x += (zz * pull.x - xz * pull.z) / (xx * zz - xz * xz);
        drift.z += (xx * pull.z - xz * pull.x) / (xx * zz - xz * xz);
    }
    return drift;
}

static double measure_by_place(lap_t *lap, const aligner_t *aligner)
{
    const lap_path_t *fine = &aligner->fine;
    lap_path_t path = lap_path_make(lap, COARSE_POINTS);
    size_t matches[COARSE_POINTS];
    match_points(matches, &path, &aligner->coarse, lap->kind == LAP_WHOLE);
    const planar_t drift =
        lap->outing->is_on_earth ? find_drift(&path, fine, matches) : (planar_t){0, 0};
    const double metres_per_point = aligner->course->length_m / (double)(fine->count - 1);
    double *corrections_m = memory_zeroed(lap->sample_count, sizeof *corrections_m);
    measure_by_speed(lap);
    for (size_t i = 0, next = 1; i < lap->sample_count; i++) {
        while (next + 1 < COARSE_POINTS && path.times_s[next] < sample_time_s(lap, i))
            next++;
        const planar_t place = planar_sub(outing_place(lap->outing, lap->first_sample + i), drift);
        const double point = nearest_point(fine, place, matches[next - 1], matches[next]);
        corrections_m[i] = point * metres_per_point - lap->distances_m[i];
    }
    /* Over a few seconds, GPS knows its speed far better than its place. */
    const double rate_hz = (double)lap->sample_count / (lap->end_s - lap->start_s);
    for (int pass = 0; pass < 2 && lap->outing->is_on_earth; pass++)
        numbers_smooth(corrections_m, lap->sample_count, (size_t)(TRUSTED_SPEED_S * rate_hz));
    float furthest_m = 0;
    for (size_t i = 0; i < lap->sample_count; i++)
        lap->distances_m[i] = furthest_m =
            fmaxf(furthest_m, (float)(lap->distances_m[i] + corrections_m[i]));
    memory_free(corrections_m);
    lap_path_free(&path);
    return lap->kind == LAP_WHOLE ? aligner->course->length_m
                                  : furthest_m + last_step_m(lap, lap->sample_count);
}

static double measure_unscaled(const aligner_t *aligner, lap_t *lap)
{
    const outing_t *outing = lap->outing;
    lap->distances_m = memory_resize(lap->distances_m, (lap->sample_count + 1) * sizeof(float));
    if (outing->lap_distances_m != NULL)
        return measure_by_lap_distance(lap);
    return outings_share_places(outing, aligner->course->reference->outing)
               ? measure_by_place(lap, aligner)
               : measure_by_speed(lap);
}

aligner_t aligner_make(course_t *course)
{
    lap_t reference = *course->reference;
    aligner_t aligner = {.course = course};
    if (outing_has_positions(reference.outing)) {
        aligner.coarse = lap_path_make(&reference, COARSE_POINTS);
        aligner.fine = lap_path_make(&reference, (COARSE_POINTS - 1) * FINE_PER_COARSE + 1);
    }
    if (course->length_m == 0 && reference.outing->lap_distances_m == NULL)
        course->length_m = aligner.fine.length_m;
    if (course->length_m == 0) {
        reference.distances_m = NULL;
        course->length_m = measure_unscaled(&aligner, &reference);
        memory_free(reference.distances_m);
    }
    /* A car that never moved still has somewhere to be. */
    course->length_m = fmax(course->length_m, 1);
    return aligner;
}

void aligner_free(aligner_t *aligner)
{
    lap_path_free(&aligner->coarse);
    lap_path_free(&aligner->fine);
}

void aligner_measure(const aligner_t *aligner, lap_t *lap)
{
    const double length_m = aligner->course->length_m;
    const double end_m = measure_unscaled(aligner, lap);
    const bool is_stretched = lap->kind == LAP_WHOLE && end_m > 0 && lap->outing->ghost == NULL;
    const double scale = is_stretched ? length_m / end_m : 1;
    lap->reached_m = lap->kind == LAP_WHOLE ? length_m : fmin(end_m, length_m);
    /* No rounding may take a sample past the end. */
    const float most_m = nextafterf((float)lap->reached_m, 0);
    for (size_t i = 0; i < lap->sample_count; i++)
        lap->distances_m[i] = fminf((float)(lap->distances_m[i] * scale), most_m);
}
