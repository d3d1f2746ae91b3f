/* Units as loggers spell them, and headings that have a unit in them. */
#ifndef FORMATS_LOGGERS_CHANNEL_UNITS_H
#define FORMATS_LOGGERS_CHANNEL_UNITS_H

#include "formats/loggers/channel_log.h"

/* Each has the unit that channel_role_t gives it. */
typedef enum {
    MEASURE_COUNT, /* whose unit, if it has one, means nothing */
    MEASURE_TIME,
    MEASURE_LENGTH,
    MEASURE_ARC,
    MEASURE_SPEED,
    MEASURE_ACCELERATION,
    MEASURE_REVS,
    MEASURE_PEDAL,
    MEASURE_STEERING,
} measure_t;

/* Fills in all but the channel. Fails for a unit that is not of that measure, and for none where
 * it would be a guess. */
bool channel_unit_read(measure_t measure, const char *unit, role_source_t *source);

/* For a message: "km/h, mph, m/s". */
const char *channel_unit_examples(measure_t measure);

/* Takes the unit out of "Speed (km/h) *OBD" or "v [mph]". Brackets that hold a word, as in
 * "Brake (calculated)", are part of the name. */
log_channel_t channel_heading_split(const char *heading);

#endif
