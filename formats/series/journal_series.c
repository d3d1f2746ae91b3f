/* Tells journals apart, and reads an imported one as a series. */
#include "formats/io/memory.h"
#include "formats/series/import.h"
#include "formats/series/readers.h"

static bool advance(series_t *series, fault_t *fault)
{
    journal_reader_t *journal = series->reader;
    if (!reader_next(journal, fault))
        return false;
    series->row = journal->row;
    return true;
}

static void release(series_t *series)
{
    reader_close(series->reader);
}

static bool open_import(series_t *series, journal_reader_t *taken, fault_t *fault)
{
    journal_reader_t *journal = series->reader = memory_zeroed(1, sizeof *journal);
    *journal = *taken;
    *taken = (journal_reader_t){0};
    series->kind = SERIES_IMPORT;
    series->advance = advance;
    series->release = release;
    series->row = journal->row;
    table_add_all(&series->table, &journal->header.table);
    series->tick_column = table_find_ticks(&series->table);
    return ((series->tick_column < 0 ||
             series->table.columns[series->tick_column].type == COLUMN_INTEGER) &&
            import_read_origin(&series->origin, &journal->header)) ||
           FAIL_AS(fault, VERDICT_CORRUPT,
                   "%s: damaged in the header: the label or the field table is not valid",
                   series->name);
}

bool journal_series_open(series_t *series, FILE *file, const bytes_t *taken, fault_t *fault)
{
    journal_reader_t journal;
    bool ok = reader_adopt(&journal, file, series->name, taken, fault);
    if (ok && journal.header.kind == JOURNAL_GHOST)
        ok = ghost_series_open(series, &journal, fault);
    else if (ok && journal.header.setup.size != 0)
        ok = replay_series_open(series, &journal, fault);
    else if (ok)
        ok = open_import(series, &journal, fault);
    reader_close(&journal);
    return ok;
}
