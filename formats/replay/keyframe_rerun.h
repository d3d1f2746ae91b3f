/* A second run of a race that starts afresh from each keyframe, in dirty memory. If it ever parts
 * from the first, the simulation depends on something that a replay does not hold. */
#ifndef FORMATS_REPLAY_KEYFRAME_RERUN_H
#define FORMATS_REPLAY_KEYFRAME_RERUN_H

#include "engine/state/state.h"

/* Call with each state of the first run, and the inputs that led to it. Returns the first slot in
 * which the rerun differs, or NULL. */
const slot_t *keyframe_rerun_step(state_t *rerun, const setup_t *setup, const layout_t *layout,
                                  const input_t inputs[], const state_t *state);

#endif
