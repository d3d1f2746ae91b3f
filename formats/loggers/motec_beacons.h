/* Where a MoTeC log's laps and sectors end: in the .ldx beside it, or in one of its channels. */
#ifndef FORMATS_LOGGERS_MOTEC_BEACONS_H
#define FORMATS_LOGGERS_MOTEC_BEACONS_H

#include "formats/io/line_reader.h"
#include "formats/loggers/channel_log.h"

/* The lines are left rewound. */
bool motec_ldx_recognises(line_reader_t *lines);

/* Adds the marks of the .ldx that is named like the log, if there is one. Those of another outing
 * are left out, with a warning. */
bool motec_ldx_read_beside(channel_log_t *log, double duration_s, fault_t *fault);

/* Adds the marks that a real logger writes, in code, as a channel. */
void motec_read_beacon_channel(channel_log_t *log, int32_t channel);

#endif
