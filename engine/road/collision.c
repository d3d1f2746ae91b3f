#include "engine/road/collision.h"

#include "engine/road/handling.h"
#include "engine/road/scenery.h"
#include "engine/road/vehicle_specs.h"

enum {
    BARRIER_BOUNCE = KMH(14),
    BARRIER_LOSS = PERCENT(4), /* of the speed, for each tick of contact */
    SOFT_PROP_LOSS = PERCENT(3),
    SIDE_BOUNCE = KMH(40), /* shared between two vehicles, as are the next two */
    END_BOUNCE = KMH(16),
    SIDE_PARTING = CENTIMETRES(20),
    MAX_REACH = 8 * METRE, /* no two vehicles touch from further apart */
};

static void hit_solid(road_car_t *car, const road_rules_t *rules, int32_t thrown_side)
{
    number_t incident = INCIDENT_KNOCK;
    if (car->body.speed >= rules->scenery_tumble_speed)
        incident = INCIDENT_TUMBLE;
    else if (car->body.speed >= rules->scenery_spin_speed)
        incident = INCIDENT_SPIN;
    car->body.speed /= 2;
    incident_begin(car, incident, thrown_side);
}

/* `out` is how far the car's centre is past the edge of the road, on the prop's side. */
static void collide_with_prop(road_car_t *car, const setup_t *setup, const prop_t *prop,
                              length_t out, ticks_t tick)
{
    const scenery_row_t *row = prop->row;
    body_t *body = &car->body;
    const length_t reach = row->half_width * TRACK_UNIT + CAR_HALF_WIDTH;
    if (row->collider == COLLIDER_NONE || abs32(out - prop->reach) >= reach ||
        abs32(body->distance - prop->distance) >= row->half_depth * TRACK_UNIT + CAR_HALF_LENGTH)
        return;
    if (row->collider == COLLIDER_BARRIER) {
        const int32_t away = side_of(out - prop->reach);
        const int32_t bounce_side = toward(prop->side, away);
        body->offset += toward(bounce_side, min32(reach - abs32(out - prop->reach), METRE));
        body->side_speed = toward(bounce_side, BARRIER_BOUNCE);
        body->speed -= fixed_mul(body->speed, BARRIER_LOSS);
    } else if (car->handling.incident != INCIDENT_NONE) {
        return;
    } else if (row->collider == COLLIDER_SOFT) {
        body->speed -= fixed_mul(body->speed, SOFT_PROP_LOSS);
    } else {
        hit_solid(car, &setup->rules, -prop->side);
    }
    car->handling.bump_tick = tick + 1;
}

static void stay_within_verges(body_t *body, const setup_t *setup, const cross_section_t *road)
{
    const length_t verge = course_stage(setup, body)->verge * TRACK_UNIT;
    const int32_t side = side_of(body->offset);
    /* Past the wedge there is no way over to the other branch. */
    const bool in_wedge = body->distance < 0 && side == -body->branch;
    const length_t limit = road->split + road->half_width + (in_wedge ? FORK_WEDGE : verge);
    const length_t excess = abs32(body->offset) - limit;
    if (excess <= 0)
        return;
    /* Verges differ between stages, so a car can be far outside: it is eased in, not moved. */
    body->offset -= toward(side, min32(excess, METRE));
    if (side_of(body->side_speed) == side)
        body->side_speed = 0;
}

void collision_with_roadside(road_car_t *car, const setup_t *setup, const cross_section_t *road,
                             ticks_t tick)
{
    body_t *body = &car->body;
    stay_within_verges(body, setup, road);
    const length_t out = abs32(body->offset) - road->split - road->half_width;
    if (out <= -CAR_HALF_WIDTH || car->handling.incident == INCIDENT_RECOVERY)
        return;
    /* The three segments whose objects can reach a car: see MAX_COLLIDER_METRES. */
    const int32_t first = course_segment_index(body->distance) - 1;
    for (int32_t index = first; index <= first + 2; index++) {
        const length_t to_start = index * SEGMENT_LENGTH - body->distance;
        const length_t clear = max32(to_start, -to_start - SEGMENT_LENGTH) - CAR_HALF_LENGTH;
        const int32_t side = side_of(body->offset);
        const scenery_filter_t filter = {scenery_side_bit(side), 1, false,
                                         (out + CAR_HALF_WIDTH) / TRACK_UNIT, clear / TRACK_UNIT};
        scenery_match_t matches[MAX_SCENERY_MATCHES];
        const int32_t count = scenery_beside(matches, setup, body, index, &filter);
        for (int32_t i = 0; i < count; i++) {
            const prop_t prop = scenery_place(matches[i].row, index, side);
            collide_with_prop(car, setup, &prop, out, tick);
        }
    }
}

