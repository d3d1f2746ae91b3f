#include "engine/race/race.h"
#include "engine/road/course.h"
#include "engine/road/vehicle_specs.h"
#include "engine/state/timing.h"
#include "engine/stunt/lap_progress.h"
#include "formats/io/json.h"
#include "formats/io/memory.h"
#include "formats/telemetry/bot_protocol.h"
#include "formats/tiles/parsed_model.h"

#include <math.h>

enum { VIEW_AHEAD_LENGTH = 320 * METRE, VIEW_BEHIND_LENGTH = 80 * METRE };
enum { ROAD_STEP = 16 * METRE, ROUTE_STEP = 8 * METRE };

/* To the nearest 1/steps. The product is exact in a long double, so it is rounded only once. */
static double rounded(double value, int steps)
{
    return (double)rintl((long double)value * steps) / steps;
}

static double metres(length_t length, int steps)
{
    return rounded((double)length / METRE, steps);
}

static double kmh(speed_t speed)
{
    static const unit_t unit = {UNIT_speed};
    return rounded((double)speed * unit.numerator / unit.denominator, 100);
}

/* The vector is divided by `unit`. */
static json_t *vector_json(vector_t vector, double unit)
{
    return json_pack("[fff]", rounded(vector.x / unit, 1000), rounded(vector.y / unit, 1000),
                     rounded(vector.z / unit, 1000));
}

static void append(json_t *array, json_t *item)
{
    memory_require(json_array_append_new(array, item) == 0 ? array : NULL);
}

/* Adds the members of `more` after the object's own, and releases `more`. */
static json_t *extend(json_t *object, json_t *more)
{
    return memory_require(json_object_update_new(object, more) == 0 ? object : NULL);
}

/* The keys that both kinds of track have. */
static json_t *car_json(const setup_t *setup, const state_t *state, int32_t car)
{
    static const char *const statuses[STATUS_COUNT] = {"racing", "finished", "timeout"};
    const car_t *driver = &state->cars[car];
    const motion_t motion = race_motion(state, setup, car);
    return json_pack("{s:s, s:i, s:i, s:i, s:f, s:f, s:f, s:i, s:i, s:i}", "status",
                     statuses[driver->timing.status], "race_time_ms",
                     timing_elapsed(&driver->timing, (moment_t){.tick = state->race.tick}), "stage",
                     race_lap_stage(state, setup, car) + 1, "lap", driver->timing.laps + 1,
                     "distance_m", metres(race_lap_distance(state, setup, car), 1000), "offset_m",
                     metres(motion.offset, 1000), "speed_kmh", kmh(motion.speed), "gear",
                     motion.is_reversing ? -1 : driver->drivetrain.gear, "revs_percent",
                     driver->drivetrain.revs * 100 / ONE, "slide_percent",
                     motion.slide * 100 / ONE);
}

/* Through a fork, it is the road on the side that the car is on. */
static json_t *road_json(const setup_t *setup, body_t mark)
{
    json_t *points = json_array();
    for (length_t ahead = 0; ahead <= VIEW_AHEAD_LENGTH; ahead += ROAD_STEP) {
        const cross_section_t road = course_cross_section(setup, &mark);
        append(points, json_pack("{s:i, s:f, s:f, s:f, s:f}", "ahead_m", ahead / METRE, "curvature",
                                 rounded((double)road.curvature / CURVATURE_ONE, 1000000), "slope",
                                 rounded((double)road.slope / ONE, 1000), "half_width_m",
                                 metres(road.half_width, 100), "split_m", metres(road.split, 100)));
        course_advance(setup, &mark, ROAD_STEP);
    }
    return points;
}

static void add_if_visible(json_t *vehicles, const char *kind, const setup_t *setup,
                           const body_t *own, const body_t *other, const vehicle_t *size)
{
    const gap_t gap = course_gap(setup, own, other);
    if (gap.parted || gap.along > VIEW_AHEAD_LENGTH || gap.along < -VIEW_BEHIND_LENGTH)
        return;
    append(vehicles,
           json_pack("{s:s, s:f, s:f, s:f, s:f, s:f}", "kind", kind, "ahead_m",
                     metres(gap.along, 100), "offset_m", metres(own->offset + gap.across, 100),
                     "speed_kmh", kmh(other->speed), "half_width_m", metres(size->half_width, 100),
                     "half_length_m", metres(size->half_length, 100)));
}

