/* The page is fixed; all that it shows comes from the JSON that is put into it. */
#include "formats/analysis/report.h"

#include "engine/math/fixed.h"
#include "engine/race/pose.h"
#include "engine/race/race.h"
#include "engine/stunt/route.h"
#include "formats/io/memory.h"

#include <stdlib.h>
#include <string.h>

#define DATA_MARK "\"DATA\""

/* A long race is sampled more thinly, so that its page stays at a few megabytes. */
enum { MOST_POINTS = 40000 };

enum { TRACE_SPEED, TRACE_THROTTLE, TRACE_BRAKE, TRACE_STEER, TRACE_GEAR, TRACE_TIME, TRACE_COUNT };

static void append(json_t *array, int64_t value)
{
    json_array_append_new(array, json_integer(value));
}

static length_t next_point(const round_t *round, length_t distance, length_t step)
{
    return distance == round->reach ? NO_DISTANCE : distance + min32(step, round->reach - distance);
}

static json_t *json_traces(const duel_t *duel, const round_t *round, size_t side, length_t step)
{
    static const char *const names[TRACE_COUNT] = {"speed_dkmh", "throttle", "brake",
                                                   "steer",      "gear",     "time_ms"};
    static const unit_t kmh = {UNIT_speed};
    json_t *object = json_object();
    json_t *traces[TRACE_COUNT];
    for (size_t i = 0; i < TRACE_COUNT; i++)
        json_object_set_new(object, names[i], traces[i] = json_array());
    ticks_t tick = duel_tick(duel, round, side, 0);
    for (length_t at = 0; at != NO_DISTANCE; at = next_point(round, at, step)) {
        const ticks_t last_tick = duel_tick(duel, round, side, at);
        state_t state;
        input_t pedals = {0};
        int32_t ticks = 0;
        /* The throttle's mean and the brake's peak, since a dab between two points must show. */
        for (tick = min32(tick, last_tick); tick <= last_tick; tick++) {
            ghost_state(duel->ghosts[side], tick, &state);
            if (state.cars[0].timing.status == STATUS_RACING && ticks < UINT16_MAX) {
                pedals.throttle += state.cars[0].controls.throttle;
                pedals.brake = max32(pedals.brake, state.cars[0].controls.brake);
                ticks++;
            }
        }
        ghost_state(duel->ghosts[side], last_tick, &state);
        append(traces[TRACE_SPEED], race_motion(&state, &duel->ghosts[side]->setup, 0).speed * 10 *
                                        kmh.numerator / kmh.denominator);
        append(traces[TRACE_THROTTLE], pedals.throttle / max32(ticks, 1));
        append(traces[TRACE_BRAKE], pedals.brake);
        append(traces[TRACE_STEER], state.cars[0].controls.steer);
        append(traces[TRACE_GEAR], state.cars[0].drivetrain.gear);
        append(traces[TRACE_TIME], duel_time(duel, round, side, at));
    }
    return object;
}

static void add_spot(json_t *plan, length_t at, int64_t x, int64_t z)
{
    append(json_object_get(plan, "at_m"), at / METRE);
    append(json_object_get(plan, "x_dm"), x * 10 / METRE);
    append(json_object_get(plan, "z_dm"), z * 10 / METRE);
}

/* Every lap of a trial is drawn in the same place; stages follow on from one another. */
static void add_road(json_t *plan, const ghost_t *ghost, const round_t *round, length_t step)
{
    const setup_t *setup = &ghost->setup;
    state_t last;
    ghost_state(ghost, ghost->last_tick, &last);
    const number_t route = last.road.cars[0].handling.route;
    const int32_t legs = setup->event.mode == MODE_TRIAL ? 0 : min32(round->laps[1], MAX_STAGES);
    survey_t survey = survey_start(setup);
    while (survey.legs < legs || survey.mark.distance < 0)
        survey_extend(&survey, setup, route);
    const int32_t line = survey.segments;
    for (length_t at = 0; at != NO_DISTANCE; at = next_point(round, at, step)) {
        while (survey.segments - line < at / SEGMENT_LENGTH)
            survey_extend(&survey, setup, route);
        add_spot(plan, at, survey.position[0], survey.position[2]);
    }
}

static void add_route(json_t *plan, const ghost_t *ghost, const round_t *round, length_t step)
{
    const world_t *world = &ghost->setup.track.world;
    route_mark_t mark = route_start(world);
    for (length_t at = 0; at != NO_DISTANCE; at = next_point(round, at, step)) {
        const vector_t spot = route_seek(world, &mark, at).at;
        add_spot(plan, at, spot.x, spot.z);
    }
}

static json_t *json_points(const duel_t *duel)
{
    const round_t *end = duel->rounds + duel->round_count;
    int64_t segments = 0;
    for (const round_t *round = duel->rounds; round < end; round++)
        segments += round->reach / SEGMENT_LENGTH;
    const length_t step = (length_t)(1 + segments / MOST_POINTS) * SEGMENT_LENGTH;
    json_t *rounds = json_array();
    for (const round_t *round = duel->rounds; round < end; round++) {
        json_t *object = json_pack("{s:[], s:[], s:[]}", "at_m", "x_dm", "z_dm");
        (setup_is_stunt(&duel->ghosts[1]->setup) ? add_route : add_road)(object, duel->ghosts[1],
                                                                         round, step);
        json_object_set_new(object, "a", json_traces(duel, round, 0, step));
        json_object_set_new(object, "b", json_traces(duel, round, 1, step));
        json_array_append_new(rounds, object);
    }
    return rounds;
}

void report_write(FILE *file, const duel_t *duel)
{
    json_t *data = duel_json(duel);
    json_object_set_new(data, "is_one_drive", json_boolean(duel->ghosts[0] == duel->ghosts[1]));
    json_object_set_new(data, "points", json_points(duel));
    char *text = memory_require(json_dumps(data, JSON_COMPACT | JSON_ENSURE_ASCII));
    const char *mark = strstr(report_page, DATA_MARK);
    fwrite(report_page, 1, (size_t)(mark - report_page), file);
    /* These can only be in strings, where they must not end the script or begin a tag. */
    for (const char *next = text; *next != '\0'; next++)
        fprintf(file, strchr("<>&", *next) != NULL ? "\\u%04x" : "%c", *next);
    fputs(mark + strlen(DATA_MARK), file);
    free(text);
    json_decref(data);
}
