/* The reader of each kind of series. Each goes on from `taken`, what has been read of its file,
 * and fills in the series as far as its first row. Close the series in any case. */
#ifndef FORMATS_SERIES_READERS_H
#define FORMATS_SERIES_READERS_H

#include "formats/series/series.h"

#define ULTIMATE_STUNTS_MAGIC "Ultimate Stunts replay format "

bool journal_series_open(series_t *series, const bytes_t *taken, fault_t *fault);
bool text_series_open(series_t *series, const bytes_t *taken, const pipe_listener_t *listener,
                      fault_t *fault);

/* Of these, exactly the magic has been read. */
bool trace_series_open(series_t *series, fault_t *fault);
bool ultimate_stunts_series_open(series_t *series, fault_t *fault);

/* The index of the column called tick or, failing that, frame; or -1. */
int table_find_ticks(const table_t *table);

#endif
