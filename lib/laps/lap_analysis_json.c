#include "lib/laps/lap_analysis_json.h"

#include "formats/replay/setup_codec.h"

#include <math.h>

static json_t *json_rounded(double value)
{
    return isfinite(value) ? json_integer(llround(value)) : json_null();
}

static json_t *json_lap_millis(millis_t time_ms)
{
    return time_ms != NO_TIME ? json_integer(time_ms) : json_null();
}

static json_t *json_if_said(const char *text)
{
    return json_text(text[0] != '\0' ? text : NULL);
}

static size_t index_of_outing(const outing_set_t *set, const outing_t *outing)
{
    size_t i = 0;
    while (set->outings[i] != outing)
        i++;
    return i;
}

static json_t *json_course_index(const outing_set_t *set, const course_t *course)
{
    for (size_t i = 0; i < set->course_count; i++) {
        if (set->courses[i] == course)
            return json_integer((json_int_t)i);
    }
    return json_null();
}

static json_t *json_lap_name(const outing_set_t *set, const lap_t *lap)
{
    if (lap == NULL)
        return json_null();
    return json_pack("{s:I, s:i}", "file", (json_int_t)index_of_outing(set, lap->outing), "lap",
                     lap->number);
}

json_t *cornering_json(cornering_t cornering, millis_t time_ms)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o*}", "brake_m", json_rounded(cornering.brake_m),
                     "lowest_kmh", json_rounded(cornering.lowest_mps * 3.6), "throttle_m",
                     json_rounded(cornering.throttle_m), "time_ms", json_lap_millis(time_ms),
                     "stuck_throttle", cornering.has_stuck_throttle ? json_true() : NULL);
}

static json_t *json_section(course_section_t section)
{
    static const char *const directions[] = {"left", NULL, "right"};
    const corner_t *corner = section.corner;
    json_t *object = json_pack("{s:o, s:o, s:n, s:n, s:n, s:n, s:n}", "from_m",
                               json_rounded(section.from_m), "to_m", json_rounded(section.to_m),
                               "corner", "direction", "radius_m", "entry_m", "exit_m");
    if (corner != NULL)
        json_object_update_new(
            object,
            json_pack("{s:i, s:s?, s:o, s:o, s:o}", "corner", corner->number, "direction",
                      directions[corner->side + 1], "radius_m",
                      json_rounded(corner->radius_m > 0 ? corner->radius_m : NAN), "entry_m",
                      json_rounded(corner->entry_m), "exit_m", json_rounded(corner->exit_m)));
    return object;
}

static json_t *json_lap(const outing_set_t *set, const lap_t *lap)
{
    json_t *sectors = json_array();
    for (size_t i = 0; lap->course != NULL && i < lap->course->sector_count; i++)
        json_array_append_new(sectors, json_lap_millis(lap_sector_time(lap, i)));
    return json_pack("{s:i, s:s, s:o, s:i, s:o}", "lap", lap->number, "kind", lap_kind_name(lap),
                     "course", json_course_index(set, lap->course), "time_ms", lap->time_ms,
                     "sectors_ms", sectors);
}

static json_t *json_driver(const outing_t *outing)
{
    return json_pack("{s:o, s:o, s:o}", "file", json_text(outing->file), "name",
                     json_text(outing->name), "car", json_if_said(outing->origin.car));
}

static json_t *json_outing(const outing_set_t *set, const outing_t *outing)
{
    json_t *laps = json_array();
    for (size_t i = 0; i < outing->lap_count; i++)
        json_array_append_new(laps, json_lap(set, &outing->laps[i]));
    json_t *object = json_driver(outing);
    json_object_update_new(
        object,
        json_pack("{s:s?, s:s, s:s, s:o}", "laps_from", outing_lap_origin_name(outing),
                  "brake_from", outing->traces[TRACE_BRAKE] != NULL ? "pedal" : "speed",
                  "throttle_from", outing->traces[TRACE_THROTTLE] != NULL ? "pedal" : "speed",
                  "laps", laps));
    return object;
}

static json_t *json_section_summary(const outing_set_t *set, const section_summary_t *summary)
{
    const millis_t least_ms = lap_section_time(summary->quickest, summary->section);
    json_t *quickest = json_lap_name(set, summary->quickest);
    json_object_update_new(
        quickest, cornering_json(lap_cornering(summary->quickest, summary->section), least_ms));
    json_t *object = json_section(summary->section);
    json_object_update_new(
        object,
        json_pack("{s:i, s:o, s:o}", "mean_loss_ms", summary->mean_loss_ms, "quickest", quickest,
                  "mean", cornering_json(summary->mean, least_ms + summary->mean_loss_ms)));
    return object;
}

static json_t *json_course(const outing_set_t *set, const course_summary_t *summary)
{
    const course_t *course = summary->course;
    json_t *ends = json_array();
    json_t *best_sectors = json_array();
    json_t *corners = json_array();
    for (size_t i = 0; i < course->sector_count; i++) {
        json_array_append_new(ends, json_rounded(course->sector_ends_m[i]));
        json_array_append_new(best_sectors, json_lap_millis(summary->best_sectors_ms[i]));
    }
    for (size_t i = 0; i < summary->section_count; i++)
        json_array_append_new(corners, json_section_summary(set, &summary->sections[i]));
    for (size_t i = 0; summary->section_count == 0 && i < course_section_count(course); i++)
        json_array_append_new(corners, json_section(course_section(course, i)));
    return json_pack(
        "{s:o, s:o, s:I, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "name",
        json_if_said(course->name), "length_m", json_rounded(course->length_m), "counted_laps",
        (json_int_t)summary->counted_laps, "best", json_lap_name(set, summary->best), "best_ms",
        json_lap_millis(summary->best != NULL ? summary->best->time_ms : NO_TIME), "ideal_ms",
        json_lap_millis(summary->ideal_ms), "mean_ms", json_lap_millis(summary->mean_ms),
        "median_ms", json_lap_millis(summary->median_ms), "deviation_ms",
        json_lap_millis(summary->deviation_ms), "sector_ends_m", ends, "best_sectors_ms",
        best_sectors, "corners", corners);
}

