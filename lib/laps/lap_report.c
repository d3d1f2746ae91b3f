/* The page is fixed. All that it shows comes from the JSON that is put into it: that of the
 * analysis, with the keys that page/data.js describes added to its files and laps. */
#include "lib/laps/lap_report.h"

#include "formats/io/memory.h"
#include "lib/laps/channel_sampling.h"
#include "lib/laps/lap_analysis_json.h"
#include "lib/laps/packed_series.h"
#include "lib/laps/report_plan.h"

#include <math.h>
#include <string.h>

#define DATA_MARK "\"DATA\""

/* As the page names them, in its units, to this power of ten. */
static const struct {
    const char *key;
    double scale;
    trace_kind_t kind;
    int power;
} shown_traces[] = {
    {"x", 1, TRACE_X, -2},
    {"z", 1, TRACE_Z, -2},
    {"speed", 3.6, TRACE_SPEED, -1},
    {"throttle", 100, TRACE_THROTTLE, 0},
    {"brake", 100, TRACE_BRAKE, 0},
    {"steer", 100, TRACE_STEER, -1},
    {"gear", 1, TRACE_GEAR, 0},
    {"rpm", 1, TRACE_RPM, 0},
    {"lateral", 1 / 9.80665, TRACE_LATERAL_ACCEL, -2},
    {"height", 1, TRACE_Y, -1},
};

/* Within the lap's own samples, since positions and channels can jump at the line. */
static void find_arrivals(double times_s[], const planned_lap_t *plan, report_part_t part)
{
    const lap_t *lap = plan->lap;
    const double *own_s = lap->outing->times_s + lap->first_sample;
    for (size_t i = 0; i < plan->points[part]; i++) {
        times_s[i] = lap_arrival_s(lap, planned_distance_m(plan, part, i));
        if (lap->sample_count > 0)
            times_s[i] = fmin(fmax(times_s[i], own_s[0]), own_s[lap->sample_count - 1]);
    }
}

static json_t *json_traces(const planned_lap_t *plan)
{
    const outing_t *outing = plan->lap->outing;
    const size_t count = plan->points[REPORT_TRACES];
    double *times_s = memory_zeroed(count, sizeof *times_s);
    double *values = memory_zeroed(count, sizeof *values);
    find_arrivals(times_s, plan, REPORT_TRACES);
    for (size_t i = 0; i < count; i++)
        values[i] = lap_time_at(plan->lap, planned_distance_m(plan, REPORT_TRACES, i));
    json_t *object = json_pack("{s:o}", "time", series_pack(values, count, 0));
    for (size_t trace = 0; trace < COUNT_OF(shown_traces); trace++) {
        if (outing->traces[shown_traces[trace].kind] == NULL)
            continue;
        for (size_t i = 0; i < count; i++)
            values[i] = outing_value_at(outing, shown_traces[trace].kind, times_s[i]) *
                        shown_traces[trace].scale;
        json_object_set_new(object, shown_traces[trace].key,
                            series_pack(values, count, shown_traces[trace].power));
    }
    memory_free(times_s);
    memory_free(values);
    return object;
}

static json_t *json_sections(const lap_t *lap)
{
    json_t *sections = json_array();
    for (size_t i = 0; i < course_section_count(lap->course); i++) {
        const course_section_t section = course_section(lap->course, i);
        if (section.to_m <= lap->reached_m || lap == lap->course->reference)
            json_array_append_new(sections, cornering_json(lap_cornering(lap, section),
                                                           lap_section_time(lap, section)));
    }
    return sections;
}

static void add_to_lap(json_t *object, const planned_lap_t *plan)
{
    const size_t *points = plan->points;
    json_object_update_new(
        object,
        json_pack("{s:I, s:b, s:b}", "pick", (json_int_t)plan->pick, "has_thin_traces",
                  points[REPORT_TRACES] < plan->full_points, "has_thin_channels",
                  plan->lap->outing->log != NULL && points[REPORT_CHANNELS] < plan->full_points));
    if (points[REPORT_TRACES] > 0)
        json_object_update_new(object, json_pack("{s:f, s:o, s:o}", "reached_m",
                                                 plan->lap->reached_m, "traces", json_traces(plan),
                                                 "sections", json_sections(plan->lap)));
}

