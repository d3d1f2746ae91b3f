/* The reader of each kind of series. Each takes over a file of which `taken` has been read, and
 * fills in the series as far as its first row. Close the series whether or not that succeeds. */
#ifndef FORMATS_SERIES_READERS_H
#define FORMATS_SERIES_READERS_H

#include "formats/series/series.h"

#define ULTIMATE_STUNTS_MAGIC "Ultimate Stunts replay format "

bool journal_series_open(series_t *series, FILE *file, const bytes_t *taken, fault_t *fault);
bool csv_series_open(series_t *series, FILE *file, const bytes_t *taken, fault_t *fault);

/* Of these, exactly the magic has been read. */
bool trace_series_open(series_t *series, FILE *file, fault_t *fault);
bool ultimate_stunts_series_open(series_t *series, FILE *file, fault_t *fault);

/* These take over a reader that is at the first row of a ghost, or of a replay of ours. */
bool ghost_series_open(series_t *series, journal_reader_t *reader, fault_t *fault);
bool replay_series_open(series_t *series, journal_reader_t *reader, fault_t *fault);

/* The index of the column called tick or, failing that, frame; or -1. */
int table_find_ticks(const table_t *table);

#endif
