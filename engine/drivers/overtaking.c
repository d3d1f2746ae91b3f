#include "engine/drivers/overtaking.h"

#include "engine/road/vehicle_specs.h"

enum {
    HORIZON_TICKS = SECONDS(3),
    SIDE_CLEARANCE = CENTIMETRES(45),
    SWERVE_SPEED = KMH(26),
    REACTION_TICKS = 14,
    CHANGE_COST = 14, /* against 2 for each tick of warning lost */
    DETOUR_COST = 9,  /* for each line away from the preferred one */
    BLOCKED_COST = 1000,
};

/* Another vehicle, as the stretch of road that the car's centre must stay out of. */
typedef struct {
    length_t left, right;
    length_t room; /* bumper to bumper */
    speed_t closing;
    ticks_t warning; /* until they are level */
} hazard_t;

typedef struct {
    int32_t count;
    hazard_t hazards[MAX_CARS + MAX_TRAFFIC];
} hazards_t;

/* `drift` is how far the other vehicle is about to move across the road. */
static void add_hazard(hazards_t *all, const setup_t *setup, const body_t *own, const body_t *other,
                       const vehicle_t *size, length_t drift)
{
    const gap_t gap = course_gap(setup, own, other);
    const length_t length = size->half_length + CAR_HALF_LENGTH + METRE;
    if (gap.parted || gap.along < -length)
        return;
    const length_t room = max32(0, gap.along - length);
    /* One that is no slower is still in the way of a car that wants to be faster. */
    const speed_t closing = own->speed - other->speed;
    const ticks_t warning = room / max32(closing, KMH(20));
    const length_t centre = own->offset + gap.across;
    const length_t width = size->half_width + CAR_HALF_WIDTH + SIDE_CLEARANCE;
    if (warning < HORIZON_TICKS) {
        all->hazards[all->count++] =
            (hazard_t){centre + min32(drift, 0) - width, centre + max32(drift, 0) + width, room,
                       closing, warning};
    }
}

static void find_hazards(hazards_t *all, const setup_t *setup, const state_t *state, int32_t car)
{
    static const vehicle_t rival = {.half_width = CAR_HALF_WIDTH, .half_length = CAR_HALF_LENGTH};
    const body_t *own = &state->road.cars[car].body;
    all->count = 0;
    for (int32_t i = 0; i < setup->event.cars; i++) {
        const body_t *other = &state->road.cars[i].body;
        if (i != car && state->cars[i].timing.status == STATUS_RACING)
            add_hazard(all, setup, own, other, &rival, other->side_speed * 8);
    }
    for (int32_t i = 0; i < setup->event.traffic_most; i++) {
        const traffic_t *traffic = &state->road.traffic[i];
        if (traffic->plan.vehicle != VEHICLE_NONE)
            add_hazard(all, setup, own, &traffic->body, vehicle_of(traffic),
                       traffic->plan.aim - traffic->body.offset);
    }
}

static ticks_t swerve_ticks(length_t across)
{
    return REACTION_TICKS + abs32(across) / SWERVE_SPEED;
}

static bool covers(const hazard_t *hazard, length_t offset)
{
    return offset > hazard->left && offset < hazard->right;
}

/* Where a car that moves from one offset to another gets clear of a hazard. */
static length_t far_edge(const hazard_t *hazard, length_t from, length_t to)
{
    return to > from ? hazard->right : hazard->left;
}

static int32_t danger(const hazards_t *all, length_t from, length_t to)
{
    int32_t cost = 0;
    for (int32_t i = 0; i < all->count; i++) {
        const hazard_t *hazard = &all->hazards[i];
        const bool is_on_the_way =
            hazard->left < max32(from, to) && hazard->right > min32(from, to);
        const length_t middle = (hazard->left + hazard->right) / 2;
        const bool cuts_across =
            (from < middle) != (to < middle) || (!covers(hazard, from) && is_on_the_way);
        if (covers(hazard, to))
            cost += 2 * (HORIZON_TICKS - hazard->warning);
        if (cuts_across && hazard->warning < swerve_ticks(far_edge(hazard, from, to) - from))
            cost += BLOCKED_COST;
    }
    return cost;
}

static bool must_brake(const hazards_t *all, length_t from, length_t to, accel_t brakes)
{
    for (int32_t i = 0; i < all->count; i++) {
        const hazard_t *hazard = &all->hazards[i];
        const bool is_ahead =
            from > hazard->left + SIDE_CLEARANCE && from < hazard->right - SIDE_CLEARANCE;
        const bool gets_round =
            !covers(hazard, to) &&
            hazard->warning > swerve_ticks(far_edge(hazard, from, to) - from) - REACTION_TICKS / 2;
        const ticks_t matching_ticks = hazard->closing / (brakes / ACCELS_PER_SPEED);
        if (is_ahead && !gets_round && hazard->closing > 0 &&
            hazard->room < METRE + hazard->closing * (matching_ticks / 2 + REACTION_TICKS / 2))
            return true;
    }
    return false;
}

length_t line_offset(const cross_section_t *road, int32_t fork_side, int32_t line)
{
    const length_t spacing = (road->half_width - CAR_HALF_WIDTH - CENTIMETRES(40)) / LINE_LIMIT;
    return toward(fork_side, road->split) + line * spacing;
}

line_choice_t line_choose(const setup_t *setup, const state_t *state, int32_t car,
                          int32_t fork_side, int32_t present, int32_t preferred)
{
    const body_t *body = &state->road.cars[car].body;
    const cross_section_t road = course_cross_section(setup, body);
    hazards_t all;
    find_hazards(&all, setup, state, car);

    int32_t best = present;
    int32_t lowest_cost = INT32_MAX;
    for (int32_t line = -LINE_LIMIT; line <= LINE_LIMIT; line++) {
        const int32_t cost = danger(&all, body->offset, line_offset(&road, fork_side, line)) +
                             (line != present ? CHANGE_COST : 0) +
                             DETOUR_COST * abs32(line - preferred);
        if (cost < lowest_cost) {
            lowest_cost = cost;
            best = line;
        }
    }
    return (line_choice_t){best, must_brake(&all, body->offset, line_offset(&road, fork_side, best),
                                            setup->entrants[car].chassis.brakes)};
}
