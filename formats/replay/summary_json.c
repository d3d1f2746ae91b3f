#include "formats/replay/summary_json.h"

#include "engine/state/timing.h"
#include "formats/replay/setup_codec.h"

#include <inttypes.h>

json_t *json_tick(int64_t tick)
{
    return tick != NO_TICK ? json_integer(tick) : json_null();
}

json_t *json_verdict(const char *path, const fault_t *fault)
{
    json_t *object =
        json_pack("{s:o, s:s}", "file", json_text(path), "status", verdict_name(fault->verdict));
    if (fault->verdict != VERDICT_OK)
        json_object_set_new(object, "message", json_text(fault->text));
    return object;
}

void json_add_members(json_t *object, const json_member_t members[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        json_object_set_new(object, members[i].key, members[i].value);
}

static json_t *json_time(const timing_t *timing)
{
    return timing->status == STATUS_FINISHED ? json_integer(timing_result(timing)) : json_null();
}

static json_t *json_cars(const setup_t *setup, const summary_t *summary)
{
    json_t *cars = json_array();
    for (int32_t car = 0; car < setup->event.cars; car++) {
        const entrant_t *entrant = &setup->entrants[car];
        const int32_t place = summary_place(summary, car);
        json_array_append_new(
            cars, json_pack("{s:o, s:s?, s:o, s:s, s:o, s:o}", "name", json_text(entrant->driver),
                            "driver", driver_kind_names[entrant->driver_kind], "car",
                            json_text(entrant->model), "result", summary_result(summary, car),
                            "time_ms", json_time(&summary->timings[car]), "place",
                            place != 0 ? json_integer(place) : json_null()));
    }
    return cars;
}

void json_add_race(json_t *object, const setup_t *setup, const summary_t *summary, int32_t car)
{
    const event_t *event = &setup->event;
    const timing_t *timing = &summary->timings[car];
    json_t *laps = json_array();
    for (size_t i = 0; i < summary->laps[car].count; i++)
        json_array_append_new(laps, json_integer(summary->laps[car].times[i]));
    const json_member_t members[] = {
        {"ticks", json_integer(summary->ticks)},
        {"track", json_track_name(setup->track.header->name)},
        {"mode", json_string(mode_names[event->mode])},
        {"stage", json_track_name(setup->track.stages[event->stage].name)},
        {"stage_number", json_integer(event->stage + 1)},
        {"laps", event->mode == MODE_TRIAL ? json_integer(event->laps) : json_null()},
        {"difficulty", json_string(difficulty_names[event->difficulty])},
        {"car", json_text(setup->entrants[car].model)},
        {"players", json_integer(event->players)},
        {"rivals", json_integer(event->cars - event->players)},
        {"traffic", json_integer(event->traffic_most)},
        {"seed", json_integer((uint32_t)event->seed)},
        {"name", json_text(setup->entrants[car].driver)},
        {"driver", json_text(driver_kind_names[setup->entrants[car].driver_kind])},
        {"car_number", json_integer(car)},
        {"result", json_string(summary_result(summary, car))},
        {"time_ms", json_time(timing)},
        {"laps_ms", laps},
        {"penalty_ms", json_integer(timing->penalty)},
        {"resets", json_integer(timing->resets)},
        {"assisted", json_boolean(setup_is_assisted(setup))},
        {"resumed_at", setup->resumed_tick != 0 ? json_integer(setup->resumed_tick) : json_null()},
        {"score", json_integer(timing->score)},
        {"setup_hash", json_sprintf("%016" PRIx64, setup_hash(setup))},
        {"state_hash", json_sprintf("%016" PRIx64, summary->state_hash)},
        {"cars", json_cars(setup, summary)},
    };
    const lap_facts_t facts = lap_facts_of_tally(&summary->tallies[car]);
    json_add_members(object, members, COUNT_OF(members));
    lap_facts_add_json(object, &facts);
}