/* One of the two vehicles in a collision. */
typedef struct {
    body_t *body;
    road_car_t *car; /* NULL for traffic */
    length_t half_width, half_length;
    kilos_t mass;
} collider_t;

static void nudge(const collider_t *vehicle, int32_t side, ratio_t share)
{
    body_t *body = vehicle->body;
    body->offset = clamp32(body->offset + toward(side, fixed_mul(SIDE_PARTING, share)), -MAX_OFFSET,
                           MAX_OFFSET);
    body->side_speed = toward(side, fixed_mul(SIDE_BOUNCE, share));
}

/* `share` is the part of the jolt that the one behind takes; `across` leads to the one in front. */
static void shunt(const collider_t *behind, const collider_t *ahead, ratio_t share, length_t across,
                  const road_rules_t *rules)
{
    const speed_t closing = behind->body->speed - ahead->body->speed;
    if (closing < 0)
        return;
    const speed_t jolt = closing + closing / 4 + END_BOUNCE;
    behind->body->speed = max32(0, behind->body->speed - fixed_scale(jolt, share));
    ahead->body->speed = min32(MAX_SPEED, ahead->body->speed + fixed_scale(jolt, ONE - share));
    nudge(behind, -side_of(across), share / 2);
    if (behind->car != NULL && behind->car->handling.incident == INCIDENT_NONE &&
        closing >= rules->bump_spin_speed)
        incident_begin(behind->car, INCIDENT_SPIN, -side_of(across));
}

static void bump(const collider_t *first, const collider_t *second, const gap_t *gap,
                 const setup_t *setup, ticks_t tick)
{
    const length_t overlap_along = first->half_length + second->half_length - abs32(gap->along);
    const length_t overlap_across = first->half_width + second->half_width - abs32(gap->across);
    if (overlap_along <= 0 || overlap_across <= 0)
        return;
    const ratio_t share = fixed_share(second->mass, first->mass + second->mass);
    /* Clipping a corner counts as a glancing blow. */
    if (overlap_across < max32(overlap_along / 2, CENTIMETRES(35))) {
        nudge(first, -side_of(gap->across), share);
        nudge(second, side_of(gap->across), ONE - share);
        first->body->speed -= first->body->speed / 64;
        second->body->speed -= second->body->speed / 64;
    } else if (gap->along >= 0) {
        shunt(first, second, share, gap->across, &setup->rules);
    } else {
        shunt(second, first, ONE - share, -gap->across, &setup->rules);
    }
    first->car->handling.bump_tick = tick + 1;
    if (second->car != NULL)
        second->car->handling.bump_tick = tick + 1;
}

static bool is_solid(const state_t *state, int32_t car)
{
    const number_t incident = state->road.cars[car].handling.incident;
    return state->cars[car].timing.status == STATUS_RACING && incident != INCIDENT_TUMBLE &&
           incident != INCIDENT_RECOVERY;
}

static collider_t car_collider(state_t *state, const setup_t *setup, int32_t index)
{
    road_car_t *car = &state->road.cars[index];
    return (collider_t){&car->body, car, CAR_HALF_WIDTH, CAR_HALF_LENGTH,
                        setup->entrants[index].chassis.mass};
}

static inline bool is_close(gap_t *gap, const setup_t *setup, const body_t *from, const body_t *to)
{
    if (!course_may_be_within(setup, from, to, MAX_REACH))
        return false;
    *gap = course_gap(setup, from, to);
    return !gap->parted && abs32(gap->along) < MAX_REACH;
}

void collision_between_vehicles(state_t *state, const setup_t *setup)
{
    for (int32_t car = 0; car < setup->event.cars; car++) {
        if (!is_solid(state, car))
            continue;
        const collider_t own = car_collider(state, setup, car);
        gap_t gap;
        for (int32_t other = car + 1; other < setup->event.cars; other++) {
            if (is_solid(state, other) &&
                is_close(&gap, setup, own.body, &state->road.cars[other].body)) {
                const collider_t rival = car_collider(state, setup, other);
                bump(&own, &rival, &gap, setup, state->race.tick);
            }
        }
        for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
            traffic_t *traffic = &state->road.traffic[slot];
            if (traffic->plan.vehicle != VEHICLE_NONE &&
                is_close(&gap, setup, own.body, &traffic->body)) {
                const vehicle_t *vehicle = vehicle_of(traffic);
                const collider_t other = {&traffic->body, NULL, vehicle->half_width,
                                          vehicle->half_length, vehicle->mass};
                bump(&own, &other, &gap, setup, state->race.tick);
            }
        }
    }
}
