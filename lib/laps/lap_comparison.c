#include "lib/laps/lap_comparison.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "formats/io/memory.h"

#include <inttypes.h>

static millis_t lap_time(const ghost_t *ghost, int32_t lap)
{
    const millis_t end = ghost_split(ghost, lap + 1, 0);
    return end != NO_TIME ? end - ghost_split(ghost, lap, 0) : NO_TIME;
}

/* It has the lap from the line on, and the lap is not the one in which it pulls up. */
static bool begins_lap(const ghost_t *ghost, int32_t lap)
{
    const millis_t first_time =
        ghost_clock(ghost, (moment_t){.tick = max32(ghost->first_tick - 1, 0)});
    return ghost_lap(ghost, lap) != NULL && ghost_split(ghost, lap, 0) >= first_time &&
           (ghost->timing.status != STATUS_FINISHED || lap < ghost->timing.laps);
}

static int32_t first_lap_of(const ghost_t *ghost)
{
    return ghost->first_lap + !begins_lap(ghost, ghost->first_lap);
}

static course_position_t position_in(const lap_pair_t *pair, size_t side, length_t distance)
{
    return pair->laps[side] * COURSE_POSITION_LAP + distance * COURSE_POSITION_LAP / pair->length;
}

/* In whole segments. */
static length_t driven_length(const lap_pair_t *pair, size_t side)
{
    const ghost_t *ghost = pair->ghosts[side];
    if (lap_time(ghost, pair->laps[side]) != NO_TIME)
        return pair->length;
    const course_position_t past_line =
        ghost_furthest(ghost) - pair->laps[side] * COURSE_POSITION_LAP;
    const int64_t segments = past_line < COURSE_POSITION_LAP
                                 ? past_line * (pair->length / SEGMENT_LENGTH) / COURSE_POSITION_LAP
                                 : 0;
    return segments > 0 ? (length_t)segments * SEGMENT_LENGTH : 0;
}

static moment_t moment_at(const lap_pair_t *pair, size_t side, length_t distance)
{
    const ghost_t *ghost = pair->ghosts[side];
    moment_t moment;
    if (ghost_arrival(ghost, position_in(pair, side, distance), &moment))
        return moment;
    /* A ghost of one lap begins just past the line. */
    return (moment_t){.tick = distance == pair->length ? ghost->last_tick : ghost->first_tick};
}

millis_t lap_pair_time(const lap_pair_t *pair, size_t side, length_t distance)
{
    const ghost_t *ghost = pair->ghosts[side];
    const int32_t lap = pair->laps[side];
    millis_t time = distance == pair->length ? lap_time(ghost, lap) : 0;
    if (distance > 0 && distance < pair->length)
        time = ghost_clock(ghost, moment_at(pair, side, distance)) - ghost_split(ghost, lap, 0);
    return (millis_t)((uint32_t)pair->time_before[side] + (uint32_t)time);
}

ticks_t lap_pair_tick(const lap_pair_t *pair, size_t side, length_t distance)
{
    const moment_t moment = moment_at(pair, side, distance);
    return moment.tick + (moment.share != 0);
}

millis_t lap_pair_sector_time(const lap_pair_t *pair, size_t side, int32_t sector)
{
    const ghost_t *ghost = pair->ghosts[side];
    const int32_t lap = pair->laps[side];
    const millis_t start = ghost_split(ghost, lap, sector);
    const millis_t end =
        ghost_split(ghost, lap + (sector + 1) / SECTORS_PER_LAP, (sector + 1) % SECTORS_PER_LAP);
    return start != NO_TIME && end >= start ? end - start : NO_TIME;
}

/* Returns whether both completed it. */
static bool add_pair(lap_comparison_t *comparison, int32_t lap_a, int32_t lap_b)
{
    const ghost_t *const *ghosts = comparison->ghosts;
    if (!begins_lap(ghosts[0], lap_a) || !begins_lap(ghosts[1], lap_b))
        return false;
    lap_pair_t pair = {{ghosts[0], ghosts[1]},
                       {lap_a, lap_b},
                       {ghost_lap(ghosts[0], lap_a)->stage, ghost_lap(ghosts[1], lap_b)->stage},
                       .time_before = {comparison->times[0], comparison->times[1]}};
    pair.length = race_lap_length(&ghosts[1]->setup, pair.stages[1]);
    pair.common_length = min32(driven_length(&pair, 0), driven_length(&pair, 1));
    const millis_t times[2] = {lap_pair_time(&pair, 0, pair.common_length),
                               lap_pair_time(&pair, 1, pair.common_length)};
    if (pair.common_length == 0 || times[0] < pair.time_before[0] || times[1] < pair.time_before[1])
        return false;
    comparison->pairs = memory_grow(comparison->pairs, &comparison->pair_capacity,
                                    comparison->pair_count + 1, sizeof pair);
    comparison->pairs[comparison->pair_count++] = pair;
    comparison->times[0] = times[0];
    comparison->times[1] = times[1];
    return pair.common_length == pair.length;
}

