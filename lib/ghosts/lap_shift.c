#include "lib/ghosts/lap_shift.h"

#include "engine/road_scene/road_scene.h"

static timing_t timing_at(const ghost_t *ghost, ticks_t tick)
{
    state_t state;
    ghost_state(ghost, tick, &state);
    return state.cars[0].timing;
}

bool ghost_is_one_lap(const ghost_t *ghost, const event_t *event)
{
    if (ghost->lap_count != 2 || ghost_lap_time(ghost, ghost->first_lap) == NO_TIME)
        return false;
    const bool ends_at_line = timing_at(ghost, ghost->last_tick - 1).laps == ghost->first_lap;
    return ends_at_line || (ghost->timing.status == STATUS_FINISHED && event->mode == MODE_TRIAL &&
                            event->laps != 1);
}

static moment_t moment_of_millis(int64_t millis)
{
    const int64_t shares = millis * TICKS_PER_SECOND * ONE / 1000;
    const int64_t share = (shares % ONE + ONE) % ONE;
    return (moment_t){(ticks_t)((shares - share) / ONE), (ratio_t)share};
}

/* Times that are in range may still be of no race, so sums wrap. */
static millis_t add_times(millis_t a, int64_t b)
{
    return (millis_t)((uint32_t)a + (uint32_t)b);
}

lap_shift_t lap_shift_for(const ghost_t *ghost, const timing_t *timing)
{
    if (!ghost->restarts)
        return (lap_shift_t){0};
    const bool has_finished = timing->status == STATUS_FINISHED && timing->laps > 0;
    const int32_t lap = timing->laps - has_finished;
    if (ghost->setup.event.mode != MODE_TRIAL && lap != ghost->first_lap)
        return (lap_shift_t){.ahead.tick = lap < ghost->first_lap ? -MAX_TICKS : MAX_TICKS};

    const int64_t began = (int64_t)timing->line_time - (has_finished ? timing->last_lap : 0);
    const millis_t own_began = ghost_split(ghost, ghost->first_lap, 0);
    const millis_t own_penalty = timing_at(ghost, ghost->first_tick).penalty;
    const millis_t penalty = lap > 0 ? timing->penalty : 0;
    lap_shift_t shift = {moment_of_millis((own_began - own_penalty) - (began - penalty)),
                         lap - ghost->first_lap, add_times(0, began - own_began),
                         penalty - own_penalty};
    /* A penalty since the line hides when that was crossed, but for its tick. */
    if (lap > 0 && !has_finished &&
        began - penalty < timing_clock((moment_t){.tick = timing->line_tick - 1})) {
        const ticks_t own_tick = max32(ghost->first_tick, GREEN_LIGHT_TICK);
        shift.ahead = (moment_t){.tick = own_tick - timing->line_tick};
        shift.penalty = add_times(shift.clock, (int64_t)shift.ahead.tick * 1000 / TICKS_PER_SECOND);
    }
    return shift;
}

millis_t lap_shift_clock(const lap_shift_t *shift, millis_t time)
{
    return add_times(time, shift->clock);
}

/* The rest of a state changes too little in a tick to matter. */
static void blend_pose(state_t *state, const state_t *next, const setup_t *setup, ratio_t share)
{
    if (!setup_is_stunt(setup)) {
        body_t *body = &state->road.cars[0].body;
        *body = road_body_at_frame(&(frame_spec_t){setup, .share = share}, body,
                                   &next->road.cars[0].body);
        return;
    }
    stunt_car_t *car = &state->stunt.cars[0];
    const stunt_car_t *next_car = &next->stunt.cars[0];
    /* A reset does not glide. */
    if (!vector_is_within(vector_sub(stunt_place(next_car), stunt_place(car)), 3 * METRE))
        return;
    const vector_t place = vector_mix(stunt_place(car), stunt_place(next_car), share);
    const quaternion_t rotation =
        quaternion_mix(stunt_rotation(car), stunt_rotation(next_car), share);
    car->body.x = place.x;
    car->body.y = place.y;
    car->body.z = place.z;
    car->body.qx = rotation.x;
    car->body.qy = rotation.y;
    car->body.qz = rotation.z;
    car->body.qw = rotation.w;
    car->route.distance +=
        (length_t)(((int64_t)next_car->route.distance - car->route.distance) * share / ONE);
}

/* A tick of 0 means never. */
static void shift_event(ticks_t *tick, const lap_shift_t *shift)
{
    *tick -= *tick != 0 ? shift->ahead.tick : 0;
}

/* Takes the ghost's state at the whole tick before its moment. */
static void move_to_race(state_t *state, const lap_shift_t *shift, const ghost_t *ghost,
                         ticks_t tick)
{
    timing_t *timing = &state->cars[0].timing;
    if (shift->ahead.share != 0) {
        state_t next = *state; /* for what a ghost does not store */
        ghost_state(ghost, tick + shift->ahead.tick + 1, &next);
        if (next.cars[0].timing.laps == timing->laps)
            blend_pose(state, &next, &ghost->setup, shift->ahead.share);
    }
    timing->laps += shift->laps;
    timing->line_time = lap_shift_clock(shift, timing->line_time);
    timing->penalty = add_times(timing->penalty, shift->penalty);
    shift_event(&timing->done_tick, shift);
    if (!setup_is_stunt(&ghost->setup)) {
        state->road.cars[0].handling.legs += shift->laps;
        shift_event(&state->road.cars[0].handling.bump_tick, shift);
    }
}

void lap_shift_state(const lap_shift_t *shift, const ghost_t *ghost, ticks_t tick, state_t *state)
{
    ghost_state(ghost, tick + shift->ahead.tick, state);
    if (ghost->restarts)
        move_to_race(state, shift, ghost, tick);
}

void lap_shift_whole_state(const lap_shift_t *shift, const ghost_t *ghost, const setup_t *setup,
                           ticks_t tick, state_t *state)
{
    timing_t *timing = &state->cars[0].timing;
    ghost_whole_state(ghost, setup, tick + shift->ahead.tick, state);
    if (!ghost->restarts)
        return;
    move_to_race(state, shift, ghost, tick);
    shift_event(&timing->line_tick, shift);
    shift_event(&timing->split_tick, shift);
    shift_event(&state->stunt.cars[0].ride.bump_tick, shift);
    shift_event(&state->stunt.cars[0].route.penalty_tick, shift);
    /* It is this race's last lap that ends at the goal, whichever its own race's was. */
    if (timing->status == STATUS_FINISHED && setup->event.mode == MODE_TRIAL &&
        timing->laps != setup->event.laps && ghost->timing.laps == ghost->setup.event.laps)
        timing->status = STATUS_RACING;
}
