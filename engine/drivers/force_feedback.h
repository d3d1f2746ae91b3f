/* Force feedback and rumble. Like sound, it is read from the state. */
#ifndef ENGINE_DRIVERS_FORCE_FEEDBACK_H
#define ENGINE_DRIVERS_FORCE_FEEDBACK_H

#include "engine/state/state.h"

typedef struct {
    ratio_t force;      /* on a wheel, toward the right; from -ONE to ONE */
    ratio_t thud, buzz; /* a pad's heavy and light motors */
} feedback_t;

feedback_t feedback_of(const state_t *state, const setup_t *setup, int32_t car);

#endif
