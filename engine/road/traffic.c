/* Ordinary traffic: it appears ahead of the players, keeps to lanes and changes them. */
#include "engine/math/random.h"
#include "engine/road/course.h"
#include "engine/road/road.h"
#include "engine/road/vehicle_specs.h"
#include "engine/state/timing.h"

enum {
    NEAREST_ENTRY_METRES = 240,
    ENTRY_RANGE_METRES = 260,
    ENTRY_ROOM = 36 * METRE,  /* clear road that a new vehicle needs before and behind it */
    LEFT_BEHIND = 40 * METRE, /* it leaves the race this far behind its player... */
    GONE_AHEAD = 800 * METRE, /* ...or this far ahead */
    FOLLOWING_GAP = 30 * METRE,
    /* It looks this far back before changing lane, so as not to cut across a racing car. */
    MIRROR_RANGE = 70 * METRE,
    LOOK_AHEAD = 100 * METRE,
    LANE_CLEARANCE = CENTIMETRES(260),
    LANE_CHANGE_SPEED = KMH(13),
    SETTLING_SPEED = KMH(1),
    SPEEDING_UP = MPS2(5) / ACCELS_PER_SPEED,
    SLOWING_DOWN = MPS2(30) / ACCELS_PER_SPEED,
    PASSING_POINTS = 2000,
};

/* What the other vehicles mean for one of them. */
typedef struct {
    speed_t pace;     /* the fastest that it may follow */
    bool room[2];     /* for a change of lane to the left, and to the right */
    length_t nearest; /* along the road, in any lane */
} surroundings_t;

static inline void notice(surroundings_t *surroundings, const setup_t *setup, const body_t *own,
                          const body_t *other)
{
    if (!course_may_be_within(setup, own, other, LOOK_AHEAD))
        return;
    const gap_t gap = course_gap(setup, own, other);
    if (gap.parted)
        return;
    surroundings->nearest = min32(surroundings->nearest, abs32(gap.along));
    const length_t stopping_gap =
        min32(LOOK_AHEAD, FOLLOWING_GAP + max32(0, own->speed - other->speed) * 64);
    if (gap.along > stopping_gap || gap.along < -MIRROR_RANGE)
        return;
    if (abs32(gap.across) >= LANE_CLEARANCE)
        surroundings->room[gap.across > 0] = false;
    else if (gap.along > 0)
        surroundings->pace = min32(surroundings->pace, other->speed);
}

static surroundings_t look_around(const state_t *state, const setup_t *setup, const traffic_t *own)
{
    surroundings_t surroundings = {own->plan.cruise, {true, true}, FAR_APART};
    for (int32_t car = 0; car < setup->event.cars; car++)
        notice(&surroundings, setup, &own->body, &state->road.cars[car].body);
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
        const traffic_t *other = &state->road.traffic[slot];
        if (other != own && other->plan.vehicle != VEHICLE_NONE)
            notice(&surroundings, setup, &own->body, &other->body);
    }
    return surroundings;
}

static void choose_offset(traffic_t *traffic, const setup_t *setup)
{
    const cross_section_t road = course_cross_section(setup, &traffic->body);
    traffic->plan.aim =
        course_lane_offset(&road, traffic->plan.lane) + toward(traffic->plan.fork_side, road.split);
}

static void enter(state_t *state, const setup_t *setup, traffic_t *traffic, const body_t *player,
                  uint32_t *random)
{
    traffic->body = *player;
    traffic_plan_t *plan = &traffic->plan;
    plan->vehicle = VEHICLE_SALOON + random_below(random, VEHICLE_COUNT - VEHICLE_SALOON);
    plan->look = random_below(random, UINT8_MAX + 1);
    plan->lane = random_below(random, 3) - 1;
    plan->fork_side = plan->lane != 0 ? plan->lane : plan->look % 2 * 2 - 1;
    const vehicle_t *vehicle = vehicle_of(traffic);
    plan->cruise = vehicle->slowest + random_below(random, vehicle->fastest - vehicle->slowest);
    plan->pace = plan->cruise;
    plan->born_tick = state->race.tick;

    const length_t lead = (NEAREST_ENTRY_METRES + random_below(random, ENTRY_RANGE_METRES)) * METRE;
    traffic->body.offset = plan->fork_side;
    /* On a short lap, any further ahead would be behind. */
    course_advance(setup, &traffic->body,
                   min32(lead, stage_length(course_stage(setup, player)) / 2));
    choose_offset(traffic, setup);
    traffic->body.offset = plan->aim;
    traffic->body.speed = plan->cruise;
    traffic->body.side_speed = 0;
    if (!course_holds(setup, &traffic->body) ||
        look_around(state, setup, traffic).nearest < ENTRY_ROOM)
        *traffic = (traffic_t){0};
}

