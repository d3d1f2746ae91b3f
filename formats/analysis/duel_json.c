#include "formats/analysis/report.h"

#include "formats/replay/setup_codec.h"

static json_t *json_kmh(speed_t speed)
{
    static const unit_t kmh = {UNIT_speed};
    return json_integer((speed * kmh.numerator + kmh.denominator / 2) / kmh.denominator);
}

static json_t *json_metres(length_t distance)
{
    return distance != NO_DISTANCE ? json_integer((distance + METRE / 2) / METRE) : json_null();
}

static json_t *json_side(const duel_t *duel, size_t side)
{
    const ghost_t *ghost = duel->ghosts[side];
    return json_pack("{s:o, s:o, s:o, s:i}", "file", json_text(ghost->file), "name",
                     json_text(ghost->name), "car", json_text(ghost->setup.entrants[0].model),
                     "time_ms", duel->times[side]);
}

static void add_splits(json_t *splits, const duel_t *duel, const round_t *round)
{
    for (int32_t sector = 0; sector < SECTORS_PER_LAP; sector++) {
        const millis_t a = duel_sector_time(duel, round, 0, sector);
        const millis_t b = duel_sector_time(duel, round, 1, sector);
        if (a != NO_TIME && b != NO_TIME)
            json_array_append_new(splits, json_pack("{s:i, s:i, s:i, s:i, s:i}", "lap",
                                                    round->laps[1] + 1, "sector", sector + 1,
                                                    "a_ms", a, "b_ms", b, "delta_ms", b - a));
    }
}

static json_t *json_effort(const stretch_t *stretch, size_t side)
{
    return json_pack("{s:o, s:o, s:i}", "brake_m", json_metres(stretch->braking_points[side]),
                     "lowest_kmh", json_kmh(stretch->lowest_speeds[side]), "time_ms",
                     stretch->times[side]);
}

static void add_corners(json_t *corners, const duel_t *duel, const round_t *round)
{
    for (stretch_t stretch = {0}; duel_next_stretch(duel, round, &stretch);) {
        const corner_t *corner = &stretch.corner;
        json_t *object =
            json_pack("{s:i, s:o, s:o, s:o, s:o, s:i, s:n, s:n, s:n, s:n, s:n}", "lap",
                      round->laps[1] + 1, "from_m", json_metres(stretch.from), "to_m",
                      json_metres(stretch.to), "a", json_effort(&stretch, 0), "b",
                      json_effort(&stretch, 1), "delta_ms", stretch.times[1] - stretch.times[0],
                      "corner", "direction", "radius_m", "entry_m", "exit_m");
        if (corner->number != 0)
            json_object_update_new(
                object, json_pack("{s:i, s:s, s:i, s:o, s:o}", "corner", corner->number,
                                  "direction", corner->side < 0 ? "left" : "right", "radius_m",
                                  corner->radius_m, "entry_m", json_metres(corner->entry), "exit_m",
                                  json_metres(corner->exit)));
        json_array_append_new(corners, object);
    }
}

static json_t *json_round(const duel_t *duel, const round_t *round)
{
    const millis_t a = duel_time(duel, round, 0, round->reach) - round->spent[0];
    const millis_t b = duel_time(duel, round, 1, round->reach) - round->spent[1];
    return json_pack("{s:i, s:i, s:o, s:o, s:b, s:i, s:i, s:i}", "lap", round->laps[1] + 1, "a_lap",
                     round->laps[0] + 1, "stage",
                     json_track_name(duel->ghosts[1]->setup.track.stages[round->stages[1]].name),
                     "distance_m", json_metres(round->reach), "whole",
                     round->reach == round->length, "a_ms", a, "b_ms", b, "delta_ms", b - a);
}

json_t *duel_json(const duel_t *duel)
{
    const setup_t *setup = &duel->ghosts[1]->setup;
    json_t *laps = json_array();
    json_t *splits = json_array();
    json_t *corners = json_array();
    for (const round_t *round = duel->rounds; round < duel->rounds + duel->round_count; round++) {
        json_array_append_new(laps, json_round(duel, round));
        add_splits(splits, duel, round);
        add_corners(corners, duel, round);
    }
    return json_pack("{s:i, s:b, s:o, s:s, s:o, s:o, s:o, s:o, s:o}", "delta_ms",
                     duel->times[1] - duel->times[0], "whole", duel->is_whole, "track",
                     json_track_name(setup->track.header->name), "mode",
                     mode_names[setup->event.mode], "a", json_side(duel, 0), "b",
                     json_side(duel, 1), "laps", laps, "splits", splits, "corners", corners);
}
