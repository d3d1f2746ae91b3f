/* What a camera, a HUD and sound need of a car and a ghost does not store, worked out from what it
 * does. Only the score cannot be. */
#ifndef LIB_GHOSTS_INFERENCE_H
#define LIB_GHOSTS_INFERENCE_H

#include "engine/state/state.h"

/* The part that depends on the ticks before. Each is the state's field of that name. */
typedef struct {
    ratio_t crank;
    ticks_t line_tick, split_tick, time_left;
    angle_t heading;
    speed_t side_speed;
    quaternion_t gaze;
    ticks_t condition_age, bump_tick, penalty_tick;

    /* As of the last tick, to tell what changes. */
    number_t laps, sector, resets, condition, legs;
    millis_t penalty;
    length_t offset;
} inference_t;

/* The states are a ghost's, of a single car. Start with the first, and step with each of the rest.
 */
inference_t inference_start(const setup_t *setup, const state_t *state);
void inference_step(inference_t *inference, const setup_t *setup, const state_t *state);

/* Fills in the state that it has last been given. */
void inference_apply(const inference_t *inference, const setup_t *setup, state_t *state);

#endif
