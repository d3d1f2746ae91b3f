/* Another engine's telemetry, kept in a replay that has no setup. */
#ifndef FORMATS_SERIES_IMPORTED_REPLAY_H
#define FORMATS_SERIES_IMPORTED_REPLAY_H

#include "formats/journal/log_writer.h"
#include "formats/series/series.h"

/* A pipe's columns are not known until it ends, so meanwhile its import is its text, packed by zstd
 * behind this skippable frame. */
#define UNFINISHED_IMPORT_MAGIC "\x5C\x2A\x4D\x18\x08\0\0\0CHICANE\n"

/* Begins an import of the table. The columns are as log_writer_create takes them. */
log_writer_t *import_begin(output_t *output, const table_t *table, const origin_t *origin,
                           const column_t *ticks, const column_t *entities);

/* Writes a series' rows, as far as they are sound, but for those past `last_tick`, and
 * closes the journal. A fault in reading goes to `reading`; one in writing makes it fail. */
bool import_write(output_t *output, series_t *series, int64_t last_tick, fault_t *reading,
                  fault_t *writing);

bool import_read_origin(origin_t *origin, const journal_header_t *header);

#endif
