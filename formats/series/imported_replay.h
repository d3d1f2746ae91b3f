/* Another engine's telemetry, kept in a replay that has no setup. */
#ifndef FORMATS_SERIES_IMPORTED_REPLAY_H
#define FORMATS_SERIES_IMPORTED_REPLAY_H

#include "formats/io/output.h"
#include "formats/series/series.h"

/* Writes a series from its first row to the last that is sound and not past `last_tick`, and
 * closes the journal. A fault in reading goes to `reading`; one in writing makes it fail. */
bool import_write(output_t *output, series_t *series, int64_t last_tick, fault_t *reading,
                  fault_t *writing);

bool import_read_origin(origin_t *origin, const journal_header_t *header);

#endif
