#include "lib/outing/race_outing.h"

#include "engine/race/geometry.h"
#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "lib/outing/lap_vetting.h"
#include "lib/outing/stage_corners.h"

enum { APPROACH_M = 120 };

static const trace_kind_t known_traces[] = {TRACE_X,     TRACE_Y,        TRACE_Z,
                                            TRACE_SPEED, TRACE_THROTTLE, TRACE_BRAKE,
                                            TRACE_STEER, TRACE_GEAR,     TRACE_PENALTY};

/* The centre line of a road's lap, a segment at a time. */
typedef struct {
    const ghost_t *ghost;
    state_t last; /* which knows the way taken at each fork */
    track_cursor_t cursor;
    int32_t lap, segment;
    int64_t ends[2][3];
} road_walk_t;

static void walk_to(road_walk_t *walk, int32_t lap, int32_t segment)
{
    const setup_t *setup = &walk->ghost->setup;
    if (lap == walk->lap && segment == walk->segment)
        return;
    if (lap != walk->lap || segment < walk->segment)
        walk->cursor = (track_cursor_t){0};
    for (int32_t end = 0; end < 2; end++)
        geometry_of(setup->event.simulation)
            ->centre_line(walk->ends[end], &walk->cursor, setup, &walk->last, lap,
                          (segment + end) * SEGMENT_LENGTH);
    walk->lap = lap;
    walk->segment = segment;
}

static void place_on_road(double position_m[3], road_walk_t *walk, const state_t *state)
{
    const setup_t *setup = &walk->ghost->setup;
    const length_t distance = race_lap_distance(state, setup, 0);
    const int32_t lap = state->cars[0].timing.laps;
    /* A car that slips back stays with its segment, since the walk only goes forward. */
    walk_to(walk, lap, max32(distance / SEGMENT_LENGTH, lap == walk->lap ? walk->segment : 0));
    const double along = (double)distance / SEGMENT_LENGTH - walk->segment;
    const double aside = (double)race_motion(state, setup, 0).offset / SEGMENT_LENGTH;
    double step[3];
    for (size_t axis = 0; axis < 3; axis++)
        step[axis] = (double)(walk->ends[1][axis] - walk->ends[0][axis]);
    const double right[3] = {-step[2], 0, step[0]};
    for (size_t axis = 0; axis < 3; axis++)
        position_m[axis] =
            ((double)walk->ends[0][axis] + along * step[axis] + aside * right[axis]) / METRE;
}

static void add_sample(outing_t *outing, size_t sample, road_walk_t *walk, const state_t *state)
{
    const setup_t *setup = &outing->ghost->setup;
    const car_t *car = &state->cars[0];
    const motion_t motion = race_motion(state, setup, 0);
    double values[TRACE_COUNT] = {
        [TRACE_SPEED] = (double)motion.speed * TICKS_PER_SECOND / METRE,
        [TRACE_THROTTLE] = (double)car->controls.throttle / PEDAL_MAX,
        [TRACE_BRAKE] = (double)car->controls.brake / PEDAL_MAX,
        [TRACE_STEER] = (double)car->controls.steer / STEER_MAX,
        [TRACE_GEAR] = motion.is_reversing ? -1 : car->drivetrain.gear,
        [TRACE_PENALTY] = car->timing.penalty / 1000.0,
    };
    if (setup_is_stunt(setup)) {
        const car_pose_t pose = race_car_pose(&walk->cursor, setup, state, 0);
        for (size_t axis = 0; axis < 3; axis++)
            values[TRACE_X + axis] = (double)pose.position[axis] / METRE;
    } else {
        place_on_road(&values[TRACE_X], walk, state);
    }
    for (size_t i = 0; i < COUNT_OF(known_traces); i++)
        outing->traces[known_traces[i]][sample] = (float)values[known_traces[i]];
    outing->times_s[sample] = (double)state->race.tick / TICKS_PER_SECOND;
    outing->lap_distances_m[sample] = (float)race_lap_distance(state, setup, 0) / METRE;
    outing->top_speed_mps = fmax(outing->top_speed_mps, values[TRACE_SPEED]);
}

/* A clock's reading among the outing's times, given a tick that has the same penalty. */
static double time_of_reading_s(const outing_t *outing, millis_t reading_ms, ticks_t tick)
{
    state_t state;
    ghost_state(outing->ghost, tick, &state);
    return (double)GREEN_LIGHT_TICK / TICKS_PER_SECOND +
           (reading_ms - state.cars[0].timing.penalty) / 1000.0;
}

