/* Every channel of a log at chosen times, in one pass over its rows. */
#ifndef LIB_LAPS_CHANNEL_SAMPLING_H
#define LIB_LAPS_CHANNEL_SAMPLING_H

#include "formats/loggers/channel_log.h"

/* The times must not go back. Returns each channel's `count` values, one channel after another,
 * for the caller to free. They are interpolated, and whole between two samples that are whole, as a
 * gear's are. Beyond its samples a channel holds the nearest, and with none it is NaN. */
double *channel_log_sample(channel_log_t *log, const double times_s[], size_t count);

#endif
