/* A ghost as a series of telemetry. */
#include "formats/io/memory.h"
#include "formats/series/readers.h"
#include "formats/telemetry/telemetry.h"

typedef struct {
    ghost_file_t file;
    telemetry_t telemetry;
} reader_t;

static void take_row(series_t *series)
{
    reader_t *reader = series->reader;
    series->row = telemetry_fill_row(&reader->telemetry, &reader->file.state, 0);
    tick_columns_fill(reader->telemetry.row, reader->file.state.race.tick, reader->file.car);
}

static bool advance(series_t *series, fault_t *fault)
{
    if (!ghost_file_next(series->ghost, fault))
        return false;
    take_row(series);
    return true;
}

static void release(series_t *series)
{
    ghost_file_close(series->ghost);
}

bool ghost_series_open(series_t *series, journal_reader_t *reader, fault_t *fault)
{
    reader_t *own = series->reader = memory_zeroed(1, sizeof *own);
    series->kind = SERIES_GHOST;
    series->ghost = &own->file;
    series->advance = advance;
    series->release = release;
    if (!ghost_file_adopt(&own->file, reader, fault))
        return false;
    own->telemetry.setup = &own->file.setup;
    telemetry_add_columns(&series->table, &own->telemetry);
    series->tick_column = table_find_ticks(&series->table);
    take_row(series);
    return true;
}
