/* Which lap `--lap best` means in a race of ours. */
#ifndef LIB_PLAYBACK_BEST_LAP_H
#define LIB_PLAYBACK_BEST_LAP_H

#include "formats/io/fault.h"

#include <stdint.h>

/* Gives the number of a car's quickest whole lap in a replay, a ghost or their telemetry,
 * and fails if it has none. Any other log leaves the number as it is. */
bool file_best_lap(int32_t *lap, const char *path, int32_t car, fault_t *fault);

#endif
