#include "engine/stunt/lap_progress.h"

#include "engine/state/timing.h"

enum {
    CORRIDOR = 30 * METRE, /* to either side; within it, cutting a corner is free */
    MOST_DROP = 10 * METRE,
    REJOIN_RANGE = 9 * METRE,
    REJOIN_TICKS = 20,
    MOST_STEPS = 24, /* in one tick */
    LEAST_PENALTY_MS = 500,
    PENALTY_MS_PER_METRE = 100,
};

/* A place, as seen from one step. */
typedef struct {
    route_step_t step;
    length_t along;
    vector_t gap; /* from the nearest point of the step */
} projection_t;

static projection_t project_onto(const world_t *world, route_mark_t mark, vector_t place)
{
    projection_t projection = {.step = route_step(world, mark)};
    const vector_t from_start = vector_limit(vector_sub(place, projection.step.from.at), 1 << 29);
    projection.along = vector_dot(from_start, projection.step.direction);
    projection.gap = vector_move(from_start, projection.step.direction,
                                 -clamp32(projection.along, 0, projection.step.length));
    return projection;
}

/* A car may fly as high over the route as it likes. */
static bool is_in_corridor(const projection_t *projection)
{
    return vector_is_within(vector_level(projection->gap), CORRIDOR) &&
           projection->gap.y > -MOST_DROP;
}

/* A car that is high in the air is placed by what is under it. */
static projection_t project_below(const world_t *world, route_mark_t mark, vector_t place)
{
    const projection_t projection = project_onto(world, mark, place);
    if (projection.gap.y < MOST_DROP / 2 || projection.step.from.up.y < ONE * 3 / 4)
        return projection;
    place.y = max32(projection.step.from.at.y, projection.step.to.at.y);
    return project_onto(world, mark, place);
}

static int64_t find_nearest(route_mark_t *mark, const world_t *world, int32_t piece, vector_t place)
{
    int64_t least = INT64_MAX;
    for (route_mark_t trial = {piece, 0}; trial.step < route_step_count(&world->pieces[piece]);
         trial.step++) {
        const vector_t gap = project_onto(world, trial, place).gap;
        if (vector_product(gap, gap) < least) {
            least = vector_product(gap, gap);
            *mark = trial;
        }
    }
    return least;
}

/* In a split, a car is on whichever branch it is nearer. */
static void choose_branch(route_mark_t *mark, const world_t *world, vector_t place)
{
    const uint16_t previous = world->pieces[mark->piece].previous;
    if (previous == NO_PIECE || world->pieces[previous].next[1] == NO_PIECE)
        return;
    const uint16_t *branches = world->pieces[previous].next;
    const uint16_t other = branches[branches[0] == mark->piece];
    const vector_t gap = project_onto(world, *mark, place).gap;
    route_mark_t nearest = *mark;
    if (other != NO_PIECE && !vector_is_within(gap, 5 * METRE) &&
        find_nearest(&nearest, world, other, place) < vector_product(gap, gap) / 2)
        *mark = nearest;
}

static bool has_line_between(const world_t *world, int32_t from, int32_t to)
{
    return from != to && (from == 0 || to == world->header->goal);
}

static void apply_projection(route_state_t *route, const world_t *world, route_mark_t mark,
                             const projection_t *projection)
{
    route->piece = mark.piece;
    route->step = mark.step;
    route->distance =
        route_distance(world, mark, fixed_share(projection->along, projection->step.length)) -
        route->before_line * route_lap_length(world);
    const vector_t right = vector_cross(projection->step.direction, projection->step.from.up);
    route->offset = clamp32(vector_dot(projection->gap, right), -MAX_STRAY, MAX_STRAY);
}

/* Moves the car's mark along with it. Returns whether it crossed a line forward. */
static bool follow(stunt_car_t *car, projection_t *projection, const world_t *world)
{
    route_state_t *route = &car->route;
    const vector_t place = stunt_place(car);
    route_mark_t mark = progress_mark(car);
    bool has_crossed = false;
    choose_branch(&mark, world, place);
    *projection = project_below(world, mark, place);
    const int32_t way =
        (projection->along >= projection->step.length) - (projection->along < -METRE);
    for (int32_t i = 0; i < MOST_STEPS && is_in_corridor(projection) && !has_crossed; i++) {
        route_mark_t next = mark;
        if (way > 0 && projection->along >= projection->step.length &&
            route_advance(world, &next, 0)) {
            has_crossed = has_line_between(world, mark.piece, next.piece);
        } else if (way < 0 && projection->along < 0 && route_retreat(world, &next) &&
                   !(route->before_line && has_line_between(world, next.piece, mark.piece))) {
            route->before_line |= has_line_between(world, next.piece, mark.piece);
        } else {
            break;
        }
        mark = next;
        *projection = project_below(world, mark, place);
    }
    if (has_crossed && route->before_line) {
        route->before_line = 0;
        has_crossed = false;
    }
    apply_projection(route, world, mark, projection);
    return has_crossed;
}

/* Finds the step, at or after the car's own, that it is beside. It keeps no time. */
static void settle(stunt_car_t *car, const world_t *world)
{
    projection_t projection;
    follow(car, &projection, world);
}