/* `values` has `stride` of each channel. */
static json_t *json_channels(const double values[], size_t count, size_t channels, size_t stride)
{
    json_t *array = json_array();
    for (const double *row = values; row < values + channels * stride; row += stride)
        json_array_append_new(array, series_pack(row, count, series_fitting_power(row, count)));
    return array;
}

static void add_channels(json_t *file, const outing_t *outing, const planned_lap_t plans[])
{
    channel_log_t *log = outing->log;
    for (size_t i = 0; i < log->channel_count; i++)
        json_array_append_new(json_object_get(file, "channels"),
                              json_pack("{s:o, s:o}", "name", json_text(log->channels[i].name),
                                        "unit", json_text(log->channels[i].unit)));
    size_t total = 0;
    for (size_t i = 0; i < outing->lap_count; i++)
        total += plans[i].points[REPORT_CHANNELS];
    double *times_s = memory_zeroed(total + 1, sizeof *times_s);
    for (size_t i = 0, first = 0; i < outing->lap_count;
         first += plans[i++].points[REPORT_CHANNELS])
        find_arrivals(times_s + first, &plans[i], REPORT_CHANNELS);
    double *values = channel_log_sample(log, times_s, total);
    for (size_t i = 0, first = 0; i < outing->lap_count; i++) {
        const size_t count = plans[i].points[REPORT_CHANNELS];
        if (count > 0)
            json_object_set_new(json_array_get(json_object_get(file, "laps"), i), "channels",
                                json_channels(values + first, count, log->channel_count, total));
        first += count;
    }
    memory_free(values);
    memory_free(times_s);
}

static json_t *json_report(const lap_analysis_t *analysis)
{
    json_t *data = lap_analysis_json(analysis);
    json_object_del(data, "splits");
    json_object_del(data, "corners");
    json_object_set_new(data, "is_of_races", json_boolean(analysis->comparison.is_of_races));
    planned_lap_t *plans = report_plan(analysis, REPORT_BUDGET);
    const planned_lap_t *next = plans;
    for (size_t i = 0; i < analysis->set.count; i++) {
        const outing_t *outing = analysis->set.outings[i];
        json_t *file = json_array_get(json_object_get(data, "files"), i);
        json_object_update_new(
            file,
            json_pack("{s:s?, s:[]}", "laps_from",
                      outing->lap_origin != LAPS_NOT_FOUND ? outing_lap_origin_text(outing) : NULL,
                      "channels"));
        for (size_t j = 0; j < outing->lap_count; j++)
            add_to_lap(json_array_get(json_object_get(file, "laps"), j), &next[j]);
        if (outing->log != NULL)
            add_channels(file, outing, next);
        next += outing->lap_count;
    }
    memory_free(plans);
    return data;
}

void lap_report_write(FILE *file, const lap_analysis_t *analysis)
{
    json_t *data = json_report(analysis);
    char *text = memory_require(json_dumps(data, JSON_COMPACT | JSON_ENSURE_ASCII));
    json_decref(data);
    const char *mark = strstr(report_page, DATA_MARK);
    fwrite(report_page, 1, (size_t)(mark - report_page), file);
    /* These can only be in strings, where they must not end the script or begin a tag. */
    for (const char *next = text; *next != '\0';) {
        const size_t plain = strcspn(next, "<>&");
        fwrite(next, 1, plain, file);
        next += plain;
        if (*next != '\0')
            fprintf(file, "\\u%04x", (unsigned)*next++);
    }
    fputs(mark + strlen(DATA_MARK), file);
    memory_free(text);
}
