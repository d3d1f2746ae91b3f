#include "lib/outing/trace_cleaning.h"

#include "formats/io/memory.h"
#include "formats/loggers/channel_roles.h"
#include "lib/outing/numbers.h"

/* A place that is repeated for less than this is waiting for the next fix. */
#define LONGEST_FIX_INTERVAL_S 2.5
#define LEAST_STRAY_M 60.0
/* Speed from positions is taken over this long on each side, which evens out their noise. */
#define SPEED_REACH_S 0.15

static void drop_trace(outing_t *outing, trace_kind_t trace)
{
    memory_free(outing->traces[trace]);
    outing->traces[trace] = NULL;
}

static void forget_place(outing_t *outing, size_t sample)
{
    outing->traces[TRACE_X][sample] = outing->traces[TRACE_Z][sample] = NAN;
}

/* The first sample from this one on that has a place, or the count. */
static size_t next_fix(const outing_t *outing, size_t sample)
{
    while (sample < outing->sample_count &&
           isnan(outing->traces[TRACE_X][sample] + outing->traces[TRACE_Z][sample]))
        sample++;
    return sample;
}

static void forget_repeated_places(outing_t *outing)
{
    const size_t count = outing->sample_count;
    for (size_t first = next_fix(outing, 0), end; first < count; first = end) {
        end = first;
        do
            end = next_fix(outing, end + 1);
        while (end < count &&
               planar_distance(outing_place(outing, end), outing_place(outing, first)) == 0);
        if (end == count || outing->times_s[end] - outing->times_s[first] > LONGEST_FIX_INTERVAL_S)
            continue;
        for (size_t i = first + 1; i < end; i++)
            forget_place(outing, i);
    }
}

static bool is_jump(const outing_t *outing, size_t from, size_t to)
{
    return planar_distance(outing_place(outing, from), outing_place(outing, to)) >
           fmax(LEAST_STRAY_M, FASTEST_MPS * (outing->times_s[to] - outing->times_s[from]));
}

static void forget_stray_places(outing_t *outing)
{
    size_t before = next_fix(outing, 0);
    size_t here = next_fix(outing, before + 1);
    for (size_t after; (after = next_fix(outing, here + 1)) < outing->sample_count; here = after) {
        if (is_jump(outing, before, here) && is_jump(outing, here, after) &&
            !is_jump(outing, before, after))
            forget_place(outing, here);
        else
            before = here;
    }
}

static double usual_fix_interval_s(const outing_t *outing)
{
    enum { MOST_INTERVALS = 1000 };
    number_list_t intervals = {0};
    const size_t stride = outing->sample_count / MOST_INTERVALS + 1;
    for (size_t fix = next_fix(outing, 0), next;
         (next = next_fix(outing, fix + 1)) < outing->sample_count;
         fix = next_fix(outing, fix + stride)) {
        if (planar_distance(outing_place(outing, fix), outing_place(outing, next)) > 0)
            number_list_add(&intervals, outing->times_s[next] - outing->times_s[fix]);
    }
    const double interval_s = number_list_quantile(&intervals, 0.5);
    number_list_free(&intervals);
    return interval_s;
}

/* Returns whether it has any sample. */
static bool fill_gaps(outing_t *outing, trace_kind_t trace)
{
    const double *times = outing->times_s;
    float *values = outing->traces[trace];
    size_t filled = 0;
    for (size_t known = 0; known < outing->sample_count; known++) {
        if (isnan(values[known]))
            continue;
        const size_t from = filled != 0 ? filled - 1 : known;
        const double slope = from != known && trace != TRACE_GEAR
                                 ? (values[known] - values[from]) / (times[known] - times[from])
                                 : 0;
        for (; filled < known; filled++)
            values[filled] = (float)(values[from] + slope * (times[filled] - times[from]));
        filled++;
    }
    for (size_t i = filled; filled != 0 && i < outing->sample_count; i++)
        values[i] = values[filled - 1];
    return filled != 0;
}

static bool is_all_zero(const outing_t *outing, trace_kind_t trace)
{
    for (size_t i = 0; outing->traces[trace] != NULL && i < outing->sample_count; i++) {
        if (outing->traces[trace][i] != 0)
            return false;
    }
    return true;
}

/* Where its unit has no full scale, the most that was used settles that. */
static void bound_control(outing_t *outing, trace_kind_t trace, channel_role_t role, float least)
{
    const role_source_t *source = &outing->log->roles[role];
    float *values = outing->traces[trace];
    if (values == NULL || source->scale == 0)
        return;
    float peak = 0;
    for (size_t i = 0; i < outing->sample_count; i++)
        peak = fmaxf(peak, fabsf(values[i]));
    const double factor = channel_role_scale(source, peak / fabs(source->scale)) / source->scale;
    for (size_t i = 0; i < outing->sample_count; i++)
        values[i] = fminf(fmaxf((float)(values[i] * factor), least), 1);
}

static void derive_speed(outing_t *outing)
{
    const double *times = outing->times_s;
    const size_t last = outing->sample_count - 1;
    const double reach_s = fmax(SPEED_REACH_S, outing->position_interval_s * 0.9);
    float *speeds = memory_resize(outing->traces[TRACE_SPEED], (last + 1) * sizeof *speeds);
    for (size_t i = 0, from = 0, to = 0; i <= last; i++) {
        while (from < i && times[from + 1] <= times[i] - reach_s)
            from++;
        while (to < last && times[to] < times[i] + reach_s)
            to++;
        const double speed =
            to == from ? 0
                       : planar_distance(outing_place(outing, from), outing_place(outing, to)) /
                             (times[to] - times[from]);
        speeds[i] = speed < FASTEST_MPS ? (float)speed : 0;
    }
    outing->traces[TRACE_SPEED] = speeds;
}

static void clean_positions(outing_t *outing)
{
    if (outing->traces[TRACE_X] == NULL || outing->traces[TRACE_Z] == NULL)
        return;
    forget_repeated_places(outing);
    forget_stray_places(outing);
    outing->position_interval_s = usual_fix_interval_s(outing);
    if (!fill_gaps(outing, TRACE_Y))
        outing->traces[TRACE_Y][0] = 0;
}

void traces_clean(outing_t *outing)
{
    clean_positions(outing);
    for (size_t trace = 0; trace < TRACE_COUNT; trace++) {
        if (outing->traces[trace] != NULL && !fill_gaps(outing, (trace_kind_t)trace))
            drop_trace(outing, (trace_kind_t)trace);
    }
    if (outing->traces[TRACE_X] == NULL || outing->traces[TRACE_Z] == NULL ||
        (is_all_zero(outing, TRACE_X) && is_all_zero(outing, TRACE_Z))) {
        for (size_t trace = TRACE_X; trace <= TRACE_Z; trace++)
            drop_trace(outing, (trace_kind_t)trace);
        outing->is_on_earth = false;
    }
    bound_control(outing, TRACE_THROTTLE, ROLE_THROTTLE, 0);
    bound_control(outing, TRACE_BRAKE, ROLE_BRAKE, 0);
    bound_control(outing, TRACE_STEER, ROLE_STEER, -1);
    if (outing_has_positions(outing) && is_all_zero(outing, TRACE_SPEED))
        derive_speed(outing);
    float *speeds = outing->traces[TRACE_SPEED];
    outing->top_speed_mps = NAN;
    for (size_t i = 0; speeds != NULL && i < outing->sample_count; i++) {
        speeds[i] = fabsf(speeds[i]);
        outing->top_speed_mps = fmax(outing->top_speed_mps, speeds[i]);
    }
}
