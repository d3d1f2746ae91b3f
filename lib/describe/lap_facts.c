#include "lib/describe/lap_facts.h"

#include "formats/loggers/channel_roles.h"
#include "lib/laps/course_summary.h"

lap_facts_t lap_facts_of_outing(const outing_set_t *set)
{
    const lap_t *best = outing_best_lap(set->outings[0], NULL);
    lap_facts_t facts = {NO_TIME, NO_TIME, set->outings[0]->top_speed_mps};
    if (best != NULL) {
        course_summary_t summary = course_summary_make(set, best->course);
        facts.best_ms = best->time_ms;
        facts.ideal_ms = summary.ideal_ms;
        course_summary_free(&summary);
    }
    return facts;
}

static const char *channel_role_name(const channel_log_t *log, size_t channel)
{
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (log->roles[role].channel == (int32_t)channel)
            return channel_role_names[role];
    }
    return NULL;
}

static json_t *json_channels(const channel_log_t *log)
{
    json_t *channels = json_array();
    for (size_t i = 0; i < log->channel_count; i++) {
        const log_channel_t *channel = &log->channels[i];
        json_array_append_new(
            channels, json_pack("{s:o, s:o, s:o, s:s?}", "name", json_text(channel->name), "unit",
                                json_text(channel->unit), "rate_hz",
                                channel->rate_hz > 0 ? json_real(channel->rate_hz) : json_null(),
                                "role", channel_role_name(log, i)));
    }
    return channels;
}

static json_t *json_line(const outing_t *outing)
{
    if (!outing->is_on_earth || outing->line.half_width_m == 0)
        return json_null();
    const geo_point_t point = outing_line_point(outing);
    return json_pack("[f, f]", round(point.latitude_deg * 1e7) / 1e7,
                     round(point.longitude_deg * 1e7) / 1e7);
}

void outing_add_json(json_t *object, const outing_t *outing)
{
    json_t *times = json_array();
    json_t *numbers = json_array();
    json_int_t total_ms = 0;
    for (size_t i = 0; i < outing->lap_count; i++) {
        const lap_t *lap = &outing->laps[i];
        if (lap->kind != LAP_WHOLE)
            continue;
        json_array_append_new(times, json_integer(lap->time_ms));
        json_array_append_new(numbers, json_integer(lap->number));
        total_ms += lap->time_ms;
    }
    const double duration_s = outing_duration_s(outing);
    json_object_update_new(
        object,
        json_pack("{s:o, s:o, s:s?, s:o, s:I, s:I, s:o}", "laps_ms", times, "lap_numbers", numbers,
                  "laps_from", outing_lap_origin_name(outing), "line", json_line(outing),
                  "duration_ms", (json_int_t)llround(duration_s * 1000), "garbled",
                  (json_int_t)outing->log->garbled_count, "channels", json_channels(outing->log)));
    if (outing->is_race && outing->has_finished)
        json_object_update_new(object,
                               json_pack("{s:s, s:I}", "result", "finished", "time_ms", total_ms));
}
