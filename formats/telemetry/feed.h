/* Telemetry as a race is run, as JSON Lines. */
#ifndef FORMATS_TELEMETRY_FEED_H
#define FORMATS_TELEMETRY_FEED_H

#include "engine/race/state.h"
#include "formats/io/fault.h"

typedef struct feed feed_t;

/* A feed that `is_live` never holds up the race: a reader that falls behind loses whole ticks. Any
 * other waits for its reader, until `must_stop` says so. `flags` are those of output_open. Returns
 * NULL on a fault. */
feed_t *feed_open(const char *path, unsigned flags, bool is_live, bool (*must_stop)(void),
                  fault_t *fault);

/* States must come in order, but may start again at tick 0. */
void feed_add(feed_t *feed, const setup_t *setup, const state_t *state);

/* A live feed gives its reader two seconds more. Returns how many lines it has lost in all. */
int64_t feed_close(feed_t *feed, fault_t *fault);

#endif
