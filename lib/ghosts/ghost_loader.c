/* Makes a ghost of a ghost file or a replay. */
#include "engine/race/race.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/replay/setup_codec.h"
#include "formats/series/series.h"
#include "lib/ghosts/ghost.h"

#include <inttypes.h>
#include <string.h>

/* A short cut can pass several sectors in one tick. */
static void note_sectors(ghost_t *ghost, int32_t from, int32_t to, millis_t time)
{
    for (int32_t sector = max32(from, 2); sector <= to; sector++)
        ghost->laps[ghost->lap_count - 1].began[sector - 1] = time;
}

static void note_lap(ghost_t *ghost, const state_t *state)
{
    const timing_t *timing = &state->cars[0].timing;
    int32_t first_new = ghost->lap_count > 0 ? ghost->timing.sector + 1 : timing->sector;
    if (ghost_lap(ghost, timing->laps) == NULL) {
        if (ghost->lap_count > 0) {
            note_sectors(ghost, first_new, COUNT_OF(ghost->laps->began), timing->line_time);
            first_new = 2;
        }
        ghost->laps = memory_grow(ghost->laps, &ghost->lap_capacity, ghost->lap_count + 1,
                                  sizeof *ghost->laps);
        ghost->laps[ghost->lap_count++] =
            (ghost_lap_t){race_lap_stage(state, &ghost->setup, 0),
                          {timing->line_time, NO_TIME, NO_TIME, NO_TIME}};
    }
    note_sectors(ghost, first_new, timing->sector, timing->line_time + timing->split);
}

/* Times that could be of no race would overflow the sums that are made of them. */
static bool has_consistent_times(const ghost_t *ghost, const state_t *state)
{
    const timing_t *timing = &state->cars[0].timing;
    const int32_t laps_gained = timing->laps - ghost->timing.laps;
    return (laps_gained == 0 || laps_gained == 1) && timing->line_time >= ghost->timing.line_time &&
           (int64_t)timing->line_time + timing->split <=
               timing_own_clock(timing, (moment_t){state->race.tick, 0});
}

static void note_second(ghost_t *ghost, const state_t *state, const inference_t *inference)
{
    const size_t second = ghost->rows.count / TICKS_PER_SECOND;
    const course_position_t here = course_position_of(&ghost->setup, state, 0);
    if (ghost->rows.count % TICKS_PER_SECOND == 0) {
        ghost->seconds = memory_grow(ghost->seconds, &ghost->second_capacity, second + 1,
                                     sizeof *ghost->seconds);
        ghost->seconds[second] =
            (ghost_second_t){second > 0 ? ghost->seconds[second - 1].furthest : here, *inference};
    }
    if (here > ghost->seconds[second].furthest && ghost->timing.status != STATUS_TIMEOUT)
        ghost->seconds[second].furthest = here;
}

static bool add_row(ghost_t *ghost, const int64_t row[GHOST_ROW_FIELDS], const state_t *state,
                    inference_t *inference, fault_t *fault)
{
    if (ghost->rows.count == 0) {
        ghost->first_tick = state->race.tick;
        ghost->timing = state->cars[0].timing;
        ghost->first_lap = ghost->timing.laps;
        *inference = inference_start(&ghost->setup, state);
    } else {
        inference_step(inference, &ghost->setup, state);
    }
    if (!has_consistent_times(ghost, state))
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged at tick %" PRId32 ": its laps or times are out of order",
                       ghost->file, state->race.tick);
    note_lap(ghost, state);
    ghost->last_tick = state->race.tick;
    ghost->timing = state->cars[0].timing;
    note_second(ghost, state, inference);
    packed_rows_add(&ghost->rows, row);
    return true;
}

static void choose_name(ghost_t *ghost)
{
    const char *driver = ghost->setup.entrants[0].driver;
    const char *name = *driver != '\0' ? driver : path_last_name(ghost->file);
    const size_t length = *driver != '\0' ? strlen(driver) : path_stem_length(ghost->file);
    const size_t room = text_fitting_length(name, MAX_NAME_BYTES);
    snprintf(ghost->name, sizeof ghost->name, "%.*s", (int)(length < room ? length : room), name);
}

struct ghost_recorder {
    ghost_t *ghost;
    int32_t car;
    layout_t layout;
    state_t single_car;
    inference_t inference;
};

static void begin(ghost_recorder_t *recorder, ghost_t *ghost, const char *file,
                  const setup_t *setup, int32_t car)
{
    recorder->ghost = ghost;
    recorder->car = ghost->car = car;
    ghost_row_layout(&recorder->layout, setup);
    ghost_setup_from_race(&ghost->setup, setup, car);
    ghost->setup_hash = setup_hash(setup);
    ghost->file = memory_format("%s", file);
    ghost->rows.width = GHOST_ROW_FIELDS;
    choose_name(ghost);
}

