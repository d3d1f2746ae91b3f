#include "engine/road/road.h"

#include "engine/road/collision.h"
#include "engine/road/handling.h"
#include "engine/state/drivetrain.h"
#include "engine/state/timing.h"

enum {
    GRID_ROW_LENGTH = 8 * METRE,
    GRID_ROWS = 3, /* from car 0 to the line */
    /* From a turn in curvature units (2^-20 radian) to an angle_t. */
    ANGLE_PER_CURVATURE = 163,
};

void road_start(state_t *state, const setup_t *setup)
{
    for (int32_t car = 0; car < setup->event.cars; car++) {
        body_t *body = &state->road.cars[car].body;
        body->stage = setup->event.stage;
        body->from_stage = setup->event.stage;
        const grid_slot_t slot = grid_slot(&setup->event, car, setup->rules.players_start_level);
        body->distance = (slot.row - GRID_ROWS) * GRID_ROW_LENGTH;
        const cross_section_t road = course_cross_section(setup, body);
        body->offset =
            toward(side_of(slot.across),
                   fixed_scale(road.half_width, abs32(slot.across) * ONE / GRID_STEPS_TO_EDGE));
        timing_extend(&state->cars[car].timing, &setup->event, course_stage(setup, body)->time_s);
    }
}

/* Whether the last step took a body over a mark, and if so when. */
static bool crossed(moment_t *moment, const body_t *body, length_t step, length_t mark)
{
    if (body->distance < mark || body->distance - step >= mark)
        return false;
    moment->share = fixed_share(mark - (body->distance - step), step);
    return true;
}

static void keep_time(timing_t *timing, const setup_t *setup, const body_t *body, length_t step,
                      ticks_t tick)
{
    const event_t *event = &setup->event;
    const stage_t *stage = course_stage(setup, body);
    moment_t moment = {.tick = tick};
    if (crossed(&moment, body, step, 0)) {
        if (timing->sector == 0) {
            timing->sector = 1;
            return;
        }
        timing_lap(timing, moment);
        const bool is_goal = event->mode == MODE_TRIAL ? timing->laps == event->laps
                                                       : body->stage == body->from_stage;
        if (is_goal)
            timing_finish(timing, event, tick);
        else
            timing_extend(timing, event, stage->time_s);
    } else if (timing->sector > 0 && timing->sector < SECTORS_PER_LAP) {
        const length_t mark =
            mul16(stage->segment_count, timing->sector) * (SEGMENT_LENGTH / SECTORS_PER_LAP);
        if (crossed(&moment, body, step, mark))
            timing_split(timing, moment);
    }
}

/* Moves a car by its speeds, and returns how far along the centre line that took it. */
static length_t move(road_car_t *car, const setup_t *setup, const cross_section_t *road)
{
    body_t *body = &car->body;
    handling_t *handling = &car->handling;
    /* The inside of a bend is the shorter way. */
    const ratio_t inside = mul16(road->curvature, body->offset / TRACK_UNIT) / ONE;
    const length_t step = body->speed + fixed_mul(body->speed, clamp32(inside, -ONE / 4, ONE / 4));
    const angle_t turned = fixed_mul(fixed_mul(road->curvature, body->speed), ANGLE_PER_CURVATURE);
    handling->heading = angle_wrap(handling->heading + turned);
    body->offset = clamp32(body->offset + body->side_speed, -MAX_OFFSET, MAX_OFFSET);
    if (!course_advance(setup, body, step))
        return step;
    handling->legs = min32(handling->legs + 1, MAX_TICKS);
    if (body->branch != 0 && handling->forks < MAX_FORKS) {
        handling->route |= (body->branch > 0) << handling->forks;
        handling->forks++;
    }
    return step;
}

static void step_car(state_t *state, const setup_t *setup, int32_t index, number_t pressed)
{
    const entrant_t *entrant = &setup->entrants[index];
    car_t *driver = &state->cars[index];
    road_car_t *car = &state->road.cars[index];
    const cross_section_t road = course_cross_section(setup, &car->body);

    if ((pressed & BUTTON_RESET) && car->handling.incident == INCIDENT_NONE) {
        incident_begin(car, INCIDENT_RECOVERY, 0);
        driver->timing.resets = min32(driver->timing.resets + 1, MAX_TICKS);
    }
    if (car->handling.incident != INCIDENT_NONE) {
        drivetrain_idle(driver);
        incident_step(car, &road);
    } else {
        const accel_t pull = drivetrain_drive(driver, entrant, car->body.speed, pressed);
        if (driver->timing.status == STATUS_RACING)
            handling_step(car, driver, entrant, &road, pull);
        else
            handling_pull_up(car, &road);
    }

    const length_t step = move(car, setup, &road);
    if (driver->timing.status == STATUS_RACING)
        keep_time(&driver->timing, setup, &car->body, step, state->race.tick);
    const cross_section_t reached = course_cross_section(setup, &car->body);
    collision_with_roadside(car, setup, &reached, state->race.tick);
    timing_count_down(&driver->timing, &setup->event, state->race.tick, car->body.speed);
}

void road_step(state_t *state, const setup_t *setup, const number_t pressed[])
{
    if (state->race.tick < GREEN_LIGHT_TICK) {
        for (int32_t car = 0; car < setup->event.cars; car++)
            drivetrain_idle(&state->cars[car]);
        return;
    }
    for (int32_t car = 0; car < setup->event.cars; car++)
        step_car(state, setup, car, pressed[car]);
    traffic_step(state, setup);
    collision_between_vehicles(state, setup);
}
