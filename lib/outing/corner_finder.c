#include "lib/outing/corner_finder.h"

#include "formats/io/memory.h"
#include "lib/outing/numbers.h"

/* Shares of the usual grip: a corner reaches the first, and lasts while it has the second. */
#define CORNER_GRIP 0.45
#define EDGE_GRIP 0.25
#define HARMLESS_GRIP 0.03 /* noise that can neither make nor break one */
#define LEAST_TURN_RADIANS 0.2
#define LEAST_DIP 0.07 /* of the speed */
/* Less is a car being parked, or the wandering of a fix while it stands. */
#define LEAST_COURSE_M 20.0
#define LEAST_TOP_MPS 3.0
#define APPROACH_S 2.5
/* A car takes about this long to settle into a corner. */
#define SETTLING_S 0.4

enum { POINTS_PER_SECOND = 10, MOST_POINTS = 200000 };

/* The reference lap at even steps of distance. */
typedef struct {
    course_t *course;
    size_t count, corner_capacity;
    double step_m, mean_mps;
    double *times_s, *speeds, *curvatures; /* in 1/m, to the right */
} profile_t;

static size_t points_in(const profile_t *profile, double duration_s)
{
    return (size_t)fmin(fmax(duration_s * profile->mean_mps / profile->step_m + 0.5, 1), 1000);
}

static void curve_by_path(profile_t *profile, double reach_s)
{
    const outing_t *outing = profile->course->reference->outing;
    const size_t reach = points_in(profile, reach_s);
    for (size_t i = 0; i < profile->count; i++) {
        profile->curvatures[i] = 0;
        if (i <= reach || i + reach + 1 >= profile->count)
            continue;
        const planar_t here = outing_place_at(outing, profile->times_s[i]);
        const planar_t in =
            planar_direction(outing_place_at(outing, profile->times_s[i - reach]), here);
        const planar_t out =
            planar_direction(here, outing_place_at(outing, profile->times_s[i + reach]));
        profile->curvatures[i] =
            atan2(planar_cross(in, out), planar_dot(in, out)) / ((double)reach * profile->step_m);
    }
    numbers_smooth(profile->curvatures, profile->count, reach / 2);
}

static void curve_by_acceleration(profile_t *profile)
{
    const outing_t *outing = profile->course->reference->outing;
    for (size_t i = 0; i < profile->count; i++)
        profile->curvatures[i] = outing_value_at(outing, TRACE_LATERAL_ACCEL, profile->times_s[i]) /
                                 pow(fmax(profile->speeds[i], 3), 2);
    numbers_smooth(profile->curvatures, profile->count, points_in(profile, SETTLING_S));
}

static double pull_at(const profile_t *profile, size_t i)
{
    return profile->curvatures[i] * profile->speeds[i] * profile->speeds[i];
}

static double usual_grip(const profile_t *profile)
{
    number_list_t pulls = {0};
    for (size_t i = 0; i < profile->count; i++)
        number_list_add(&pulls, fabs(pull_at(profile, i)));
    const double grip = number_list_quantile(&pulls, 0.95);
    number_list_free(&pulls);
    return fmax(grip, 0.3);
}

/* The usual difference that it makes to the pull to look further along the path. */
static double change_by_reach(profile_t *profile, double reach_s)
{
    number_list_t changes = {0};
    for (size_t i = 0; i < profile->count; i++)
        number_list_add(&changes, pull_at(profile, i));
    curve_by_path(profile, reach_s);
    for (size_t i = 0; i < profile->count; i++)
        changes.values[i] = fabs(changes.values[i] - pull_at(profile, i));
    const double change = number_list_quantile(&changes, 0.5);
    number_list_free(&changes);
    return change;
}

/* Looking further makes less and less difference while it removes noise, and more once it blurs
 * the corners. */
static void curve_without_noise(profile_t *profile)
{
    enum { MOST_STEPS = 8 };
    const double growth = 1.5;
    double reach_s = fmax(SETTLING_S, profile->course->reference->outing->position_interval_s);
    curve_by_path(profile, reach_s);
    double change = change_by_reach(profile, reach_s * growth);
    for (int i = 0; i < MOST_STEPS && change > HARMLESS_GRIP * usual_grip(profile); i++) {
        const double next = change_by_reach(profile, reach_s * growth * growth);
        if (next > 0.8 * change)
            break;
        reach_s *= growth;
        change = next;
    }
    curve_by_path(profile, reach_s);
}

