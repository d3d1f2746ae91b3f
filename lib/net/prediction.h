/* Client-side prediction with rollback. The other drivers are assumed to repeat their last
 * confirmed input; where they did not, the race is simulated again. */
#ifndef LIB_NET_PREDICTION_H
#define LIB_NET_PREDICTION_H

#include "engine/state/state.h"
#include "formats/protocol/packet.h"

/* Give it a setup and a car, zero the rest, and correct it once. */
typedef struct {
    const setup_t *setup;
    int32_t car; /* or SPECTATOR */

    state_t before, state;
    ticks_t end_tick;   /* that of `state`, unless the race is over by then */
    ticks_t first_tick; /* since which all of its own inputs are known */
    input_t own[MAX_LEAD_TICKS];
    input_t assumed_inputs[MAX_CARS];
    bool is_mispredicted;
} prediction_t;

/* Takes a tick's confirmed inputs. Ticks come in order. */
void prediction_confirm(prediction_t *prediction, ticks_t tick, const input_t inputs[]);

/* Rolls back to the last confirmed state, after a misprediction, and simulates forward again. */
void prediction_correct(prediction_t *prediction, const state_t *confirmed);

/* Advances a tick, which must be less than MAX_LEAD_TICKS past the confirmed state. */
void prediction_step(prediction_t *prediction, const input_t *own);

#endif
