/* Makes a log's traces whole: of one rate, in their ranges, and without what GPS gets wrong. */
#ifndef LIB_OUTING_TRACE_CLEANING_H
#define LIB_OUTING_TRACE_CLEANING_H

#include "lib/outing/outing.h"

/* Any faster is a jump in the record, and no driving. */
#define FASTEST_MPS 200.0

/* They have NaN where there is no sample. One that has no samples at all is dropped. */
void traces_clean(outing_t *outing);

#endif
