#include "lib/outing/log_traces.h"

#include "formats/io/memory.h"
#include "lib/outing/trace_cleaning.h"

/* No measure of a drive comes near this, and all arithmetic on a lesser one is finite. */
#define GREATEST_VALUE 1e9

static const struct {
    channel_role_t role;
    trace_kind_t trace;
} traced_roles[] = {
    {ROLE_X, TRACE_X},         {ROLE_Y, TRACE_Y},
    {ROLE_Z, TRACE_Z},         {ROLE_SPEED, TRACE_SPEED},
    {ROLE_BRAKE, TRACE_BRAKE}, {ROLE_THROTTLE, TRACE_THROTTLE},
    {ROLE_STEER, TRACE_STEER}, {ROLE_GEAR, TRACE_GEAR},
    {ROLE_RPM, TRACE_RPM},     {ROLE_LATERAL_ACCEL, TRACE_LATERAL_ACCEL},
};

typedef struct {
    outing_t *outing;
    size_t capacity;
    bool has_trace[TRACE_COUNT];
    bool has_plane, has_fix;
    tangent_plane_t plane;
} trace_reader_t;

static bool has_role(const channel_log_t *log, channel_role_t role)
{
    return log->roles[role].channel != NO_CHANNEL;
}

/* In the current row, or NaN. */
static double role_value(const channel_log_t *log, channel_role_t role)
{
    const role_source_t *source = &log->roles[role];
    const double value = has_role(log, role) ? log->values[source->channel] * source->scale : NAN;
    return fabs(value) < GREATEST_VALUE ? value : NAN;
}

static void add_sample(trace_reader_t *reader, double time_s)
{
    outing_t *outing = reader->outing;
    const size_t old_capacity = reader->capacity;
    outing->times_s = memory_grow(outing->times_s, &reader->capacity, outing->sample_count + 1,
                                  sizeof *outing->times_s);
    for (size_t i = 0; i < TRACE_COUNT; i++) {
        if (reader->has_trace[i] && reader->capacity != old_capacity)
            outing->traces[i] = memory_resize(outing->traces[i], reader->capacity * sizeof(float));
        if (reader->has_trace[i])
            outing->traces[i][outing->sample_count] = NAN;
    }
    outing->times_s[outing->sample_count++] = time_s;
}

static void put_value(outing_t *outing, trace_kind_t trace, double value)
{
    if (outing->traces[trace] != NULL && !isnan(value))
        outing->traces[trace][outing->sample_count - 1] = (float)value;
}

static void put_fix(trace_reader_t *reader)
{
    outing_t *outing = reader->outing;
    const geo_point_t point = {role_value(outing->log, ROLE_LATITUDE),
                               role_value(outing->log, ROLE_LONGITUDE)};
    put_value(outing, TRACE_Y, role_value(outing->log, ROLE_ALTITUDE));
    /* A receiver gives zeros until it has a fix. */
    if (!(fabs(point.latitude_deg) <= 90 && fabs(point.longitude_deg) <= 360) ||
        (point.latitude_deg == 0 && point.longitude_deg == 0))
        return;
    if (!reader->has_plane)
        reader->plane = tangent_plane_at(point);
    if (!reader->has_fix)
        outing->first_fix = point;
    reader->has_plane = reader->has_fix = true;
    const planar_t place = tangent_plane_place(&reader->plane, point);
    put_value(outing, TRACE_X, place.x);
    put_value(outing, TRACE_Z, place.z);
}

static void counter_add(counter_t *counter, double time_s, double value)
{
    if (isnan(value))
        return;
    if (counter->count == 0 || counter->steps[counter->count - 1].value != value) {
        const double before_s = counter->count != 0 ? counter->last_sample_s : time_s;
        counter->steps = memory_grow(counter->steps, &counter->capacity, counter->count + 1,
                                     sizeof *counter->steps);
        counter->steps[counter->count++] = (counter_step_t){before_s, time_s, value};
    }
    counter->last_sample_s = time_s;
}

static bool take_row(trace_reader_t *reader, counters_t *counters, fault_t *fault)
{
    outing_t *outing = reader->outing;
    const channel_log_t *log = outing->log;
    if (outing->sample_count == 0 || log->time_s > outing->times_s[outing->sample_count - 1])
        add_sample(reader, log->time_s);
    if (outing->sample_count > MAX_OUTING_SAMPLES)
        return FAIL(fault, "%s: has more than the limit of %d samples", log->name,
                    MAX_OUTING_SAMPLES);
    if (!(log->time_s - outing->times_s[0] <= MAX_OUTING_HOURS * 3600.0))
        return FAIL(fault, "%s: at %g s it has lasted longer than the limit of %d hours", log->name,
                    log->time_s, MAX_OUTING_HOURS);
    for (size_t i = 0; i < COUNT_OF(traced_roles); i++) {
        if (!outing->is_on_earth || traced_roles[i].trace > TRACE_Z)
            put_value(outing, traced_roles[i].trace, role_value(log, traced_roles[i].role));
    }
    if (outing->is_on_earth)
        put_fix(reader);
    for (size_t role = ROLE_LAP; role < ROLE_COUNT; role++)
        counter_add(&counters->of[role], log->time_s, role_value(log, (channel_role_t)role));
    return true;
}

static void rewind_to_roles(channel_log_t *log)
{
    bool *is_wanted = memory_zeroed(log->channel_count + 1, sizeof *is_wanted);
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (has_role(log, (channel_role_t)role))
            is_wanted[log->roles[role].channel] = true;
    }
    channel_log_rewind(log, is_wanted);
    memory_free(is_wanted);
}

bool log_traces_read(outing_t *outing, counters_t *counters, const geo_point_t *zero,
                     fault_t *fault)
{
    channel_log_t *log = outing->log;
    trace_reader_t reader = {outing, .has_plane = zero != NULL,
                             .plane = tangent_plane_at(zero != NULL ? *zero : (geo_point_t){0})};
    outing->is_on_earth = has_role(log, ROLE_LATITUDE) && has_role(log, ROLE_LONGITUDE);
    for (size_t i = 0; i < COUNT_OF(traced_roles); i++)
        reader.has_trace[traced_roles[i].trace] =
            has_role(log, traced_roles[i].role) ||
            (outing->is_on_earth && traced_roles[i].trace <= TRACE_Z);
    reader.has_trace[TRACE_Y] |= reader.has_trace[TRACE_X];
    rewind_to_roles(log);
    while (channel_log_next(log, fault) && take_row(&reader, counters, fault))
        continue;
    if (!fault_is_benign(fault))
        return false;
    if (outing->sample_count == 0)
        add_sample(&reader, 0);
    outing->zero = reader.plane.zero;
    traces_clean(outing);
    return true;
}

void counters_free(counters_t *counters)
{
    for (size_t role = 0; role < ROLE_COUNT; role++)
        memory_free(counters->of[role].steps);
}

size_t counter_step_at(const counter_t *counter, double time_s)
{
    size_t low = 0;
    for (size_t high = counter->count - 1; low < high;) {
        const size_t middle = (low + high + 1) / 2;
        if (counter->steps[middle].time_s <= time_s)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}
