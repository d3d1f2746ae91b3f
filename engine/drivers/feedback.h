/* What a driver's hands feel. Like sound, it is read from the state. */
#ifndef ENGINE_DRIVERS_FEEDBACK_H
#define ENGINE_DRIVERS_FEEDBACK_H

#include "engine/race/state.h"

typedef struct {
    ratio_t force;      /* on a wheel, toward the right; from -ONE to ONE */
    ratio_t thud, buzz; /* a pad's heavy and light motors */
} feedback_t;

feedback_t feedback_of(const state_t *state, const setup_t *setup, int32_t car);

#endif