static bool is_all_of(const lap_comparison_t *comparison, size_t side)
{
    const timing_t *timing = &comparison->ghosts[side]->timing;
    return timing->status == STATUS_FINISHED && (size_t)timing->laps == comparison->pair_count;
}

static bool has_driven(const ghost_t *ghost, int32_t lap)
{
    return begins_lap(ghost, lap) && lap_time(ghost, lap) != NO_TIME;
}

/* Like laps are paired, except for ghosts of two different laps of a trial. */
static bool open_races(lap_comparison_t *comparison, fault_t *fault)
{
    int32_t laps[2] = {first_lap_of(comparison->ghosts[0]), first_lap_of(comparison->ghosts[1])};
    const int32_t later = max32(laps[0], laps[1]);
    if (comparison->ghosts[0]->setup.event.mode != MODE_TRIAL ||
        (has_driven(comparison->ghosts[0], later) && has_driven(comparison->ghosts[1], later)))
        laps[0] = laps[1] = later;
    while (add_pair(comparison, laps[0]++, laps[1]++))
        continue;
    comparison->is_whole = is_all_of(comparison, 0) && is_all_of(comparison, 1);
    for (size_t side = 0; side < 2 && comparison->is_whole; side++)
        comparison->times[side] = timing_result(&comparison->ghosts[side]->timing);
    return comparison->pair_count > 0 ||
           FAIL(fault, "%s and %s have no stretch of road in common from a line on",
                comparison->ghosts[0]->file, comparison->ghosts[1]->file);
}

static bool has_lap(const ghost_t *ghost, int32_t lap, fault_t *fault)
{
    return has_driven(ghost, lap) ||
           FAIL(fault, "%s: has no completed lap %" PRId32, ghost->file, lap + 1);
}

bool lap_comparison_open(lap_comparison_t *comparison, const ghost_t *a, const ghost_t *b,
                         const int32_t laps[2], fault_t *fault)
{
    *comparison = (lap_comparison_t){.ghosts = {a, b}};
    if (!ghost_check_course(b, &a->setup, a->file, fault))
        return false;
    if (laps[0] == EVERY_LAP)
        return open_races(comparison, fault);
    if (!has_lap(a, laps[0], fault) || !has_lap(b, laps[1], fault))
        return false;
    if (ghost_lap(a, laps[0])->stage != ghost_lap(b, laps[1])->stage)
        return FAIL(fault,
                    "lap %" PRId32 " of %s and lap %" PRId32 " of %s are of different stages",
                    laps[0] + 1, a->file, laps[1] + 1, b->file);
    comparison->is_whole = add_pair(comparison, laps[0], laps[1]);
    return true;
}

int32_t ghost_best_lap(const ghost_t *ghost, int32_t except)
{
    int32_t best = EVERY_LAP;
    for (int32_t lap = first_lap_of(ghost); lap_time(ghost, lap) != NO_TIME; lap++) {
        if (lap != except && (best == EVERY_LAP || lap_time(ghost, lap) < lap_time(ghost, best)))
            best = lap;
    }
    return best;
}

bool lap_comparison_open_single(lap_comparison_t *comparison, const ghost_t *ghost, int32_t lap,
                                fault_t *fault)
{
    const int32_t best = ghost_best_lap(ghost, EVERY_LAP);
    if (ghost->setup.event.mode != MODE_TRIAL || best == EVERY_LAP)
        return lap_comparison_open(comparison, ghost, ghost, (int32_t[2]){lap, lap}, fault);
    if (lap != EVERY_LAP)
        return lap_comparison_open(comparison, ghost, ghost, (int32_t[2]){best, lap}, fault);
    *comparison = (lap_comparison_t){.ghosts = {ghost, ghost}};
    for (lap = first_lap_of(ghost); add_pair(comparison, best, lap); lap++)
        continue;
    return true;
}

void lap_comparison_free(lap_comparison_t *comparison)
{
    memory_free(comparison->pairs);
}
