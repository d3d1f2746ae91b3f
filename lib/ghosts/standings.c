#include "lib/ghosts/standings.h"

#include <string.h>

static standing_t standing_of_lap(standing_t standing, ticks_t tick)
{
    const ghost_t *ghost = standing.ghost;
    const course_position_t line =
        (ghost->first_lap + standing.shift.laps + 1) * COURSE_POSITION_LAP;
    /* Its lap begins within the tick before its first. */
    if (tick + standing.shift.ahead.tick + 1 < ghost->first_tick) {
        standing.position = INT64_MIN;
    } else if (standing.position >= line) {
        standing.position = line;
        standing.result = lap_shift_clock(&standing.shift, ghost->timing.line_time);
    }
    return standing;
}

standing_t standing_of_ghost(const ghost_t *ghost, const lap_shift_t *shift, const event_t *event,
                             ticks_t tick, course_position_t position)
{
    standing_t standing = {position, NO_TIME, .actual_position = position, ghost, *shift};
    if (ghost->restarts)
        return standing_of_lap(standing, tick);
    const timing_t *last = &ghost->timing;
    /* One from a longer race finishes where this one does. */
    const bool is_longer = event->mode == MODE_TRIAL && event->laps != 0 &&
                           event->laps < last->laps + (last->status != STATUS_FINISHED);
    if (tick < ghost->first_tick) {
        standing.position = INT64_MIN;
    } else if (is_longer && position >= event->laps * COURSE_POSITION_LAP) {
        standing.position = event->laps * COURSE_POSITION_LAP;
        standing.result = ghost_split(ghost, event->laps, 0);
    } else if (last->status == STATUS_FINISHED && tick >= last->done_tick) {
        standing.position = last->laps * COURSE_POSITION_LAP;
        standing.result = timing_result(last);
    }
    return standing;
}

standing_t standing_at_end(const ghost_t *ghost, const event_t *event)
{
    const lap_shift_t shift = lap_shift_for(ghost, &(timing_t){0});
    return standing_of_ghost(ghost, &shift, event, MAX_TICKS,
                             ghost_furthest(ghost) + shift.laps * COURSE_POSITION_LAP);
}

standing_t standing_of_car(const frame_spec_t *spec, const ghost_t *drive)
{
    const timing_t *timing = &spec->before->cars[spec->car].timing;
    const course_position_t position = course_position_of(spec->setup, spec->before, spec->car);
    const bool has_finished = timing->status == STATUS_FINISHED;
    return (standing_t){has_finished ? timing->laps * COURSE_POSITION_LAP : position,
                        has_finished ? timing_result(timing) : NO_TIME, timing->penalty,
                        .actual_position = position, .ghost = drive};
}

int standing_compare(const standing_t *a, const standing_t *b)
{
    if (a->position != b->position)
        return a->position > b->position ? -1 : 1;
    /* Unsigned, NO_TIME is the longest. */
    return ((uint32_t)a->result > (uint32_t)b->result) -
           ((uint32_t)a->result < (uint32_t)b->result);
}

/* A merge sort, since qsort is not stable and takes no context. */
void standings_sort(uint16_t order[], const standing_t standings[], int32_t count)
{
    uint16_t runs[MAX_GHOSTS];
    for (int32_t i = 0; i < count; i++)
        order[i] = (uint16_t)i;
    for (int32_t run = 1; run < count; run *= 2) {
        memcpy(runs, order, (size_t)count * sizeof *order);
        for (int32_t at = 0; at < count;) {
            const int32_t middle = min32(at + run, count);
            const int32_t end = min32(middle + run, count);
            for (int32_t left = at, right = middle; at < end; at++) {
                const bool takes_left =
                    right == end ||
                    (left < middle &&
                     standing_compare(&standings[runs[left]], &standings[runs[right]]) <= 0);
                order[at] = runs[takes_left ? left++ : right++];
            }
        }
    }
}