void progress_go_back(stunt_car_t *car, const world_t *world, int32_t piece)
{
    /* A car that has come round to the grid at the end of a lap is still on that lap. */
    const bool is_before_line = car->route.before_line || (piece == 0 && car->route.piece != 0);
    car->route = (route_state_t){piece, .before_line = is_before_line,
                                 .penalty_tick = car->route.penalty_tick};
    settle(car, world);
}

void progress_find_place(stunt_car_t *car, const world_t *world)
{
    route_mark_t mark = progress_mark(car);
    find_nearest(&mark, world, mark.piece, stunt_place(car));
    car->route.step = mark.step;
    settle(car, world);
}

/* A later part of the route that the car is driving along. */
static bool find_later(route_mark_t *found, const stunt_car_t *car, const world_t *world)
{
    const vector_t place = stunt_place(car);
    const vector_t course = vector_unit(stunt_velocity(car));
    length_t earliest = INT32_MAX;
    tile_search_t search = world_search(world, place, 0);
    for (const tile_t *tile; (tile = world_next_tile(&search)) != NULL;) {
        for (uint16_t piece = tile->first_piece; piece != NO_PIECE;
             piece = world->pieces[piece].next_in_tile) {
            route_mark_t mark = {piece, 0};
            if (find_nearest(&mark, world, piece, place) > (int64_t)REJOIN_RANGE * REJOIN_RANGE)
                continue;
            const length_t distance = route_distance(world, mark, ONE);
            /* Seen from the grid, the end of the lap is behind. */
            const bool is_behind = car->route.before_line
                                       ? distance > route_lap_length(world) / 4 * 3
                                       : piece == 0 && world->header->goal != NO_PIECE;
            if (distance > car->route.distance && distance < earliest && !is_behind &&
                vector_dot(route_step(world, mark).direction, course) > PERCENT(70)) {
                earliest = distance;
                *found = mark;
            }
        }
    }
    return earliest != INT32_MAX;
}

/* It pays for how much further the route goes than a straight line. Returns as `follow` does. */
static bool rejoin(stunt_car_t *car, timing_t *timing, const world_t *world, ticks_t tick)
{
    route_state_t *route = &car->route;
    route_mark_t mark = {0};
    const bool is_driving = car->ride.wheels_down >= 2 && !stunt_has_crashed(car);
    route->rejoining = is_driving && find_later(&mark, car, world) ? route->rejoining + 1 : 0;
    if (route->rejoining < REJOIN_TICKS)
        return false;
    const length_t straight =
        vector_length(project_onto(world, progress_mark(car), stunt_place(car)).gap);
    const length_t left_at = route->distance;
    const projection_t projection = project_onto(world, mark, stunt_place(car));
    *route = (route_state_t){.penalty_tick = route->penalty_tick};
    apply_projection(route, world, mark, &projection);
    const millis_t penalty =
        (millis_t)(((int64_t)route->distance - left_at - straight) * PENALTY_MS_PER_METRE / METRE);
    if (penalty >= LEAST_PENALTY_MS) {
        timing->penalty = min32(timing->penalty + penalty, MAX_TICKS);
        route->penalty_tick = tick + 1;
    }
    return mark.piece == world->header->goal;
}

static moment_t moment_of(ticks_t tick, length_t from, length_t to, length_t mark)
{
    return (moment_t){tick, fixed_share(clamp32(mark - max32(from, 0), 0, CELL_LENGTH),
                                        clamp32(to - max32(from, 0), 1, CELL_LENGTH))};
}

static void keep_time(timing_t *timing, const stunt_car_t *car, const setup_t *setup,
                      length_t before, ticks_t tick)
{
    const length_t lap_length = route_lap_length(&setup->track.world);
    if (timing->sector == 0 && !car->route.before_line)
        timing->sector = 1;
    while (timing->sector > 0 && timing->sector < SECTORS_PER_LAP &&
           car->route.distance >= lap_length / SECTORS_PER_LAP * timing->sector)
        timing_split(timing, moment_of(tick, before, car->route.distance,
                                       lap_length / SECTORS_PER_LAP * timing->sector));
}

void progress_step(stunt_car_t *car, timing_t *timing, const setup_t *setup, ticks_t tick)
{
    const world_t *world = &setup->track.world;
    route_state_t *route = &car->route;
    const length_t before = route->distance;
    projection_t projection;
    bool has_lapped = follow(car, &projection, world);
    if (timing->status != STATUS_RACING)
        return;
    const speed_t forward = vector_dot(stunt_velocity(car), projection.step.direction);
    route->astray = stunt_count_while(!is_in_corridor(&projection), route->astray);
    const bool is_going_back =
        forward < -KMH(15) && !car->ride.reversing && !stunt_has_crashed(car);
    route->wrong_way = stunt_count_while(route->astray == 0 && is_going_back, route->wrong_way);
    if (route->astray == 0)
        route->rejoining = 0;
    else if (!has_lapped)
        has_lapped = rejoin(car, timing, world, tick);
    if (!has_lapped) {
        keep_time(timing, car, setup, before, tick);
        return;
    }
    timing_lap(timing, (moment_t){tick, ONE - fixed_share(projection.along, max32(forward, 1))});
    if (timing->laps == setup->event.laps || world->header->goal != NO_PIECE)
        timing_finish(timing, &setup->event, tick);
}
