#include "lib/site/run_record.h"

#include "formats/io/memory.h"
#include "lib/laps/course_sections.h"
#include "lib/outing/outing_set.h"

#include <math.h>
#include <string.h>

enum {
    MAX_ANALYSED_TICKS = SECONDS(2 * 3600),
    TIMING_NUMBERS = sizeof(timing_t) / sizeof(int32_t)
};

typedef struct {
    int32_t count;
    ghost_t *ghosts[MAX_CARS];
    ghost_recorder_t *recorders[MAX_CARS];
    bool has_given_up;
} players_t;

static void record_players(void *context, const state_t *state)
{
    players_t *players = context;
    fault_t fault;
    fault.verdict = VERDICT_OK;
    for (int32_t car = 0; car < players->count && !players->has_given_up; car++)
        players->has_given_up = state->race.tick > MAX_ANALYSED_TICKS ||
                                !ghost_recorder_add(players->recorders[car], state, &fault);
}

static bool is_timed(const lap_t *lap)
{
    return lap->kind == LAP_WHOLE && lap->distances_m != NULL;
}

static json_t *time_corner(const outing_t *outing, const course_t *course, size_t index)
{
    const course_section_t section = course_section(course, index);
    json_int_t time_ms = 0;
    double speed_sum_mps = 0;
    double speed_count = 0;
    for (const lap_t *lap = outing->laps; lap < outing->laps + outing->lap_count; lap++) {
        if (lap->course != course || !is_timed(lap))
            continue;
        const double lowest_mps = lap_cornering(lap, section).lowest_mps;
        time_ms += lap_section_time(lap, section);
        speed_sum_mps += isnan(lowest_mps) ? 0 : lowest_mps;
        speed_count += !isnan(lowest_mps);
    }
    return json_pack("{s:i, s:I, s:I, s:I}", "side", (int)section.corner->side, "radius_m",
                     (json_int_t)llround(section.corner->radius_m), "time_ms", time_ms,
                     "lowest_kmh", (json_int_t)llround(3.6 * speed_sum_mps / fmax(speed_count, 1)));
}

static json_t *time_stage(const outing_t *outing, const course_t *course)
{
    json_t *corners = json_array();
    int laps = 0;
    for (size_t i = 0; i < outing->lap_count; i++)
        laps += outing->laps[i].course == course && is_timed(&outing->laps[i]);
    for (size_t i = 0; i < course->corner_count; i++)
        json_array_append_new(corners, time_corner(outing, course, i));
    return json_pack("{s:i, s:i, s:o}", "stage", (int)course->stage, "laps", laps, "corners",
                     corners);
}

static json_t *time_lap(const lap_t *lap)
{
    json_t *sectors = json_array();
    for (size_t i = 0; i < lap->course->sector_count; i++)
        json_array_append_new(sectors, json_integer(lap_sector_time(lap, i)));
    return json_pack("{s:i, s:i, s:o}", "stage", (int)lap->stage, "time_ms", (int)lap->time_ms,
                     "sectors_ms", sectors);
}

/* A race's sectors and corners lie where its track says, so a drive can be timed alone, and
 * compared with any other later. It takes the ghost over. */
static json_t *time_drive(ghost_t *ghost)
{
    outing_set_t set = {0};
    outing_set_of_ghost(&set, ghost);
    outing_set_measure(&set);
    const outing_t *outing = set.outings[0];
    json_t *laps = json_array();
    json_t *stages = json_array();
    for (size_t i = 0; i < outing->lap_count; i++) {
        if (is_timed(&outing->laps[i]))
            json_array_append_new(laps, time_lap(&outing->laps[i]));
    }
    for (size_t i = 0; i < set.course_count; i++)
        json_array_append_new(stages, time_stage(outing, set.courses[i]));
    outing_set_free(&set);
    return json_pack("{s:o, s:o}", "laps", laps, "stages", stages);
}