static json_t *json_times(const lap_pair_t *pair, const millis_t times_ms[2])
{
    return json_pack("{s:i, s:i, s:i, s:i}", "lap", pair->laps[1]->number, "a_ms", times_ms[0],
                     "b_ms", times_ms[1], "delta_ms", times_ms[1] - times_ms[0]);
}

static json_t *json_lap_pair(const lap_pair_t *pair)
{
    json_t *object = json_times(pair, pair->times_ms);
    json_object_update_new(object, json_pack("{s:i, s:o, s:o, s:b}", "a_lap", pair->laps[0]->number,
                                             "stage", json_if_said(pair->laps[1]->course->name),
                                             "distance_m", json_rounded(pair->driven_m[1]), "whole",
                                             pair->is_whole));
    return object;
}

static void add_splits(json_t *splits, const lap_pair_t *pair)
{
    millis_t times_ms[2];
    for (size_t sector = 0; sector < MAX_SECTORS; sector++) {
        if (!lap_pair_split(pair, sector, times_ms))
            continue;
        json_t *object = json_times(pair, times_ms);
        json_object_set_new(object, "sector", json_integer((json_int_t)sector + 1));
        json_array_append_new(splits, object);
    }
}

static void add_corners(json_t *corners, const lap_pair_t *pair)
{
    for (size_t i = 0, count = lap_pair_section_count(pair); i < count; i++) {
        const pair_section_t both = lap_pair_section(pair, i);
        json_t *object = json_section(both.section);
        json_object_update_new(object,
                               json_pack("{s:i, s:o, s:o, s:i}", "lap", pair->laps[1]->number, "a",
                                         cornering_json(both.cornering[0], both.times_ms[0]), "b",
                                         cornering_json(both.cornering[1], both.times_ms[1]),
                                         "delta_ms", both.times_ms[1] - both.times_ms[0]));
        json_array_append_new(corners, object);
    }
}

static json_t *json_side(const lap_analysis_t *analysis, size_t side)
{
    const outing_t *outing = analysis->comparison.outings[side];
    json_t *object = json_driver(outing);
    json_object_update_new(object,
                           json_pack("{s:i, s:I}", "time_ms", analysis->comparison.times_ms[side],
                                     "index", (json_int_t)index_of_outing(&analysis->set, outing)));
    return object;
}

static json_t *json_comparison(const lap_analysis_t *analysis)
{
    const lap_comparison_t *comparison = &analysis->comparison;
    json_t *laps = json_array();
    json_t *splits = json_array();
    json_t *corners = json_array();
    for (size_t i = 0; i < comparison->pair_count; i++) {
        json_array_append_new(laps, json_lap_pair(&comparison->pairs[i]));
        add_splits(splits, &comparison->pairs[i]);
        add_corners(corners, &comparison->pairs[i]);
    }
    return json_pack("{s:i, s:b, s:o, s:o, s:o, s:o, s:o}", "delta_ms",
                     comparison->times_ms[1] - comparison->times_ms[0], "whole",
                     comparison->is_whole, "a", json_side(analysis, 0), "b", json_side(analysis, 1),
                     "laps", laps, "splits", splits, "corners", corners);
}

json_t *lap_analysis_json(const lap_analysis_t *analysis)
{
    const outing_set_t *set = &analysis->set;
    const course_summary_t *quickest = lap_analysis_quickest(analysis);
    const outing_t *subject = analysis->comparison.outings[1];
    const char *track = subject != NULL ? subject->origin.track : "";
    const ghost_t *ghost = subject != NULL ? subject->ghost : NULL;
    json_t *files = json_array();
    json_t *courses = json_array();
    for (size_t i = 0; i < set->count; i++) {
        json_array_append_new(files, json_outing(set, set->outings[i]));
        track = track[0] != '\0' ? track : set->outings[i]->origin.track;
    }
    for (size_t i = 0; i < set->course_count; i++)
        json_array_append_new(courses, json_course(set, &analysis->summaries[i]));
    json_t *object = subject != NULL
                         ? json_comparison(analysis)
                         : json_pack("{s:n, s:b, s:n, s:n, s:[], s:[], s:[]}", "delta_ms", "whole",
                                     false, "a", "b", "laps", "splits", "corners");
    json_object_update_new(
        object,
        json_pack("{s:o, s:s?, s:o, s:o, s:o, s:o}", "track", json_if_said(track), "mode",
                  ghost != NULL ? mode_names[ghost->setup.event.mode] : NULL, "best_ms",
                  json_lap_millis(quickest != NULL ? quickest->best->time_ms : NO_TIME), "ideal_ms",
                  json_lap_millis(quickest != NULL ? quickest->ideal_ms : NO_TIME), "files", files,
                  "courses", courses));
    return object;
}
