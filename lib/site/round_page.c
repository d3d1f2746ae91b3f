/* A round's page: its map, its rules and its leaderboard. */
#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "formats/replay/summary_json.h"
#include "lib/site/entry_values.h"

#include <inttypes.h>

static json_t *leaderboard_rows(const site_t *site, const site_round_t *round)
{
    json_t *rows = json_array();
    json_t **row_of_driver = memory_zeroed(site->board->driver_count, sizeof(json_t *));
    for (const leaderboard_entry_t *entry = round->entries; entry < round->entries + round->count;
         entry++) {
        json_t *values = site_entry_values(site, round, entry);
        if (entry->is_best) {
            json_object_update_new(values, json_pack("{s:I, s:b, s:i, s:[], s:i}", "place",
                                                     (json_int_t)entry->driver_rank, "is_on_podium",
                                                     entry->driver_rank <= PODIUM_PLACES, "points",
                                                     (int)entry->points, "other_runs",
                                                     "other_run_count", 0));
            json_array_append_new(rows, values);
            row_of_driver[entry->driver] = values;
        } else {
            json_t *row = row_of_driver[entry->driver];
            json_t *others = json_object_get(row, "other_runs");
            json_array_append_new(others, values);
            json_object_set_new(row, "other_run_count",
                                json_integer((json_int_t)json_array_size(others)));
            json_object_set_new(row, "has_several", json_boolean(json_array_size(others) > 1));
        }
    }
    memory_free(row_of_driver);
    return rows;
}

static json_t *car_values(const site_t *site, const site_round_t *round)
{
    const entrant_t *cars[CONTEST_MAX_CARS + 1];
    const size_t count = site_round_cars(site, round, cars);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{s:o, s:I, s:b}", "car", json_text(cars[i]->model),
                                              "car_number", (json_int_t)i + 1, "is_later", i > 0));
    return list;
}

static json_t *describe_race(const setup_t *setup)
{
    const event_t *event = &setup->event;
    if (event->mode != MODE_TRIAL)
        return json_string(event->mode == MODE_ARCADE ? "Arcade, against the clock"
                                                      : "Continuous, every stage in turn");
    const int64_t tenths_km = (race_lap_length(setup, event->stage) / METRE + 50) / 100;
    return json_sprintf("Time trial, %" PRId32 " lap%s of %" PRId64 ".%" PRId64 " km", event->laps,
                        event->laps != 1 ? "s" : "", tenths_km / 10, tenths_km % 10);
}

static void add_rules(json_t *values, const site_t *site, const site_round_t *round)
{
    const setup_t *setup = round->setup;
    const event_t *event = &setup->event;
    const track_t *track = &setup->track;
    json_t *cars = car_values(site, round);
    const json_member_t members[] = {
        {"track", json_track_name(track->header->name)},
        {"stage", track->header->stage_count > 1 ? json_track_name(track->stages[event->stage].name)
                                                 : json_false()},
        {"is_trial", json_boolean(event->mode == MODE_TRIAL)},
        {"is_stunt", json_boolean(setup_is_stunt(setup))},
        {"has_several_cars", json_boolean(json_array_size(cars) > 1)},
        {"cars", cars},
        {"difficulty", json_string(difficulty_names[event->difficulty])},
        {"players", json_integer(event->players > 1 ? event->players : 0)},
        {"rivals", json_integer(event->cars - event->players)},
        {"traffic", json_integer(event->traffic_most)},
        {"has_company", json_boolean(event->traffic_most != 0 || event->cars != event->players)},
        {"seed", json_integer((uint32_t)event->seed)},
        {"only_live", json_boolean(site->contest->admits_only_live)},
    };
    json_add_members(values, members, COUNT_OF(members));
}

json_t *site_put_round(const site_t *site, const site_round_t *round)
{
    const leaderboard_t *board = site->board;
    const bool is_front = board->round_count == 1;
    json_t *rows = leaderboard_rows(site, round);
    json_t *card = json_object();
    const json_member_t card_members[] = {
        {"round_name", json_text(round->name)},
        {"round_number", json_integer((json_int_t)round->index + 1)},
        {"round_page", json_string(round->page.text)},
        {"banner", json_string(round->banner.text)},
        {"race", describe_race(round->setup)},
        {"driver_count", json_integer((json_int_t)json_array_size(rows))},
        {"has_several_drivers", json_boolean(json_array_size(rows) > 1)},
        {"leader",
         round->count != 0 ? site_entry_values(site, round, round->entries) : json_false()},
    };
    json_add_members(card, card_members, COUNT_OF(card_members));
    json_t *values = json_copy(card);
    const json_member_t members[] = {
        {"title", json_text(site->settings.title)},
        {"is_front", json_boolean(is_front)},
        {"round_count", json_integer((json_int_t)board->round_count)},
        {"round_stem", json_sprintf("rounds/%016" PRIx64, round->hash)},
        {"map", json_string(round->map.text)},
        {"rows", rows},
        {"run_count", json_integer((json_int_t)round->count)},
        {"has_several_runs", json_boolean(round->count > 1)},
        {"has_points", json_boolean(championship_is_wanted(board, site->contest))},
        {"set_aside_count",
         json_integer(is_front ? (json_int_t)(board->count - board->ranked_count) : 0)},
        {"set_aside", is_front ? site_set_aside_values(site) : json_array()},
    };
    json_add_members(values, members, COUNT_OF(members));
    add_rules(values, site, round);
    site_put_page(site, round->page.text, "round.html", values);
    return card;
}
