#include "formats/replay/setup_codec.h"
#include "lib/laps/lap_report_html.h"

static json_t *json_kmh(speed_t speed)
{
    static const unit_t kmh = {UNIT_speed};
    return json_integer((speed * kmh.numerator + kmh.denominator / 2) / kmh.denominator);
}

static json_t *json_metres(length_t distance)
{
    return distance != NO_DISTANCE ? json_integer((distance + METRE / 2) / METRE) : json_null();
}

static json_t *json_side(const lap_comparison_t *comparison, size_t side)
{
    const ghost_t *ghost = comparison->ghosts[side];
    return json_pack("{s:o, s:o, s:o, s:i}", "file", json_text(ghost->file), "name",
                     json_text(ghost->name), "car", json_text(ghost->setup.entrants[0].model),
                     "time_ms", comparison->times[side]);
}

static void add_splits(json_t *splits, const lap_pair_t *pair)
{
    for (int32_t sector = 0; sector < SECTORS_PER_LAP; sector++) {
        const millis_t a = lap_pair_sector_time(pair, 0, sector);
        const millis_t b = lap_pair_sector_time(pair, 1, sector);
        if (a != NO_TIME && b != NO_TIME)
            json_array_append_new(splits, json_pack("{s:i, s:i, s:i, s:i, s:i}", "lap",
                                                    pair->laps[1] + 1, "sector", sector + 1, "a_ms",
                                                    a, "b_ms", b, "delta_ms", b - a));
    }
}

static json_t *json_section_side(const lap_section_t *section, size_t side)
{
    return json_pack("{s:o, s:o, s:i}", "brake_m", json_metres(section->braking_points[side]),
                     "lowest_kmh", json_kmh(section->lowest_speeds[side]), "time_ms",
                     section->times[side]);
}

static void add_corners(json_t *corners, const lap_pair_t *pair)
{
    for (lap_section_t section = {0}; lap_pair_next_section(pair, &section);) {
        const corner_t *corner = &section.corner;
        json_t *object = json_pack("{s:i, s:o, s:o, s:o, s:o, s:i, s:n, s:n, s:n, s:n, s:n}", "lap",
                                   pair->laps[1] + 1, "from_m", json_metres(section.from), "to_m",
                                   json_metres(section.to), "a", json_section_side(&section, 0),
                                   "b", json_section_side(&section, 1), "delta_ms",
                                   section.times[1] - section.times[0], "corner", "direction",
                                   "radius_m", "entry_m", "exit_m");
        if (corner->number != 0)
            json_object_update_new(
                object, json_pack("{s:i, s:s, s:i, s:o, s:o}", "corner", corner->number,
                                  "direction", corner->side < 0 ? "left" : "right", "radius_m",
                                  corner->radius_m, "entry_m", json_metres(corner->entry), "exit_m",
                                  json_metres(corner->exit)));
        json_array_append_new(corners, object);
    }
}

static json_t *json_lap_pair(const lap_pair_t *pair)
{
    const millis_t a = lap_pair_elapsed(pair, 0);
    const millis_t b = lap_pair_elapsed(pair, 1);
    return json_pack("{s:i, s:i, s:o, s:o, s:b, s:i, s:i, s:i}", "lap", pair->laps[1] + 1, "a_lap",
                     pair->laps[0] + 1, "stage",
                     json_track_name(pair->ghosts[1]->setup.track.stages[pair->stages[1]].name),
                     "distance_m", json_metres(pair->common_length), "whole",
                     pair->common_length == pair->length, "a_ms", a, "b_ms", b, "delta_ms", b - a);
}

json_t *lap_comparison_json(const lap_comparison_t *comparison)
{
    const setup_t *setup = &comparison->ghosts[1]->setup;
    json_t *laps = json_array();
    json_t *splits = json_array();
    json_t *corners = json_array();
    for (const lap_pair_t *pair = comparison->pairs;
         pair < comparison->pairs + comparison->pair_count; pair++) {
        json_array_append_new(laps, json_lap_pair(pair));
        add_splits(splits, pair);
        add_corners(corners, pair);
    }
    return json_pack("{s:i, s:b, s:o, s:s, s:o, s:o, s:o, s:o, s:o}", "delta_ms",
                     comparison->times[1] - comparison->times[0], "whole", comparison->is_whole,
                     "track", json_track_name(setup->track.header->name), "mode",
                     mode_names[setup->event.mode], "a", json_side(comparison, 0), "b",
                     json_side(comparison, 1), "laps", laps, "splits", splits, "corners", corners);
}
