/* Who is ahead of whom among ghosts and a driven car, and by how long. */
#ifndef LIB_GHOSTS_STANDINGS_H
#define LIB_GHOSTS_STANDINGS_H

#include "engine/scene/frame_spec.h"
#include "lib/ghosts/lap_shift.h"

/* The further is ahead; and of two that have finished, the quicker. */
typedef struct {
    course_position_t position; /* no further than the finish */
    millis_t result;            /* or NO_TIME */
    millis_t penalty;           /* of a driven car, so far */
    course_position_t actual_position;
    const ghost_t *ghost; /* NULL for a driven car whose past is not known */
    lap_shift_t shift;    /* of the ghost; the rest is by the race's laps and clock */
} standing_t;

/* In this event, at a tick when it was at that position. */
standing_t standing_of_ghost(const ghost_t *ghost, const lap_shift_t *shift, const event_t *event,
                             ticks_t tick, course_position_t position);

/* A ghost of one lap stands as if that were the first. */
standing_t standing_at_end(const ghost_t *ghost, const event_t *event);

/* `drive` is the car's own ghost, or NULL if there is none. */
standing_t standing_of_car(const frame_spec_t *spec, const ghost_t *drive);

/* Less than 0 if the first is ahead. */
int standing_compare(const standing_t *a, const standing_t *b);

/* Their indices, leader first. Those that are level keep their order. */
void standings_sort(uint16_t order[], const standing_t standings[], int32_t count);

/* The indices of the first few, of `count` standings and one after them: the followed car's, whose
 * place this returns. It wins a tie; the others go by `order`. */
int32_t standings_find_leaders(int32_t leaders[RANKED_LEADERS], const standing_t standings[],
                               const uint16_t order[], int32_t count);

/* How long ago the ghost was where a car is, whose clock shows `now`; or NO_GAP. That holds for a
 * car that stands or goes back. */
millis_t gap_to_ghost(const ghost_t *ghost, const lap_shift_t *shift, course_position_t position,
                      ticks_t tick, millis_t now);

/* How far one is behind the leader, or NO_GAP. */
millis_t standing_gap(const standing_t *leader, const standing_t *other, ticks_t tick);

#endif