static json_t *road_traffic_json(const setup_t *setup, const state_t *state, int32_t car)
{
    static const char *const kinds[VEHICLE_COUNT] = {NULL,     "saloon", "hatch",
                                                     "pickup", "van",    "truck"};
    static const vehicle_t racer = {.half_width = CAR_HALF_WIDTH, .half_length = CAR_HALF_LENGTH};
    const body_t *own = &state->road.cars[car].body;
    json_t *vehicles = json_array();
    for (int32_t rival = 0; rival < setup->event.cars; rival++) {
        if (rival != car)
            add_if_visible(vehicles, "rival", setup, own, &state->road.cars[rival].body, &racer);
    }
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
        const traffic_t *other = &state->road.traffic[slot];
        if (other->plan.vehicle != VEHICLE_NONE)
            add_if_visible(vehicles, kinds[other->plan.vehicle], setup, own, &other->body,
                           vehicle_of(other));
    }
    return vehicles;
}

static json_t *road_observation(const setup_t *setup, const state_t *state, int32_t car)
{
    static const char *const incidents[INCIDENT_COUNT] = {"none", "knock", "spin", "tumble",
                                                          "recovery"};
    const road_car_t *own = &state->road.cars[car];
    json_t *details =
        json_pack("{s:f, s:i, s:s}", "side_speed_kmh", kmh(own->body.side_speed), "sides_off",
                  own->handling.sides_off, "incident", incidents[own->handling.incident]);
    return json_pack("{s:i, s:o, s:o, s:o}", "tick", state->race.tick, "car",
                     extend(car_json(setup, state, car), details), "road",
                     road_json(setup, own->body), "traffic", road_traffic_json(setup, state, car));
}

static json_t *stunt_body_json(const stunt_car_t *car)
{
    return json_pack("{s:o, s:o}", "at_m", vector_json(stunt_place(car), METRE), "velocity_mps",
                     vector_json(stunt_velocity(car), (double)METRE / TICKS_PER_SECOND));
}

static json_t *route_json(const world_t *world, const stunt_car_t *car)
{
    const basis_t basis = basis_of(stunt_rotation(car));
    route_mark_t mark = progress_mark(car);
    route_step_t step = route_step(world, mark);
    length_t along = clamp32(vector_dot(vector_sub(stunt_place(car), step.from.at), step.direction),
                             0, step.length);
    json_t *points = json_array();
    for (length_t ahead = 0; ahead <= VIEW_AHEAD_LENGTH; ahead += ROUTE_STEP, along += ROUTE_STEP) {
        while (along > step.length && route_advance(world, &mark, 0)) {
            along -= max32(step.length, METRE / 4);
            step = route_step(world, mark);
        }
        const vector_t at = vector_move(step.from.at, step.direction, along);
        const vector_t from_car = basis_from_world(&basis, vector_sub(at, stunt_place(car)));
        const tile_t *tile = &world->tiles[world->pieces[mark.piece].tile];
        append(points, json_pack("{s:i, s:o, s:o, s:o, s:s}", "ahead_m", ahead / METRE, "at_m",
                                 vector_json(at, METRE), "from_car_m", vector_json(from_car, METRE),
                                 "up", vector_json(step.from.up, ONE), "surface",
                                 step.is_gap ? "gap" : surface_names[tile->paving]));
    }
    return points;
}

static json_t *stunt_observation(const setup_t *setup, const state_t *state, int32_t car)
{
    static const char *const incidents[CONDITION_COUNT] = {"none", "crash", "splash", "recovery"};
    const stunt_car_t *own = &state->stunt.cars[car];
    const basis_t basis = basis_of(stunt_rotation(own));
    json_t *rivals = json_array();
    for (int32_t rival = 0; rival < setup->event.cars; rival++) {
        const stunt_car_t *other = &state->stunt.cars[rival];
        if (rival != car &&
            vector_is_within(vector_sub(stunt_place(other), stunt_place(own)), VIEW_AHEAD_LENGTH))
            append(rivals, extend(json_pack("{s:s}", "kind", "rival"), stunt_body_json(other)));
    }
    json_t *body = extend(car_json(setup, state, car), stunt_body_json(own));
    json_t *details =
        json_pack("{s:o, s:o, s:i, s:b, s:i, s:s}", "ahead", vector_json(basis.ahead, ONE), "up",
                  vector_json(basis.up, ONE), "wheels_down", own->ride.wheels_down, "astray",
                  own->route.astray > 0, "penalty_ms", state->cars[car].timing.penalty, "incident",
                  incidents[own->ride.condition]);
    return json_pack("{s:i, s:o, s:o, s:o}", "tick", state->race.tick, "car", extend(body, details),
                     "route", route_json(&setup->track.world, own), "traffic", rivals);
}

bool bot_write_observation(FILE *file, const setup_t *setup, const state_t *state, int32_t car)
{
    json_t *observation = memory_require(
        (setup_is_stunt(setup) ? stunt_observation : road_observation)(setup, state, car));
    /* With more digits, 0.1 would be written as 0.10000000000000001. */
    const bool ok = json_dumpf(observation, file, JSON_COMPACT | JSON_REAL_PRECISION(15)) == 0;
    json_decref(observation);
    return ok && fputc('\n', file) != EOF && fflush(file) == 0;
}
