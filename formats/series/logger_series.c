/* A channel log as a series. */
#include "formats/io/memory.h"
#include "formats/series/channel_notes.h"
#include "formats/series/log_columns.h"
#include "formats/series/readers.h"

static bool advance(series_t *series, fault_t *fault)
{
    if (!channel_log_next(series->log, fault))
        return false;
    log_columns_fill(series->reader, &series->table, series->log);
    return true;
}

static bool rewind_rows(series_t *series, fault_t *fault)
{
    channel_log_rewind(series->log, NULL);
    return advance(series, fault) || FAIL(fault, "%s: changed while it was read", series->name);
}

bool logger_series_open(series_t *series, fault_t *fault)
{
    channel_log_t *log = series->log;
    if (!log_columns_add(&series->table, &(log_extent_t){0}, log, fault) ||
        !channel_notes_write(&series->notes, log, fault))
        return false;
    series->kind = series->kind == SERIES_IMPORT ? SERIES_IMPORT : SERIES_LOGGER;
    series->origin = log->origin;
    series->row = series->reader = memory_zeroed(series->table.width, sizeof *series->row);
    series->advance = advance;
    series->rewind = rewind_rows;
    return rewind_rows(series, fault);
}
