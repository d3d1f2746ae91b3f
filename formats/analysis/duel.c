#include "formats/analysis/duel.h"

#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "formats/io/memory.h"

#include <inttypes.h>
#include <stdlib.h>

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

static headway_t headway_in(const round_t *round, size_t side, length_t distance)
{
    return round->laps[side] * HEADWAY_LAP + distance * HEADWAY_LAP / round->length;
}

/* In whole segments. */
static length_t reach_of(const ghost_t *ghost, const round_t *round, size_t side)
{
    if (lap_time(ghost, round->laps[side]) != NO_TIME)
        return round->length;
    const headway_t past_line = ghost_furthest(ghost) - round->laps[side] * HEADWAY_LAP;
    const int64_t segments =
        past_line < HEADWAY_LAP ? past_line * (round->length / SEGMENT_LENGTH) / HEADWAY_LAP : 0;
    return segments > 0 ? (length_t)segments * SEGMENT_LENGTH : 0;
}

static moment_t moment_at(const duel_t *duel, const round_t *round, size_t side, length_t distance)
{
    const ghost_t *ghost = duel->ghosts[side];
    moment_t moment;
    if (ghost_arrival(ghost, headway_in(round, side, distance), &moment))
        return moment;
    /* A ghost of one lap begins just past the line. */
    return (moment_t){.tick = distance == round->length ? ghost->last_tick : ghost->first_tick};
}

millis_t duel_time(const duel_t *duel, const round_t *round, size_t side, length_t distance)
{
    const ghost_t *ghost = duel->ghosts[side];
    const int32_t lap = round->laps[side];
    millis_t time = distance == round->length ? lap_time(ghost, lap) : 0;
    if (distance > 0 && distance < round->length)
        time =
            ghost_clock(ghost, moment_at(duel, round, side, distance)) - ghost_split(ghost, lap, 0);
    return (millis_t)((uint32_t)round->spent[side] + (uint32_t)time);
}

ticks_t duel_tick(const duel_t *duel, const round_t *round, size_t side, length_t distance)
{
    const moment_t moment = moment_at(duel, round, side, distance);
    return moment.tick + (moment.share != 0);
}

millis_t duel_sector_time(const duel_t *duel, const round_t *round, size_t side, int32_t sector)
{
    const ghost_t *ghost = duel->ghosts[side];
    const int32_t lap = round->laps[side];
    const millis_t start = ghost_split(ghost, lap, sector);
    const millis_t end =
        ghost_split(ghost, lap + (sector + 1) / SECTORS_PER_LAP, (sector + 1) % SECTORS_PER_LAP);
    return start != NO_TIME && end >= start ? end - start : NO_TIME;
}

/* Returns whether both completed it. */
static bool add_round(duel_t *duel, int32_t lap_a, int32_t lap_b)
{
    const ghost_t *const *ghosts = duel->ghosts;
    if (!begins_lap(ghosts[0], lap_a) || !begins_lap(ghosts[1], lap_b))
        return false;
    round_t round = {{lap_a, lap_b},
                     {ghost_lap(ghosts[0], lap_a)->stage, ghost_lap(ghosts[1], lap_b)->stage},
                     .spent = {duel->times[0], duel->times[1]}};
    round.length = race_lap_length(&ghosts[1]->setup, round.stages[1]);
    round.reach = min32(reach_of(ghosts[0], &round, 0), reach_of(ghosts[1], &round, 1));
    const millis_t times[2] = {duel_time(duel, &round, 0, round.reach),
                               duel_time(duel, &round, 1, round.reach)};
    if (round.reach == 0 || times[0] < round.spent[0] || times[1] < round.spent[1])
        return false;
    duel->rounds =
        memory_grow(duel->rounds, &duel->round_capacity, duel->round_count + 1, sizeof round);
    duel->rounds[duel->round_count++] = round;
    duel->times[0] = times[0];
    duel->times[1] = times[1];
    return round.reach == round.length;
}

static bool is_all_of(const duel_t *duel, size_t side)
{
    const timing_t *timing = &duel->ghosts[side]->timing;
    return timing->status == STATUS_FINISHED && (size_t)timing->laps == duel->round_count;
}

static bool has_driven(const ghost_t *ghost, int32_t lap)
{
    return begins_lap(ghost, lap) && lap_time(ghost, lap) != NO_TIME;
}

/* Like laps are paired; but ghosts of two different laps of a trial can only be paired as
 * they are. */
static bool open_races(duel_t *duel, fault_t *fault)
{
    int32_t laps[2] = {first_lap_of(duel->ghosts[0]), first_lap_of(duel->ghosts[1])};
    const int32_t later = max32(laps[0], laps[1]);
    if (duel->ghosts[0]->setup.event.mode != MODE_TRIAL ||
        (has_driven(duel->ghosts[0], later) && has_driven(duel->ghosts[1], later)))
        laps[0] = laps[1] = later;
    while (add_round(duel, laps[0]++, laps[1]++))
        continue;
    duel->is_whole = is_all_of(duel, 0) && is_all_of(duel, 1);
    for (size_t side = 0; side < 2 && duel->is_whole; side++)
        duel->times[side] = timing_result(&duel->ghosts[side]->timing);
    return duel->round_count > 0 ||
           FAIL(fault, "%s and %s have no stretch of road in common from a line on",
                duel->ghosts[0]->file, duel->ghosts[1]->file);
}

static bool has_lap(const ghost_t *ghost, int32_t lap, fault_t *fault)
{
    return has_driven(ghost, lap) ||
           FAIL(fault, "%s: has no completed lap %" PRId32, ghost->file, lap + 1);
}

bool duel_open(duel_t *duel, const ghost_t *a, const ghost_t *b, const int32_t laps[2],
               fault_t *fault)
{
    *duel = (duel_t){.ghosts = {a, b}};
    if (!ghost_suits(b, &a->setup, a->file, fault))
        return false;
    if (laps[0] == EVERY_LAP)
        return open_races(duel, fault);
    if (!has_lap(a, laps[0], fault) || !has_lap(b, laps[1], fault))
        return false;
    if (ghost_lap(a, laps[0])->stage != ghost_lap(b, laps[1])->stage)
        return FAIL(fault,
                    "lap %" PRId32 " of %s and lap %" PRId32 " of %s are of different stages",
                    laps[0] + 1, a->file, laps[1] + 1, b->file);
    duel->is_whole = add_round(duel, laps[0], laps[1]);
    return true;
}

int32_t duel_best_lap(const ghost_t *ghost, int32_t except)
{
    int32_t best = EVERY_LAP;
    for (int32_t lap = first_lap_of(ghost); lap_time(ghost, lap) != NO_TIME; lap++) {
        if (lap != except && (best == EVERY_LAP || lap_time(ghost, lap) < lap_time(ghost, best)))
            best = lap;
    }
    return best;
}

bool duel_open_alone(duel_t *duel, const ghost_t *ghost, int32_t lap, fault_t *fault)
{
    const int32_t best = duel_best_lap(ghost, EVERY_LAP);
    if (ghost->setup.event.mode != MODE_TRIAL || best == EVERY_LAP)
        return duel_open(duel, ghost, ghost, (int32_t[2]){lap, lap}, fault);
    if (lap != EVERY_LAP)
        return duel_open(duel, ghost, ghost, (int32_t[2]){best, lap}, fault);
    *duel = (duel_t){.ghosts = {ghost, ghost}};
    for (lap = first_lap_of(ghost); add_round(duel, best, lap); lap++)
        continue;
    return true;
}

void duel_free(duel_t *duel)
{
    free(duel->rounds);
}