ghost_recorder_t *ghost_recorder_start(ghost_t *ghost, const char *file, const setup_t *setup,
                                       int32_t car)
{
    ghost_recorder_t *recorder = memory_zeroed(1, sizeof *recorder);
    begin(recorder, ghost, file, setup, car);
    return recorder;
}

bool ghost_recorder_add(ghost_recorder_t *recorder, const state_t *state, fault_t *fault)
{
    int64_t row[GHOST_ROW_FIELDS];
    ghost_row_pack(row, &recorder->layout, state, recorder->car);
    ghost_row_restore(&recorder->single_car, setup_is_stunt(&recorder->ghost->setup), row);
    return add_row(recorder->ghost, row, &recorder->single_car, &recorder->inference, fault);
}

void ghost_recorder_finish(ghost_recorder_t *recorder)
{
    packed_rows_finish(&recorder->ghost->rows);
    memory_free(recorder);
}

/* A ghost of each of `count` cars, from `first`. With a lap, that of the first alone. */
static void fill(ghost_t ghosts[], int32_t first, int32_t count, int32_t lap, series_t *series,
                 fault_t *fault)
{
    const setup_t *setup = series->ghost != NULL ? &series->ghost->setup : &series->replay->setup;
    const state_t *state = series->ghost != NULL ? &series->ghost->state : &series->replay->state;
    ghost_recorder_t *recorders = memory_zeroed((size_t)count, sizeof *recorders);
    for (int32_t i = 0; i < count; i++)
        begin(&recorders[i], &ghosts[i], series->name, setup, first + i);
    if (series->ghost != NULL) {
        ghosts->setup_hash = series->ghost->setup_hash;
        ghosts->car = series->ghost->car;
    }
    bool ok = true;
    /* Past the series, since that would make telemetry of each of a ghost's rows. */
    do {
        const int32_t laps_done = state->cars[first].timing.laps;
        for (int32_t i = 0; i < count && ok && laps_done >= lap; i++)
            ok = ghost_recorder_add(&recorders[i], state, fault);
        if (lap != NO_LAP && laps_done > lap)
            break;
    } while (ok && (series->ghost != NULL ? ghost_file_next(series->ghost, fault)
                                          : series_next(series, fault)));
    for (int32_t i = 0; i < count; i++)
        packed_rows_finish(&ghosts[i].rows);
    memory_free(recorders);
}

static bool read_part(ghost_t *ghost, series_t *series, int32_t car, int32_t lap, fault_t *fault)
{
    const replay_t *replay = series->replay;
    if (series->ghost != NULL)
        fill(ghost, 0, 1, lap, series, fault);
    else if (replay == NULL)
        fault_set(fault, VERDICT_ERROR, "%s: this is %s, and a ghost or a replay is needed",
                  series->name, series_kind_name(series));
    else if (replay_resolve_car(replay, &car, fault))
        fill(ghost, car, 1, lap, series, fault);
    return fault_is_benign(fault);
}

static bool load_part(ghost_t *ghost, const char *path, int32_t car, int32_t lap, fault_t *fault)
{
    *ghost = (ghost_t){0};
    series_t *series = series_open_race(path, fault);
    const bool ok = series != NULL && read_part(ghost, series, car, lap, fault);
    series_close(series);
    return ok;
}

bool ghost_read(ghost_t *ghost, series_t *series, int32_t car, fault_t *fault)
{
    *ghost = (ghost_t){0};
    return read_part(ghost, series, car, NO_LAP, fault);
}

bool ghost_load(ghost_t *ghost, const char *path, int32_t car, fault_t *fault)
{
    return load_part(ghost, path, car, NO_LAP, fault);
}

bool ghost_load_lap(ghost_t *ghost, const char *path, int32_t lap, fault_t *fault)
{
    return load_part(ghost, path, OWN_CAR, lap, fault) &&
           (ghost_lap_time(ghost, lap) != NO_TIME ||
            FAIL(fault, "%s: there is no whole lap %" PRId32, path, lap + 1));
}

int32_t ghost_load_every_car(ghost_t ghosts[MAX_CARS], const char *path)
{
    fault_t fault = {0};
    series_t *series = series_open_race(path, &fault);
    int32_t count = series != NULL && series->replay != NULL ? series->replay->setup.event.cars : 0;
    if (count > 0)
        fill(ghosts, 0, count, NO_LAP, series, &fault);
    series_close(series);
    while (count > 0 && !fault_is_benign(&fault))
        ghost_free(&ghosts[--count]);
    return count;
}