/* The lap has the ticks from `first` to before `end`. */
static void add_lap(outing_t *outing, int32_t index, ticks_t first, ticks_t end)
{
    const ghost_t *ghost = outing->ghost;
    const millis_t start_ms = ghost_split(ghost, index, 0);
    const millis_t end_ms = ghost_split(ghost, index + 1, 0);
    const bool has_start =
        start_ms >= ghost_clock(ghost, (moment_t){.tick = max32(ghost->first_tick - 1, 0)});
    const ticks_t last = ghost->timing.status == STATUS_TIMEOUT
                             ? min32(ghost->timing.done_tick, ghost->last_tick)
                             : ghost->last_tick;
    const double start_s =
        has_start ? time_of_reading_s(outing, start_ms, first) : (double)first / TICKS_PER_SECOND;
    const double end_s = end_ms != NO_TIME ? time_of_reading_s(outing, end_ms, end)
                                           : (double)last / TICKS_PER_SECOND;
    const lap_kind_t kind = !has_start ? LAP_OUT : end_ms != NO_TIME ? LAP_WHOLE : LAP_CUT_OFF;
    if (end_s <= start_s || (kind == LAP_CUT_OFF && first == ghost->last_tick))
        return;
    lap_t *lap = outing_add_lap(outing, kind, start_s, end_s);
    lap->number = index + 1;
    lap->stage = ghost_lap(ghost, index)->stage;
    if (kind == LAP_WHOLE)
        lap->time_ms = end_ms - start_ms;
    for (int32_t sector = 1; sector < SECTORS_PER_LAP && has_start; sector++) {
        if (ghost_split(ghost, index, sector) != NO_TIME)
            lap->splits_ms[sector - 1] = ghost_split(ghost, index, sector) - start_ms;
    }
}

void race_outing_fill(outing_t *outing)
{
    const ghost_t *ghost = outing->ghost;
    const size_t count = outing->sample_count = (size_t)(ghost->last_tick - ghost->first_tick) + 1;
    outing->times_s = memory_zeroed(count, sizeof *outing->times_s);
    outing->lap_distances_m = memory_zeroed(count, sizeof *outing->lap_distances_m);
    for (size_t i = 0; i < COUNT_OF(known_traces); i++)
        outing->traces[known_traces[i]] = memory_zeroed(count, sizeof(float));
    ticks_t *first_ticks = memory_zeroed(ghost->lap_count + 1, sizeof *first_ticks);
    road_walk_t walk = {ghost, .lap = -1};
    ghost_state(ghost, ghost->last_tick, &walk.last);
    first_ticks[0] = ghost->first_tick;
    for (size_t i = 0, begun = 1; i < count; i++) {
        state_t state;
        ghost_state(ghost, ghost->first_tick + (ticks_t)i, &state);
        add_sample(outing, i, &walk, &state);
        if (state.cars[0].timing.laps == ghost->first_lap + (int32_t)begun)
            first_ticks[begun++] = state.race.tick;
    }
    outing->has_finished = ghost->timing.status == STATUS_FINISHED;
    /* The lap after the finish is only for pulling up. */
    for (size_t i = 0; i + outing->has_finished < ghost->lap_count; i++)
        add_lap(outing, ghost->first_lap + (int32_t)i, first_ticks[i], first_ticks[i + 1]);
    memory_free(first_ticks);
    if (ghost->timing.penalty == 0) {
        memory_free(outing->traces[TRACE_PENALTY]);
        outing->traces[TRACE_PENALTY] = NULL;
    }
    outing->is_race = ghost->first_lap == 0 && ghost->first_tick <= GREEN_LIGHT_TICK + 1;
    outing->lap_origin = LAPS_FROM_MARKS;
    outing->position_interval_s = 1.0 / TICKS_PER_SECOND;
    outing->origin = (origin_t){.source = "Chicane"};
    track_name_text(outing->origin.track, ghost->setup.track.header->name);
    snprintf(outing->origin.car, sizeof outing->origin.car, "%s", ghost->setup.entrants[0].model);
    snprintf(outing->origin.driver, sizeof outing->origin.driver, "%s",
             ghost->setup.entrants[0].driver);
    laps_vet(outing);
}

void race_course_fill(course_t *course, const setup_t *setup)
{
    size_t capacity = 0;
    track_name_text(course->name, setup->track.stages[course->stage].name);
    course->length_m = (double)race_lap_length(setup, course->stage) / METRE;
    course->approach_m = APPROACH_M;
    for (stage_corner_t corner = {0}; stage_corner_next(&corner, &setup->track, course->stage);) {
        course->corners =
            memory_grow(course->corners, &capacity, course->corner_count + 1, sizeof(corner_t));
        course->corners[course->corner_count++] =
            (corner_t){corner.number, corner.side, corner.radius_m, (double)corner.entry / METRE,
                       fmin((double)corner.exit / METRE, course->length_m)};
    }
}
