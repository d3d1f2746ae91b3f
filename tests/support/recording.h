/* Replays in memory, for tests to cut, damage and forge. */
#ifndef TESTS_SUPPORT_RECORDING_H
#define TESTS_SUPPORT_RECORDING_H

#include "formats/replay/recorder.h"
#include "formats/replay/replay.h"
#include "tests/support/fixture.h"

/* Called with each state before it is recorded, and with NULL before the ending is written. */
typedef void forger_t(recorder_t *recorder, state_t *state);

/* An AI lap of a short track with two traffic cars, stopped at `last_tick`. `forge` may be NULL. */
bytes_t recording_make(ticks_t last_tick, bool is_lean, forger_t *forge);

/* A race from its present state, which the AI drives to its end. From `stall_tick` car 0 brakes for
 * five seconds. The path lasts until the test ends. */
const char *recording_of(fixture_t *race, ai_kind_t kind, ticks_t stall_tick);

typedef struct {
    fault_t fault;
    int64_t ticks, first_bad_tick; /* -1 if it would not open; NO_TICK if none is bad */
    uint64_t state_hash;
} reading_t;

reading_t recording_read(const void *bytes, size_t size, replay_mode_t mode);

/* Removes a folder and all that is in it. */
void remove_tree(const char *folder);

#endif
