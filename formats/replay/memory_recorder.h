/* Lean replays that are written to memory. Each function appends to `out`, if it succeeds. */
#ifndef FORMATS_REPLAY_MEMORY_RECORDER_H
#define FORMATS_REPLAY_MEMORY_RECORDER_H

#include "formats/replay/replay.h"

/* Runs a race on inputs that are packed as on a tape. */
bool memory_record_race(bytes_t *out, const setup_t *setup, const bytes_t *inputs, fault_t *fault);

/* Copies a replay that is open at tick 0 to be verified. It fails unless that is whole and does
 * verify, since the copy has a fresh claim. */
bool memory_record_copy(bytes_t *out, replay_t *replay, fault_t *fault);

#endif
