/* Makes a ghost of a ghost file or a replay. */
#include "engine/race/race.h"
#include "formats/io/memory.h"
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

static bool add_state(ghost_t *ghost, const state_t *state, fault_t *fault)
{
    const int32_t index = state_cache_count(ghost->states);
    if (index == 0) {
        ghost->first_tick = state->race.tick;
        ghost->timing = state->cars[0].timing;
        ghost->first_lap = ghost->timing.laps;
    }
    if (!has_consistent_times(ghost, state))
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged at tick %" PRId32 ": its laps or times are out of order",
                       ghost->file, state->race.tick);
    state_cache_add(ghost->states, state);
    note_lap(ghost, state);
    ghost->last_tick = state->race.tick;
    ghost->timing = state->cars[0].timing;

    const size_t second = (size_t)index / TICKS_PER_SECOND;
    const course_position_t here = course_position_of(&ghost->setup, state, 0);
    const course_position_t before =
        index > 0 ? ghost->furthest[(index - 1) / TICKS_PER_SECOND] : here;
    ghost->furthest =
        memory_grow(ghost->furthest, &ghost->second_capacity, second + 1, sizeof *ghost->furthest);
    ghost->furthest[second] =
        here > before && ghost->timing.status != STATUS_TIMEOUT ? here : before;
    return true;
}

static void choose_name(ghost_t *ghost)
{
    const char *driver = ghost->setup.entrants[0].driver;
    const char *slash = strrchr(ghost->file, '/');
    const char *base = slash != NULL ? slash + 1 : ghost->file;
    const char *dot = strrchr(base, '.');
    if (*driver != '\0')
        snprintf(ghost->name, sizeof ghost->name, "%s", driver);
    else
        snprintf(ghost->name, sizeof ghost->name, "%.*s",
                 (int)(dot != NULL && dot != base ? (size_t)(dot - base) : strlen(base)), base);
}

static void fill(ghost_t *ghost, series_t *series, const setup_t *setup, const state_t *state,
                 int32_t car, fault_t *fault)
{
    layout_t layout;
    ghost_row_layout(&layout, setup);
    ghost_setup_from_race(&ghost->setup, setup, car);
    ghost->setup_hash = series->ghost != NULL ? series->ghost->setup_hash : setup_hash(setup);
    ghost->car = series->ghost != NULL ? series->ghost->car : car;
    ghost->file = memory_format("%s", series->name);
    ghost->states = state_cache_create(&layout);
    choose_name(ghost);
    state_t single_car = {0};
    do {
        int64_t row[GHOST_ROW_FIELDS];
        ghost_row_pack(row, &layout, state, car);
        ghost_row_unpack(&single_car, &layout, row);
    } while (add_state(ghost, &single_car, fault) && series_next(series, fault));
}

bool ghost_load(ghost_t *ghost, const char *path, int32_t car, fault_t *fault)
{
    *ghost = (ghost_t){0};
    series_t *series = series_open_race(path, fault);
    if (series == NULL)
        return false;
    const replay_t *replay = series->replay;
    if (series->ghost != NULL)
        fill(ghost, series, &series->ghost->setup, &series->ghost->state, 0, fault);
    else if (replay == NULL)
        fault_set(fault, VERDICT_ERROR, "%s: this is %s, and a ghost or a replay is needed",
                  series->name, series_kind_name(series));
    else if (replay_resolve_car(replay, &car, fault))
        fill(ghost, series, &replay->setup, &replay->state, car, fault);
    series_close(series);
    return fault_is_benign(fault);
}
