#include "lib/outing/outing.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "lib/outing/numbers.h"

#include <inttypes.h>

void outing_free(outing_t *outing)
{
    for (size_t i = 0; i < outing->lap_count; i++)
        memory_free(outing->laps[i].distances_m);
    for (size_t i = 0; i < TRACE_COUNT; i++)
        memory_free(outing->traces[i]);
    if (outing->ghost != NULL)
        ghost_free(outing->ghost);
    channel_log_close(outing->log);
    memory_free(outing->ghost);
    memory_free(outing->laps);
    memory_free(outing->lap_distances_m);
    memory_free(outing->times_s);
    memory_free(outing->file);
    memory_free(outing);
}

static const struct {
    const char *name, *text;
} lap_origins[] = {
    [LAPS_NOT_FOUND] = {NULL, "nowhere"},
    [LAPS_FROM_MARKS] = {"marks", "its own marks"},
    [LAPS_FROM_START_LINE] = {"start_line", "its own start line"},
    [LAPS_FROM_GIVEN_LINE] = {"given_line", "the line given by --line"},
    [LAPS_FROM_PATH] = {"path", "a line found from the path"},
    [LAPS_FROM_OTHER_FILE] = {"other_file", "another file's line"},
};

const char *outing_lap_origin_text(const outing_t *outing)
{
    return lap_origins[outing->lap_origin].text;
}

const char *outing_lap_origin_name(const outing_t *outing)
{
    return lap_origins[outing->lap_origin].name;
}

double outing_value_at(const outing_t *outing, trace_kind_t trace, double time_s)
{
    const double *times = outing->times_s;
    const float *values = outing->traces[trace];
    const size_t next = numbers_below(times, outing->sample_count - 1, time_s);
    /* A penalty counts from the step in which it is given. */
    if (next == 0 || time_s >= times[next] || trace == TRACE_PENALTY)
        return values[next];
    const double share = (time_s - times[next - 1]) / (times[next] - times[next - 1]);
    return values[next - 1] + (trace == TRACE_GEAR ? 0 : (values[next] - values[next - 1]) * share);
}

planar_box_t outing_box(const outing_t *outing, size_t first, size_t end)
{
    planar_box_t box = {outing_place(outing, first), outing_place(outing, first)};
    for (size_t i = first + 1; i < end; i++) {
        const planar_t place = outing_place(outing, i);
        box.low = (planar_t){fmin(box.low.x, place.x), fmin(box.low.z, place.z)};
        box.high = (planar_t){fmax(box.high.x, place.x), fmax(box.high.z, place.z)};
    }
    return box;
}

planar_t outing_place_at(const outing_t *outing, double time_s)
{
    return (planar_t){outing_value_at(outing, TRACE_X, time_s),
                      outing_value_at(outing, TRACE_Z, time_s)};
}

geo_point_t outing_line_point(const outing_t *outing)
{
    const tangent_plane_t plane = tangent_plane_at(outing->zero);
    return tangent_plane_point(&plane, outing->line.middle);
}

lap_t *outing_add_lap(outing_t *outing, lap_kind_t kind, double start_s, double end_s)
{
    const size_t count = outing->sample_count;
    const size_t first = numbers_below(outing->times_s, count, nextafter(start_s, INFINITY));
    const size_t end = numbers_below(outing->times_s, count, end_s);
    outing->laps =
        memory_grow(outing->laps, &outing->lap_capacity, outing->lap_count + 1, sizeof(lap_t));
    lap_t *lap = &outing->laps[outing->lap_count++];
    *lap = (lap_t){outing,
                   .kind = kind,
                   .start_s = start_s,
                   .end_s = end_s,
                   .time_ms = INT32_MAX,
                   .first_sample = first,
                   .sample_count = end > first ? end - first : 0};
    lap->time_ms = lap_stopwatch(lap, end_s);
    for (size_t i = 0; i < MAX_SECTORS; i++)
        lap->splits_ms[i] = NO_TIME;
    return lap;
}

const lap_t *outing_best_lap(const outing_t *outing, const course_t *course)
{
    const lap_t *best = NULL;
    for (size_t i = 0; i < outing->lap_count; i++) {
        const lap_t *lap = &outing->laps[i];
        if (lap->kind == LAP_WHOLE && (course == NULL || lap->course == course) &&
            (best == NULL || lap->time_ms < best->time_ms))
            best = lap;
    }
    return best;
}

/* As "1 to 4, 7". */
static name_list_t whole_lap_numbers(const outing_t *outing)
{
    name_list_t list = {0};
    const lap_t *laps = outing->laps;
    for (size_t first = 0, last = 0; first < outing->lap_count; first = ++last) {
        if (laps[first].kind != LAP_WHOLE)
            continue;
        while (last + 1 < outing->lap_count && laps[last + 1].kind == LAP_WHOLE &&
               laps[last + 1].number == laps[last].number + 1)
            last++;
        char run[32];
        const int size = snprintf(run, sizeof run, "%" PRId32, laps[first].number);
        if (last != first)
            snprintf(run + size, sizeof run - (size_t)size, " to %" PRId32, laps[last].number);
        text_list_add(&list, run);
    }
    return list;
}

