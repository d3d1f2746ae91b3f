/* The reader of each kind of series. Each goes on from `taken`, what has been read of its file,
 * and fills in the series as far as its first row. Close the series in any case. */
#ifndef FORMATS_SERIES_READERS_H
#define FORMATS_SERIES_READERS_H

#include "formats/series/series.h"

#define ULTIMATE_STUNTS_MAGIC "Ultimate Stunts replay format "

bool journal_series_open(series_t *series, const bytes_t *taken, fault_t *fault);

/* It takes over the lines. */
bool text_series_open(series_t *series, line_reader_t *lines, fault_t *fault);

/* It reads the series' log, once through to survey it. */
bool logger_series_open(series_t *series, fault_t *fault);

/* Of these, exactly the magic has been read. */
bool trace_series_open(series_t *series, fault_t *fault);
bool ultimate_stunts_series_open(series_t *series, fault_t *fault);

/* Chooses the reader by the contents. Of a logger's file it only opens the log, and assigns its
 * roles; so it does of a plain CSV if `prefers_log` is set. */
bool series_open_reader(series_t *series, const series_request_t *request, bool prefers_log,
                        fault_t *fault);

/* The same for a file that must be a replay or a ghost. */
bool series_open_journal(series_t *series, fault_t *fault);

/* Takes over a file, to be read. */
series_t *series_create(FILE *file, const char *name);

/* Counts the row that a reader has just filled in. */
bool series_take_row(series_t *series, fault_t *fault);

/* The index of the column called tick or, failing that, frame; or -1. */
int table_find_ticks(const table_t *table);

#endif
