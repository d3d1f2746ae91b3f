#include "lib/editor/ai_lap.h"

#include "engine/race/geometry.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "formats/track_loader/track_file.h"

enum {
    PATIENCE_TICKS = SECONDS(60), /* without getting any further: time for a few tries at a stunt */
    LINE_TICKS = 8,
    FLAT_OUT = KMH(240),
    LEAST_PROGRESS = 8 * METRE,
};

static ai_place_t find_place(ai_lap_t *lap)
{
    const setup_t *setup = &lap->setup;
    const car_pose_t pose = race_car_pose(&lap->cursor, setup, &lap->state, 0);
    const speed_t speed = simulation_of(setup->event.simulation)->motion(&lap->state, 0).speed;
    return (ai_place_t){{(double)pose.position[0] / METRE + lap->offset.x,
                         (double)pose.position[2] / METRE + lap->offset.z},
                        setup->event.stage,
                        race_lap_distance(&lap->state, setup, 0),
                        min32(fixed_share(speed, FLAT_OUT), ONE)};
}

static void start_stage(ai_lap_t *lap)
{
    race_start(&lap->state, &lap->setup);
    ai_start(&lap->ai, AI_PLANNER, &lap->setup, 0);
    lap->cursor = (track_cursor_t){0};
    lap->place = lap->furthest = find_place(lap);
    lap->furthest_tick = 0;
}

ai_lap_t *ai_lap_start(const setup_t *setup, plan_point_t offset)
{
    ai_lap_t *lap = memory_zeroed(1, sizeof *lap);
    lap->setup = *setup;
    lap->offset = offset;
    lap->stages_left = setup->track.header->stage_count;
    lap->is_running = true;
    start_stage(lap);
    return lap;
}

void ai_lap_free(ai_lap_t *lap)
{
    if (lap == NULL)
        return;
    track_free(&lap->setup.track);
    bytes_free(&lap->line);
    bytes_free(&lap->mishaps);
    memory_free(lap);
}

static void add_mishap(ai_lap_t *lap, mishap_kind_t kind, ai_place_t place)
{
    bytes_add(&lap->mishaps, &(mishap_t){kind, place}, sizeof(mishap_t));
}

static bool has_crashed(const ai_lap_t *lap)
{
    return lap->setup.event.simulation == SIMULATION_STUNT
               ? stunt_has_crashed(&lap->state.stunt.cars[0])
               : lap->state.road.cars[0].handling.incident != INCIDENT_NONE;
}

/* The reset that follows a crash is no news. */
static void step(ai_lap_t *lap)
{
    const timing_t before = lap->state.cars[0].timing;
    const timing_t *timing = &lap->state.cars[0].timing;
    const bool had_crashed = has_crashed(lap);
    const input_t inputs[MAX_CARS] = {ai_drive(&lap->ai, &lap->setup, &lap->state)};
    race_step(&lap->state, &lap->setup, inputs);
    const bool has_sunk = lap->setup.event.simulation == SIMULATION_STUNT &&
                          lap->state.stunt.cars[0].ride.condition == CONDITION_SUNK;
    if (!had_crashed && has_crashed(lap))
        add_mishap(lap, has_sunk ? MISHAP_SINKING : MISHAP_CRASH, lap->place);
    else if (!had_crashed && timing->resets != before.resets)
        add_mishap(lap, MISHAP_RESET, lap->place);
    else if (!had_crashed && timing->penalty != before.penalty)
        add_mishap(lap, MISHAP_PENALTY, lap->place);
}

static void finish_stage(ai_lap_t *lap)
{
    event_t *event = &lap->setup.event;
    lap->time_ms += timing_result(&lap->state.cars[0].timing);
    lap->is_running = --lap->stages_left > 0;
    if (!lap->is_running)
        return;
    event->stage = (event->stage + 1) % lap->setup.track.header->stage_count;
    setup_prepare(&lap->setup);
    start_stage(lap);
}

static void note_progress(ai_lap_t *lap)
{
    const ticks_t tick = lap->state.race.tick;
    lap->place = find_place(lap);
    if (tick % LINE_TICKS == 0)
        bytes_add(&lap->line, &lap->place, sizeof lap->place);
    if (lap->place.distance - lap->furthest.distance > LEAST_PROGRESS) {
        lap->furthest = lap->place;
        lap->furthest_tick = tick;
    } else if (tick - lap->furthest_tick > PATIENCE_TICKS) {
        add_mishap(lap, MISHAP_STUCK, lap->furthest);
        lap->is_stuck = true;
        lap->is_running = false;
    }
}

void ai_lap_run(ai_lap_t *lap, ticks_t ticks)
{
    for (ticks_t i = 0; i < ticks && lap->is_running; i++) {
        step(lap);
        if (lap->state.cars[0].timing.status == STATUS_FINISHED)
            finish_stage(lap);
        else
            note_progress(lap);
    }
}

const char *mishap_verb(mishap_kind_t kind)
{
    static const char *const verbs[] = {"crashed", "sank", "was reset", "was penalised",
                                        "could get no further"};
    return verbs[kind];
}