const lap_t *outing_find_lap(const outing_t *outing, int32_t number, fault_t *fault)
{
    const lap_t *best = outing_best_lap(outing, NULL);
    for (size_t i = 0; i < outing->lap_count; i++) {
        if (outing->laps[i].kind == LAP_WHOLE && outing->laps[i].number == number)
            return &outing->laps[i];
    }
    if (number == BEST_LAP && best == NULL)
        fault_set(fault, VERDICT_ERROR, "%s: has no completed lap", outing->file);
    else if (number != BEST_LAP)
        fault_set(fault, VERDICT_ERROR, "%s: has no completed lap %" PRId32 "; it has %s",
                  outing->file, number, best != NULL ? whole_lap_numbers(outing).text : "none");
    return number == BEST_LAP ? best : NULL;
}

const lap_t *outing_lap_at(const outing_t *outing, double time_s)
{
    size_t begun = 0;
    for (size_t end = outing->lap_count; begun < end;) {
        const size_t middle = (begun + end) / 2;
        if (outing->laps[middle].start_s <= time_s)
            begun = middle + 1;
        else
            end = middle;
    }
    return begun > 0 && time_s <= outing->laps[begun - 1].end_s ? &outing->laps[begun - 1] : NULL;
}

static double clock_s(const outing_t *outing, double time_s)
{
    return time_s + (outing->traces[TRACE_PENALTY] != NULL
                         ? outing_value_at(outing, TRACE_PENALTY, time_s)
                         : 0);
}

millis_t lap_stopwatch(const lap_t *lap, double time_s)
{
    const double elapsed_ms =
        (clock_s(lap->outing, time_s) - clock_s(lap->outing, lap->start_s)) * 1000;
    return (millis_t)lround(fmin(fmax(elapsed_ms, 0), lap->time_ms));
}

double lap_travelled_m(const lap_t *lap)
{
    const outing_t *outing = lap->outing;
    const float *speeds = outing->traces[TRACE_SPEED];
    if (speeds == NULL)
        return 0;
    double travelled_m = 0;
    double time_s = lap->start_s;
    double speed = outing_value_at(outing, TRACE_SPEED, time_s);
    for (size_t i = lap->first_sample; i < lap->first_sample + lap->sample_count; i++) {
        travelled_m += (speed + speeds[i]) / 2 * (outing->times_s[i] - time_s);
        time_s = outing->times_s[i];
        speed = speeds[i];
    }
    return travelled_m + speed * (lap->end_s - time_s);
}

/* Point 0 is the lap's start, and the one after its samples is its end. */
typedef struct {
    double time_s, distance_m;
} lap_point_t;

static lap_point_t lap_point(const lap_t *lap, size_t index)
{
    if (index == 0)
        return (lap_point_t){lap->start_s, 0};
    if (index > lap->sample_count)
        return (lap_point_t){lap->end_s, lap->reached_m};
    return (lap_point_t){lap->outing->times_s[lap->first_sample + index - 1],
                         lap->distances_m[index - 1]};
}

double lap_arrival_s(const lap_t *lap, double distance_m)
{
    if (distance_m <= 0 || (distance_m >= lap->reached_m && lap->kind == LAP_WHOLE))
        return distance_m <= 0 ? lap->start_s : lap->end_s;
    distance_m = fmin(distance_m, lap->reached_m);
    size_t short_of = 0;
    for (size_t end = lap->sample_count; short_of < end;) {
        const size_t middle = (short_of + end) / 2;
        if (lap->distances_m[middle] < distance_m)
            short_of = middle + 1;
        else
            end = middle;
    }
    const lap_point_t before = lap_point(lap, short_of);
    const lap_point_t after = lap_point(lap, short_of + 1);
    const double step_m = after.distance_m - before.distance_m;
    return before.time_s +
           (step_m > 0 ? (after.time_s - before.time_s) * (distance_m - before.distance_m) / step_m
                       : 0);
}

millis_t lap_time_at(const lap_t *lap, double distance_m)
{
    return distance_m >= lap->reached_m && lap->kind == LAP_WHOLE
               ? lap->time_ms
               : lap_stopwatch(lap, lap_arrival_s(lap, distance_m));
}

double lap_distance_at(const lap_t *lap, double time_s)
{
    if (time_s <= lap->start_s || time_s >= lap->end_s)
        return time_s <= lap->start_s ? 0 : lap->reached_m;
    const size_t passed =
        numbers_below(lap->outing->times_s + lap->first_sample, lap->sample_count, time_s);
    const lap_point_t before = lap_point(lap, passed);
    const lap_point_t after = lap_point(lap, passed + 1);
    return before.distance_m + (after.distance_m - before.distance_m) * (time_s - before.time_s) /
                                   (after.time_s - before.time_s);
}

millis_t lap_sector_time(const lap_t *lap, size_t sector)
{
    const millis_t start = sector > 0 ? lap->splits_ms[sector - 1] : 0;
    const millis_t end = lap->splits_ms[sector];
    return start != NO_TIME && end >= start ? end - start : NO_TIME;
}
