/* Streams telemetry as JSON Lines during a race. The caller must ignore SIGPIPE, or a reader that
 * leaves would end the program. */
#ifndef FORMATS_TELEMETRY_TELEMETRY_STREAM_H
#define FORMATS_TELEMETRY_TELEMETRY_STREAM_H

#include "engine/state/state.h"
#include "formats/io/fault.h"

typedef struct telemetry_stream telemetry_stream_t;

/* A stream that `is_live` never holds up the race: a reader that falls behind loses whole ticks.
 * Any other waits for its reader, until `must_stop` says so. `flags` are those of output_open.
 * Returns NULL on a fault. */
telemetry_stream_t *telemetry_stream_open(const char *path, unsigned flags, bool is_live,
                                          bool (*must_stop)(void), fault_t *fault);

/* States must come in order, but may start again at tick 0. */
void telemetry_stream_add(telemetry_stream_t *stream, const setup_t *setup, const state_t *state);

/* After this, the next state may be of any tick. */
void telemetry_stream_jump(telemetry_stream_t *stream, const setup_t *setup);

/* A live stream gives its reader two seconds more. Returns how many lines it has lost in all. */
int64_t telemetry_stream_close(telemetry_stream_t *stream, fault_t *fault);

#endif
