/* The race as a client expects it to go, ahead of what the server has confirmed. The other drivers
 * are taken to go on as they were; where they did not, it rolls back and runs again. */
#ifndef CLI_NET_FORECAST_H
#define CLI_NET_FORECAST_H

#include "engine/race/state.h"
#include "formats/protocol/packet.h"

/* Give it a setup and a car, zero the rest, and correct it once. */
typedef struct {
    const setup_t *setup;
    int32_t car; /* or SPECTATOR */

    state_t before, state;
    ticks_t end_tick;   /* that of `state`, unless the race is over by then */
    ticks_t first_tick; /* since which all of its own inputs are known */
    input_t own[MAX_LEAD_TICKS];
    input_t guesses[MAX_CARS];
    bool is_wrong;
} forecast_t;

/* Takes in what a tick's inputs truly were. Ticks come in order. */
void forecast_confirm(forecast_t *forecast, ticks_t tick, const input_t inputs[]);

/* Rolls back to the last confirmed state, if that is called for, and comes forward again. */
void forecast_correct(forecast_t *forecast, const state_t *truth);

/* Goes on a tick, which must be less than MAX_LEAD_TICKS past the truth. */
void forecast_step(forecast_t *forecast, const input_t *own);

#endif
