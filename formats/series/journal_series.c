/* Ghosts and imported replays as series. */
#include "formats/io/memory.h"
#include "formats/series/import.h"
#include "formats/series/readers.h"
#include "formats/telemetry/ghost.h"
#include "formats/telemetry/telemetry.h"

#include <string.h>

typedef struct {
    journal_reader_t journal;
    int32_t car; /* the rest is for a ghost */
    int64_t first_tick;
    int64_t row[STAMP_VALUES + MAX_COLUMNS];
} reader_t;

static void take_row(series_t *series)
{
    reader_t *reader = series->reader;
    const journal_reader_t *journal = &reader->journal;
    series->row = journal->row;
    if (series->kind == SERIES_GHOST) {
        stamp_take(reader->row, reader->first_tick + journal->tick, reader->car);
        memcpy(reader->row + STAMP_VALUES, journal->row,
               journal->header.table.width * sizeof *journal->row);
        series->row = reader->row;
    }
}

static bool advance(series_t *series, fault_t *fault)
{
    if (!reader_next(&((reader_t *)series->reader)->journal, fault))
        return false;
    take_row(series);
    return true;
}

static void release(series_t *series)
{
    reader_close(&((reader_t *)series->reader)->journal);
}

static bool read_label(series_t *series, reader_t *reader)
{
    const journal_header_t *header = &reader->journal.header;
    series->kind = header->kind == JOURNAL_GHOST ? SERIES_GHOST : SERIES_IMPORT;
    if (series->kind == SERIES_GHOST)
        stamp_add_columns(&series->table);
    table_add_all(&series->table, &header->table);
    series->tick_column = table_find_ticks(&series->table);
    if (series->table.width > MAX_COLUMNS ||
        (series->tick_column >= 0 &&
         series->table.columns[series->tick_column].type != COLUMN_INTEGER))
        return false;
    return series->kind == SERIES_GHOST ? ghost_origin(header, &reader->car, &reader->first_tick)
                                        : import_read_origin(&series->origin, header);
}

bool journal_series_open(series_t *series, FILE *file, const bytes_t *taken, fault_t *fault)
{
    journal_reader_t journal;
    bool ok = reader_adopt(&journal, file, series->name, taken, fault);
    if (!ok || (journal.header.kind == JOURNAL_REPLAY && journal.header.setup.size != 0)) {
        ok = ok && replay_series_open(series, &journal, fault);
        reader_close(&journal);
        return ok;
    }
    reader_t *reader = series->reader = memory_zeroed(1, sizeof *reader);
    reader->journal = journal;
    series->advance = advance;
    series->release = release;
    if (!read_label(series, reader))
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged in the header: the label or the field table is not valid",
                       series->name);
    take_row(series);
    return true;
}
