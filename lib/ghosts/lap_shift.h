/* Moves a ghost of one lap to the lap that a car is on, so that their stopwatches start together:
 * at the line, or on the first lap at the green light. */
#ifndef LIB_GHOSTS_LAP_SHIFT_H
#define LIB_GHOSTS_LAP_SHIFT_H

#include "lib/ghosts/ghost.h"

/* It is all zeros for a ghost that keeps the race's clock. */
typedef struct {
    moment_t ahead; /* add it to the race's time to get the ghost's */

    /* Add these to the ghost's to get the race's. */
    int32_t laps;
    millis_t clock;   /* with penalties */
    millis_t penalty; /* that part of it */
} lap_shift_t;

/* Whether a ghost is a single lap to a race like this. */
bool ghost_is_one_lap(const ghost_t *ghost, const event_t *event);

/* For the car with this timing. Outside a time trial each lap is another road, so the ghost drives
 * only its own. */
lap_shift_t lap_shift_for(const ghost_t *ghost, const timing_t *timing);

/* A time on the ghost's clock, on the race's. */
millis_t lap_shift_clock(const lap_shift_t *shift, millis_t time);

/* As ghost_state and ghost_whole_state, at a tick of the race and with the race's laps and times.
 */
void lap_shift_state(const lap_shift_t *shift, const ghost_t *ghost, ticks_t tick, state_t *state);
void lap_shift_whole_state(const lap_shift_t *shift, const ghost_t *ghost, const setup_t *setup,
                           ticks_t tick, state_t *state);

#endif
