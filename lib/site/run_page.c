/* An entry's page: its figures, and where it gained and lost against the winner. It does not give
 * the entry's place, so that a new entry rewrites no other's page unless it wins. */
#include "formats/replay/summary_json.h"
#include "lib/site/entry_values.h"
#include "lib/site/run_record.h"

#include <stdlib.h>

/* So that a few thousandths do not look like a great deal. */
enum { LEAST_FULL_BAR_MS = 100 };

static const char *trend_of(int64_t gap_ms)
{
    if (gap_ms == 0)
        return "level";
    return gap_ms > 0 ? "loss" : "gain";
}

/* A time beside the rival's, if there is one. */
static json_t *compare_times(int64_t own_ms, const json_t *rival_ms)
{
    const bool is_compared =
        json_is_integer(rival_ms) && json_integer_value(rival_ms) >= 0 && own_ms >= 0;
    const int64_t gap_ms = is_compared ? own_ms - json_integer_value(rival_ms) : 0;
    return json_pack("{s:o, s:o, s:I, s:s}", "time",
                     own_ms >= 0 ? site_time_value(own_ms) : json_false(), "gap",
                     is_compared ? site_gap_value(gap_ms) : json_false(), "gap_ms",
                     (json_int_t)gap_ms, "trend", trend_of(gap_ms));
}

static json_t *stage_name(const site_round_t *round, const json_t *owner)
{
    const track_t *track = &round->setup->track;
    const int64_t stage = json_number_at(owner, "stage");
    return round->setup->event.mode != MODE_TRIAL && stage >= 0 &&
                   stage < track->header->stage_count
               ? json_track_name(track->stages[stage].name)
               : json_false();
}

/* Past a fork that the two took differently, only whole laps compare. */
static json_t *compare_laps(const site_round_t *round, const json_t *own, const json_t *rival)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(own); i++) {
        const json_t *lap = json_array_get(own, i);
        const json_t *other = json_array_get(rival, i);
        const bool shares_stage = json_number_at(lap, "stage") == json_number_at(other, "stage");
        const json_t *times = json_object_get(lap, "sectors_ms");
        const json_t *other_times = shares_stage ? json_object_get(other, "sectors_ms") : NULL;
        json_t *sectors = json_array();
        for (size_t sector = 0; sector < SECTORS_PER_LAP; sector++) {
            const json_t *time = json_array_get(times, sector);
            json_array_append_new(sectors,
                                  compare_times(time != NULL ? json_integer_value(time) : -1,
                                                json_array_get(other_times, sector)));
        }
        json_t *row =
            compare_times(json_number_at(lap, "time_ms"), json_object_get(other, "time_ms"));
        json_object_update_new(row, json_pack("{s:I, s:o, s:o}", "number", (json_int_t)i + 1,
                                              "stage", stage_name(round, lap), "sectors", sectors));
        json_array_append_new(rows, row);
    }
    return rows;
}

static const json_t *find_same_stage(const json_t *stages, const json_t *stage)
{
    for (size_t i = 0; i < json_array_size(stages); i++) {
        const json_t *other = json_array_get(stages, i);
        if (json_number_at(other, "stage") == json_number_at(stage, "stage") &&
            json_number_at(other, "laps") == json_number_at(stage, "laps"))
            return other;
    }
    return NULL;
}

static void scale_bars(const json_t *rows)
{
    int64_t full_ms = LEAST_FULL_BAR_MS;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const int64_t size_ms = llabs(json_number_at(json_array_get(rows, i), "gap_ms"));
        full_ms = size_ms > full_ms ? size_ms : full_ms;
    }
    for (size_t i = 0; i < json_array_size(rows); i++) {
        json_t *row = json_array_get(rows, i);
        json_object_set_new(row, "percent",
                            json_integer(llabs(json_number_at(row, "gap_ms")) * 100 / full_ms));
    }
}

static json_t *compare_corners(const site_round_t *round, const json_t *own, const json_t *rival)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < json_array_size(own); i++) {
        const json_t *stage = json_array_get(own, i);
        const json_t *corners = json_object_get(stage, "corners");
        const json_t *others = json_object_get(find_same_stage(rival, stage), "corners");
        for (size_t k = 0; k < json_array_size(corners) && k < json_array_size(others); k++) {
            const json_t *corner = json_array_get(corners, k);
            const json_t *other = json_array_get(others, k);
            json_t *row =
                compare_times(json_number_at(corner, "time_ms"), json_object_get(other, "time_ms"));
            const json_member_t members[] = {
                {"number", json_integer((json_int_t)k + 1)},
                {"stage", stage_name(round, stage)},
                {"side", json_string(json_number_at(corner, "side") < 0 ? "left" : "right")},
                {"radius_m", json_integer(json_number_at(corner, "radius_m"))},
                {"lowest_kmh", json_integer(json_number_at(corner, "lowest_kmh"))},
                {"rival_kmh", json_integer(json_number_at(other, "lowest_kmh"))},
            };
            json_add_members(row, members, COUNT_OF(members));
            json_array_append_new(rows, row);
        }
    }
    scale_bars(rows);
    return rows;
}

static const json_t *timing_of(const site_t *site, const leaderboard_entry_t *entry,
                               const char *key)
{
    return entry != NULL
               ? json_object_get(
                     run_record_timing(site->files[entry->file_index].record, entry->car), key)
               : NULL;
}

static json_t *rival_values(const site_t *site, const site_round_t *round,
                            const leaderboard_entry_t *entry, const leaderboard_entry_t *rival)
{
    const int64_t gap_ms = entry->time - rival->time;
    return json_pack("{s:o, s:s, s:o, s:o, s:s}", "rival_name",
                     json_text(site_entry_name(site, rival)), "rival_role",
                     rival == round->entries ? "the winner" : "the next driver", "rival_time",
                     site_time_value(rival->time), "rival_gap", site_gap_value(gap_ms), "trend",
                     trend_of(gap_ms));
}

void site_put_run(const site_t *site, const site_round_t *round, const leaderboard_entry_t *entry)
{
    const leaderboard_entry_t *rival = site_entry_rival(round, entry);
    json_t *values = site_entry_values(site, round, entry);
    json_t *laps =
        compare_laps(round, timing_of(site, entry, "laps"), timing_of(site, rival, "laps"));
    json_t *corners =
        compare_corners(round, timing_of(site, entry, "stages"), timing_of(site, rival, "stages"));
    const json_member_t members[] = {
        {"round_name", json_text(round->name)},
        {"round_page", json_string(round->page.text)},
        {"banner", json_string(round->banner.text)},
        {"map", json_string(round->map.text)},
        {"is_trial", json_boolean(round->setup->event.mode == MODE_TRIAL)},
        {"lap_word", json_string(round->setup->event.mode == MODE_TRIAL ? "Lap" : "Stage")},
        {"is_winner", json_boolean(entry->time == round->entries->time)},
        {"rival", rival != NULL ? rival_values(site, round, entry, rival) : json_false()},
        {"has_laps", json_boolean(json_array_size(laps) != 0)},
        {"laps", laps},
        {"has_corners", json_boolean(json_array_size(corners) != 0)},
        {"corners", corners},
    };
    json_add_members(values, members, COUNT_OF(members));
    site_put_run_playback(site, round, entry, rival);
    site_put_page(site, site_path("%s.html", site_entry_stem(site, entry).text).text, "run.html",
                  values);
}