int32_t standings_find_leaders(int32_t leaders[RANKED_LEADERS], const standing_t standings[],
                               const uint16_t order[], int32_t count)
{
    int32_t own_place = 1;
    leaders[0] = count;
    for (int32_t i = 0; i < count; i++) {
        const standing_t *standing = &standings[order[i]];
        own_place += standing_compare(standing, &standings[count]) < 0;
        int32_t at = min32(i + 1, RANKED_LEADERS);
        for (; at > 0 && standing_compare(standing, &standings[leaders[at - 1]]) < 0; at--) {
            if (at < RANKED_LEADERS)
                leaders[at] = leaders[at - 1];
        }
        if (at < RANKED_LEADERS)
            leaders[at] = order[i];
    }
    return own_place;
}

/* What its clock showed when it first came so far. A ghost of one lap has no row at the line, but
 * it knows when it crossed. */
static bool find_clock(millis_t *clock, const ghost_t *ghost, course_position_t position)
{
    moment_t moment;
    if (ghost_arrival(ghost, position, &moment)) {
        *clock = ghost_clock(ghost, moment);
        return true;
    }
    const course_position_t line = ghost->first_lap * COURSE_POSITION_LAP;
    if (!ghost->restarts || position < line || position > ghost_furthest(ghost))
        return false;
    const millis_t began = ghost_split(ghost, ghost->first_lap, 0);
    const millis_t first = ghost_clock(ghost, (moment_t){.tick = ghost->first_tick});
    const course_position_t reach = ghost_position(ghost, ghost->first_tick) - line;
    *clock =
        began + (millis_t)((double)(first - began) * (double)(position - line) / (double)reach);
    return true;
}

millis_t gap_to_ghost(const ghost_t *ghost, const lap_shift_t *shift, course_position_t position,
                      ticks_t tick, millis_t now)
{
    millis_t came = 0;
    millis_t left = 0;
    position -= shift->laps * COURSE_POSITION_LAP;
    /* It may be beside the car on a stretch that it has been along before. */
    const moment_t moment = {.tick = tick + shift->ahead.tick};
    if (shift->ahead.share == 0 && moment.tick >= ghost->first_tick &&
        moment.tick <= ghost->last_tick && ghost_position(ghost, moment.tick) == position &&
        lap_shift_clock(shift, ghost_clock(ghost, moment)) == now)
        return 0;
    if (!find_clock(&came, ghost, position))
        return NO_GAP;
    if (!find_clock(&left, ghost, position + 1))
        left = ghost_clock(ghost, (moment_t){.tick = ghost->last_tick});
    const millis_t then = clamp32(now, lap_shift_clock(shift, came), lap_shift_clock(shift, left));
    return (millis_t)((uint32_t)now - (uint32_t)then);
}

static millis_t clock_of(const standing_t *standing, ticks_t tick)
{
    const lap_shift_t *shift = &standing->shift;
    const moment_t now = {tick + shift->ahead.tick, shift->ahead.share};
    return standing->ghost != NULL ? lap_shift_clock(shift, ghost_clock(standing->ghost, now))
                                   : timing_clock(now) + standing->penalty;
}

millis_t standing_gap(const standing_t *leader, const standing_t *other, ticks_t tick)
{
    if (tick < GREEN_LIGHT_TICK || other->position == INT64_MIN)
        return NO_GAP;
    if (other->result != NO_TIME)
        return leader->result != NO_TIME && leader->position == other->position
                   ? other->result - leader->result
                   : NO_GAP;
    if (leader->ghost != NULL)
        return gap_to_ghost(leader->ghost, &leader->shift, other->position, tick,
                            clock_of(other, tick));
    /* A live car has no past to look in, but a ghost has a future. */
    const millis_t lead =
        gap_to_ghost(other->ghost, &other->shift, leader->position, tick,
                     leader->result != NO_TIME ? leader->result : clock_of(leader, tick));
    return lead != NO_GAP ? -lead : NO_GAP;
}
