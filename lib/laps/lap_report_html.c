/* The page is fixed; all that it shows comes from the JSON that is put into it. */
#include "lib/laps/lap_report_html.h"

#include "engine/math/fixed.h"
#include "engine/race/geometry.h"
#include "engine/race/race.h"
#include "formats/io/memory.h"

#include <string.h>

#define DATA_MARK "\"DATA\""

/* A long race is sampled more thinly, so that its page stays at a few megabytes. */
enum { MOST_POINTS = 40000 };

enum { TRACE_SPEED, TRACE_THROTTLE, TRACE_BRAKE, TRACE_STEER, TRACE_GEAR, TRACE_TIME, TRACE_COUNT };

static void append(json_t *array, int64_t value)
{
    json_array_append_new(array, json_integer(value));
}

static length_t next_point(const lap_pair_t *pair, length_t distance, length_t step)
{
    return distance == pair->common_length ? NO_DISTANCE
                                           : distance + min32(step, pair->common_length - distance);
}

static json_t *json_traces(const lap_pair_t *pair, size_t side, length_t step)
{
    static const char *const names[TRACE_COUNT] = {"speed_dkmh", "throttle", "brake",
                                                   "steer",      "gear",     "time_ms"};
    static const unit_t kmh = {UNIT_speed};
    json_t *object = json_object();
    json_t *traces[TRACE_COUNT];
    for (size_t i = 0; i < TRACE_COUNT; i++)
        json_object_set_new(object, names[i], traces[i] = json_array());
    ticks_t tick = lap_pair_tick(pair, side, 0);
    for (length_t at = 0; at != NO_DISTANCE; at = next_point(pair, at, step)) {
        const ticks_t last_tick = lap_pair_tick(pair, side, at);
        state_t state;
        input_t pedals = {0};
        int32_t ticks = 0;
        /* The throttle's mean and the brake's peak, so that a brief press between points shows. */
        for (tick = min32(tick, last_tick); tick <= last_tick; tick++) {
            ghost_state(pair->ghosts[side], tick, &state);
            if (state.cars[0].timing.status == STATUS_RACING && ticks < UINT16_MAX) {
                pedals.throttle += state.cars[0].controls.throttle;
                pedals.brake = max32(pedals.brake, state.cars[0].controls.brake);
                ticks++;
            }
        }
        ghost_state(pair->ghosts[side], last_tick, &state);
        append(traces[TRACE_SPEED], race_motion(&state, &pair->ghosts[side]->setup, 0).speed * 10 *
                                        kmh.numerator / kmh.denominator);
        append(traces[TRACE_THROTTLE], pedals.throttle / max32(ticks, 1));
        append(traces[TRACE_BRAKE], pedals.brake);
        append(traces[TRACE_STEER], state.cars[0].controls.steer);
        append(traces[TRACE_GEAR], state.cars[0].drivetrain.gear);
        append(traces[TRACE_TIME], lap_pair_time(pair, side, at));
    }
    return object;
}

static void add_centre_line(json_t *map, const ghost_t *ghost, const lap_pair_t *pair,
                            length_t step)
{
    const geometry_t *geometry = geometry_of(ghost->setup.event.simulation);
    state_t last;
    ghost_state(ghost, ghost->last_tick, &last);
    track_cursor_t cursor = {0};
    for (length_t at = 0; at != NO_DISTANCE; at = next_point(pair, at, step)) {
        int64_t position[3];
        geometry->centre_line(position, &cursor, &ghost->setup, &last, pair->laps[1], at);
        append(json_object_get(map, "at_m"), at / METRE);
        append(json_object_get(map, "x_dm"), position[0] * 10 / METRE);
        append(json_object_get(map, "z_dm"), position[2] * 10 / METRE);
    }
}

static json_t *json_points(const lap_comparison_t *comparison)
{
    const lap_pair_t *end = comparison->pairs + comparison->pair_count;
    int64_t segments = 0;
    for (const lap_pair_t *pair = comparison->pairs; pair < end; pair++)
        segments += pair->common_length / SEGMENT_LENGTH;
    const length_t step = (length_t)(1 + segments / MOST_POINTS) * SEGMENT_LENGTH;
    json_t *pairs = json_array();
    for (const lap_pair_t *pair = comparison->pairs; pair < end; pair++) {
        json_t *object = json_pack("{s:[], s:[], s:[]}", "at_m", "x_dm", "z_dm");
        add_centre_line(object, comparison->ghosts[1], pair, step);
        json_object_set_new(object, "a", json_traces(pair, 0, step));
        json_object_set_new(object, "b", json_traces(pair, 1, step));
        json_array_append_new(pairs, object);
    }
    return pairs;
}

void lap_report_write(FILE *file, const lap_comparison_t *comparison)
{
    json_t *data = lap_comparison_json(comparison);
    json_object_set_new(data, "is_one_drive",
                        json_boolean(comparison->ghosts[0] == comparison->ghosts[1]));
    json_object_set_new(data, "points", json_points(comparison));
    char *text = memory_require(json_dumps(data, JSON_COMPACT | JSON_ENSURE_ASCII));
    const char *mark = strstr(report_page, DATA_MARK);
    fwrite(report_page, 1, (size_t)(mark - report_page), file);
    /* These can only be in strings, where they must not end the script or begin a tag. */
    for (const char *next = text; *next != '\0'; next++)
        fprintf(file, strchr("<>&", *next) != NULL ? "\\u%04x" : "%c", *next);
    fputs(mark + strlen(DATA_MARK), file);
    memory_free(text);
    json_decref(data);
}
