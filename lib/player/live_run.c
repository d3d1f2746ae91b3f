#include "lib/player/live_run.h"

#include "engine/race/race.h"
#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/replay/memory_recorder.h"
#include "formats/replay/replay.h"
#include "formats/replay/setup_codec.h"
#include "formats/replay/tape.h"
#include "formats/track/track_memory.h"
#include "lib/race/request.h"

#include <string.h>

const bindings_t live_run_pad = {
    .dead_zone = PERCENT(12), .pedal_dead_zone = PERCENT(4), .steering_range = ONE};

/* A run under old rules may be set aside by a ranking, so the newest are taken where they compare.
 */
static void renew_physics(setup_t *setup)
{
    const uint64_t hash = setup_hash(setup);
    const number_t physics = setup->event.physics;
    setup->event.physics = physics_for(&setup->event);
    if (setup_hash(setup) != hash)
        setup->event.physics = physics;
}

static void cut_name(char cut[MAX_NAME_BYTES + 1], const char *name)
{
    const size_t length = text_fitting_length(name, MAX_NAME_BYTES);
    memcpy(cut, name, length);
    cut[length] = '\0';
}

static bool take_seat(setup_t *setup, const char *name, bool is_manual, fault_t *fault)
{
    char cut[MAX_NAME_BYTES + 1];
    race_request_t request = race_request_empty();
    cut_name(cut, name);
    request.seats[0] = (player_request_t){.name = cut, .manual = is_manual};
    for (int32_t car = 0; car < setup->event.cars; car++) {
        entrant_t *entrant = &setup->entrants[car];
        entrant->driver_kind = car == 0 ? DRIVEN_LIVE : DRIVEN_BY_AI;
        if (car < setup->event.players)
            snprintf(entrant->driver, sizeof entrant->driver, "Player %d", (int)car + 1);
    }
    setup_clear_assistance(setup);
    setup->own_car = 0;
    /* Or else the cars that the AI has taken over would be entered in rankings too. */
    setup->has_owner = setup->event.players > 1;
    return race_request_seat_players(setup, &request, fault);
}

live_run_t *live_run_open(const setup_t *model, const char *name, bool is_manual, fault_t *fault)
{
    live_run_t *run = memory_zeroed(1, sizeof *run);
    run->setup = *model;
    track_copy(&run->setup.track, &model->track);
    renew_physics(&run->setup);
    if (!take_seat(&run->setup, name, is_manual, fault)) {
        live_run_close(run);
        return NULL;
    }
    race_start(&run->state, &run->setup);
    run->before = run->state;
    for (int32_t car = 1; car < run->setup.event.cars; car++)
        ai_start(&run->ais[car], AI_PLANNER, &run->setup, car);
    return run;
}

void live_run_close(live_run_t *run)
{
    if (run == NULL)
        return;
    track_free(&run->setup.track);
    bytes_free(&run->tape);
    memory_free(run);
}

void live_run_set_controls(live_run_t *run, live_controls_t controls)
{
    run->controls = controls;
    run->tapped |= controls.held;
}

static input_t read_controls(live_run_t *run)
{
    static const control_t low = {CONTROL_PAD_AXIS, .full = AXIS_LOW};
    static const control_t high = {CONTROL_PAD_AXIS, .full = AXIS_HIGH};
    const live_controls_t *controls = &run->controls;
    const actions_t held = controls->held | run->tapped;
    control_state_t state = {.held = held, .pressed = held};
    run->tapped = 0;
    control_state_add(&state, &live_run_pad, ACTION_LEFT, &low, controls->stick);
    control_state_add(&state, &live_run_pad, ACTION_RIGHT, &high, controls->stick);
    control_state_add(&state, &live_run_pad, ACTION_THROTTLE, &high, controls->throttle);
    control_state_add(&state, &live_run_pad, ACTION_BRAKE, &high, controls->brake);
    return controls_input(&run->easing, &state, run->state.cars[0].drivetrain.gear);
}

bool live_run_step(live_run_t *run)
{
    const ticks_t tick = run->state.race.tick;
    if (tick >= run->pace.position || tick >= MAX_TICKS || race_is_over(&run->state))
        return false;
    input_t inputs[MAX_CARS] = {{0}};
    for (int32_t car = 0; car < run->setup.event.cars; car++)
        inputs[car] =
            car == 0 ? read_controls(run) : ai_drive(&run->ais[car], &run->setup, &run->state);
    tape_add_tick(&run->tape, inputs, run->setup.event.cars);
    run->before = run->state;
    race_step(&run->state, &run->setup, inputs);
    return true;
}

static millis_t time_of(const timing_t *timing)
{
    return timing->status == STATUS_FINISHED ? timing_result(timing) : 0;
}

millis_t live_run_time(const live_run_t *run)
{
    return time_of(&run->state.cars[0].timing);
}

millis_t live_run_time_of_file(const live_run_t *run, const char *path)
{
    fault_t fault = {0};
    replay_t *replay = replay_open(path, REPLAY_VERIFYING, &fault);
    const bool compares = replay != NULL && setup_hash(&replay->setup) == setup_hash(&run->setup);
    while (compares && replay_next(replay, &fault))
        continue;
    const millis_t time =
        compares && fault.verdict == VERDICT_OK ? time_of(&replay->summary.timings[0]) : 0;
    replay_close(replay);
    return time;
}

bool live_run_write(const live_run_t *run, bytes_t *out, fault_t *fault)
{
    return memory_record_race(out, &run->setup, &run->tape, fault);
}