static json_t *pack_numbers(const int32_t numbers[], size_t count)
{
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(array, json_integer(numbers[i]));
    return array;
}

static void unpack_numbers(int32_t numbers[], size_t count, const json_t *array)
{
    for (size_t i = 0; i < count; i++)
        numbers[i] = (int32_t)json_integer_value(json_array_get(array, i));
}

static json_t *pack_car(const summary_t *summary, const audit_t *audit, int32_t car)
{
    int32_t timing[TIMING_NUMBERS];
    memcpy(timing, &summary->timings[car], sizeof timing);
    return json_pack("{s:o, s:o, s:I}", "state", pack_numbers(timing, TIMING_NUMBERS), "laps_ms",
                     pack_numbers(summary->laps[car].times, summary->laps[car].count), "drive_hash",
                     (json_int_t)audit->drive_hashes[car]);
}

json_t *run_record_make(replay_t *replay, fault_t *fault)
{
    const summary_t *summary = &replay->summary;
    players_t players = {.count = replay->setup.event.players};
    for (int32_t car = 0; car < players.count; car++) {
        players.ghosts[car] = memory_zeroed(1, sizeof(ghost_t));
        players.recorders[car] =
            ghost_recorder_start(players.ghosts[car], replay->name, &replay->setup, car);
    }
    const audit_t audit =
        audit_replay(replay, &(state_observer_t){record_players, &players}, fault);
    json_t *cars = json_array();
    for (int32_t car = 0; car < replay->setup.event.cars; car++)
        json_array_append_new(cars, pack_car(summary, &audit, car));
    for (int32_t car = 0; car < players.count; car++) {
        ghost_recorder_finish(players.recorders[car]);
        if (fault->verdict == VERDICT_OK && !players.has_given_up &&
            summary->timings[car].status == STATUS_FINISHED) {
            json_object_set_new(json_array_get(cars, (size_t)car), "timing",
                                time_drive(players.ghosts[car]));
        } else {
            ghost_free(players.ghosts[car]);
            memory_free(players.ghosts[car]);
        }
    }
    json_t *record = json_pack(
        "{s:I, s:I, s:I, s:i, s:I, s:o}", "ticks", (json_int_t)summary->ticks, "state_hash",
        (json_int_t)summary->state_hash, "rival_tick", (json_int_t)audit.rival_tick, "rival_car",
        (int)audit.rival_car, "physics_tick", (json_int_t)audit.physics_tick, "cars", cars);
    if (fault->verdict == VERDICT_OK)
        return record;
    json_decref(record);
    return NULL;
}

audit_t run_record_unpack(const json_t *record, summary_t *summary)
{
    audit_t audit = {json_number_at(record, "rival_tick"),
                     (int32_t)json_number_at(record, "rival_car"),
                     .physics_tick = json_number_at(record, "physics_tick")};
    *summary = (summary_t){json_number_at(record, "ticks"),
                           .state_hash = (uint64_t)json_number_at(record, "state_hash")};
    for (size_t index = 0; index < MAX_CARS; index++) {
        const json_t *car = json_array_get(json_object_get(record, "cars"), index);
        const json_t *laps = json_object_get(car, "laps_ms");
        const size_t count = json_array_size(laps);
        int32_t timing[TIMING_NUMBERS];
        unpack_numbers(timing, TIMING_NUMBERS, json_object_get(car, "state"));
        memcpy(&summary->timings[index], timing, sizeof timing);
        summary->timings[index].status =
            clamp32(summary->timings[index].status, 0, STATUS_COUNT - 1);
        summary->laps[index] = (lap_times_t){memory_zeroed(count, sizeof(millis_t)), count, count};
        unpack_numbers(summary->laps[index].times, count, laps);
        audit.drive_hashes[index] = (uint64_t)json_number_at(car, "drive_hash");
    }
    return audit;
}

const json_t *run_record_timing(const json_t *record, int32_t car)
{
    return json_object_get(json_array_get(json_object_get(record, "cars"), (size_t)car), "timing");
}
