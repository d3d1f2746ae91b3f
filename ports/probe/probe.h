/* The probe reads a tape, runs its race and writes the trace. It needs no C library: a platform
 * supplies the two functions below and some memory. See docs/porting.md. */
#ifndef PORTS_PROBE_PROBE_H
#define PORTS_PROBE_PROBE_H

#include "engine/math/units.h"

/* Where there are file descriptors, these are they. */
typedef enum { CHANNEL_TRACE = 1, CHANNEL_MESSAGES, CHANNEL_FRAMES } probe_channel_t;

/* Each moves up to `size` bytes and returns how many: 0 at the end, and less than 0 on an error. */
int32_t platform_read(void *bytes, size_t size);
int32_t platform_write(probe_channel_t channel, const void *bytes, size_t size);

/* Enough for the largest track, and for frames of 1920x1080. */
enum { PROBE_AMPLE_BYTES = 64 << 20 };

/* `memory` is aligned for any type. Returns an exit status: 0, or 2 after a message. */
int probe_run(void *memory, size_t size);

#endif
