/* A row of numbers as short text, for the report, whose series.js reads it.
 *
 * The text is of integers in the base-64 VLQ of source maps. The first is a power of ten, in whose
 * units the rest are each the step from the value before, or at first from 0. */
#ifndef LIB_LAPS_PACKED_SERIES_H
#define LIB_LAPS_PACKED_SERIES_H

#include "formats/io/json.h"

/* The power of ten that gives from 1,000 to 10,000 steps between the least value and the most. */
int series_fitting_power(const double values[], size_t count);

/* A row that never changes is packed as one value, and one with any that is not finite as null. */
json_t *series_pack(const double values[], size_t count, int power);

#endif