static void choose_lane(const state_t *state, const setup_t *setup, traffic_t *traffic,
                        uint32_t *random)
{
    /* One chance in this many, at each decision. */
    static const uint8_t lane_change_odds[DIFFICULTY_COUNT] = {90, 50, 32, 20};
    traffic_plan_t *plan = &traffic->plan;
    const surroundings_t surroundings = look_around(state, setup, traffic);
    plan->pace = surroundings.pace;
    const bool held_up = surroundings.pace < plan->cruise;
    if (random_below(random, held_up ? 2 : lane_change_odds[setup->event.difficulty]) != 0)
        return;
    const int32_t side = plan->lane != 0 ? -plan->lane : random_below(random, 2) * 2 - 1;
    if (!surroundings.room[side > 0] || abs32(traffic->body.side_speed) > LANE_CHANGE_SPEED / 2)
        return;
    plan->lane += side;
    const bool in_widening =
        traffic->body.distance >= stage_length(course_stage(setup, &traffic->body));
    if (plan->lane != 0 && !in_widening)
        plan->fork_side = plan->lane;
}

static void decide(state_t *state, const setup_t *setup, int32_t slot)
{
    const event_t *event = &setup->event;
    const int32_t player = remainder16((uint16_t)slot, (uint16_t)event->players);
    const body_t *player_body = &state->road.cars[player].body;
    timing_t *timing = &state->cars[player].timing;
    traffic_t *traffic = &state->road.traffic[slot];
    uint32_t random = (uint32_t)state->race.traffic_random;

    if (traffic->plan.vehicle == VEHICLE_NONE) {
        if (slot < event->traffic + timing->laps && timing->status == STATUS_RACING)
            enter(state, setup, traffic, player_body, &random);
    } else {
        const gap_t gap = course_gap(setup, player_body, &traffic->body);
        if (gap.along < 0 && !gap.parted && !traffic->plan.passed) {
            traffic->plan.passed = true;
            timing_score(timing, event, PASSING_POINTS);
        }
        if (gap.along < -LEFT_BEHIND || gap.along > GONE_AHEAD ||
            (gap.parted && player_body->distance >= 0)) {
            *traffic = (traffic_t){0};
        } else {
            choose_lane(state, setup, traffic, &random);
            choose_offset(traffic, setup);
        }
    }
    state->race.traffic_random = (number_t)random;
}

static void drive(traffic_t *traffic, const setup_t *setup)
{
    body_t *body = &traffic->body;
    const length_t astray = traffic->plan.aim - body->offset;
    if (astray != 0 || body->side_speed != 0) {
        const speed_t limit = min32(LANE_CHANGE_SPEED, KMH(4) + body->speed / 4);
        const speed_t wanted =
            abs32(astray) <= SETTLING_SPEED
                ? astray
                : toward(side_of(astray), clamp32(abs32(astray) / 16, SETTLING_SPEED, limit));
        body->side_speed = fixed_approach(body->side_speed, wanted, KMH(1));
        body->offset = clamp32(body->offset + body->side_speed, -MAX_OFFSET, MAX_OFFSET);
    }
    body->speed += clamp32(traffic->plan.pace - body->speed, -SLOWING_DOWN, SPEEDING_UP);
    if (course_advance(setup, body, body->speed))
        choose_offset(traffic, setup);
}

void traffic_step(state_t *state, const setup_t *setup)
{
    /* One vehicle decides in each tick, which keeps the worst tick cheap. */
    const int32_t deciding_slot = state->race.tick % MAX_TRAFFIC;
    if (deciding_slot < setup->event.traffic_most)
        decide(state, setup, deciding_slot);
    for (int32_t slot = 0; slot < setup->event.traffic_most; slot++) {
        if (state->road.traffic[slot].plan.vehicle != VEHICLE_NONE)
            drive(&state->road.traffic[slot], setup);
    }
}