static void add_corner(profile_t *profile, size_t first, size_t last, int32_t side, double radius_m)
{
    course_t *course = profile->course;
    course->corners = memory_grow(course->corners, &profile->corner_capacity,
                                  course->corner_count + 1, sizeof(corner_t));
    course->corners[course->corner_count] =
        (corner_t){(int32_t)course->corner_count + 1, side, radius_m,
                   (double)first * profile->step_m, (double)last * profile->step_m};
    course->corner_count++;
}

static void find_bends(profile_t *profile, bool knows_sides)
{
    const double grip = usual_grip(profile);
    for (size_t first = 0, end; first<profile->count; first = end> first ? end : first + 1) {
        const int32_t side = profile->curvatures[first] < 0 ? -1 : 1;
        double hardest = 0;
        double tightest = 0;
        double turn = 0;
        for (end = first; end < profile->count && side * pull_at(profile, end) > EDGE_GRIP * grip;
             end++) {
            hardest = fmax(hardest, side * pull_at(profile, end));
            tightest = fmax(tightest, side * profile->curvatures[end]);
            turn += side * profile->curvatures[end] * profile->step_m;
        }
        /* A bend that turns far is a corner however gently it was taken. */
        if (turn > LEAST_TURN_RADIANS * (hardest > CORNER_GRIP * grip ? 1 : 3) && end > first + 1)
            add_corner(profile, first, end - 1, knows_sides ? side : 0, 1 / tightest);
    }
}

static void add_dip(profile_t *profile, size_t peak, size_t lowest, size_t next_peak)
{
    const double *speeds = profile->speeds;
    const double level =
        speeds[lowest] + (fmin(speeds[peak], speeds[next_peak]) - speeds[lowest]) / 3;
    size_t first = lowest;
    size_t last = lowest;
    while (first > peak && speeds[first] < level)
        first--;
    while (last < next_peak && speeds[last] < level)
        last++;
    add_corner(profile, first, last, 0, 0);
}

static void find_dips(profile_t *profile)
{
    const double *speeds = profile->speeds;
    numbers_smooth(profile->speeds, profile->count, points_in(profile, SETTLING_S));
    for (size_t i = 1, peak = 0, lowest = 0; i < profile->count; i++) {
        const bool has_dipped = speeds[lowest] < speeds[peak] * (1 - LEAST_DIP);
        if (has_dipped && speeds[i] * (1 - LEAST_DIP) > speeds[lowest]) {
            while (i + 1 < profile->count && speeds[i + 1] >= speeds[i])
                i++;
            add_dip(profile, peak, lowest, i);
            peak = lowest = i;
        } else if (!has_dipped && speeds[i] >= speeds[peak]) {
            peak = lowest = i;
        } else if (speeds[i] < speeds[lowest]) {
            lowest = i;
        }
    }
}

static bool is_driven(const lap_t *lap)
{
    const float *speeds = lap->outing->traces[TRACE_SPEED];
    double top_mps = 0;
    for (size_t i = 0; speeds != NULL && i < lap->sample_count; i++)
        top_mps = fmax(top_mps, speeds[lap->first_sample + i]);
    return lap->reached_m >= LEAST_COURSE_M && top_mps >= LEAST_TOP_MPS;
}

void corners_find(course_t *course)
{
    const lap_t *lap = course->reference;
    const outing_t *outing = lap->outing;
    const double duration_s = lap->end_s - lap->start_s;
    /* There is nothing to find between samples, however long a log says that they took. */
    const size_t count = (size_t)fmin(fmin(duration_s * POINTS_PER_SECOND, MOST_POINTS),
                                      (double)lap->sample_count * POINTS_PER_SECOND);
    if (count < 2 || !is_driven(lap))
        return;
    profile_t profile = {course,
                         count,
                         .step_m = lap->reached_m / (double)count,
                         .mean_mps = lap->reached_m / duration_s,
                         .times_s = memory_zeroed(count, sizeof(double)),
                         .speeds = memory_zeroed(count, sizeof(double)),
                         .curvatures = memory_zeroed(count, sizeof(double))};
    for (size_t i = 0; i < count; i++) {
        profile.times_s[i] = lap_arrival_s(lap, (double)i * profile.step_m);
        profile.speeds[i] = outing_value_at(outing, TRACE_SPEED, profile.times_s[i]);
    }
    course->approach_m = APPROACH_S * profile.mean_mps;
    if (outing_has_positions(outing)) {
        curve_without_noise(&profile);
    } else if (outing->traces[TRACE_LATERAL_ACCEL] != NULL) {
        curve_by_acceleration(&profile);
    }
    find_bends(&profile, outing_has_positions(outing));
    if (course->corner_count == 0 && !outing_has_positions(outing))
        find_dips(&profile);
    memory_free(profile.times_s);
    memory_free(profile.speeds);
    memory_free(profile.curvatures);
}
