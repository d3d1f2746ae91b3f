/* A journal as a series: a ghost, a replay of ours, or an imported one. */
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/series/channel_notes.h"
#include "formats/series/imported_replay.h"
#include "formats/series/readers.h"
#include "formats/telemetry/telemetry.h"

typedef struct {
    ghost_file_t file;
    telemetry_t telemetry;
} ghost_reader_t;

static void take_ghost_row(series_t *series)
{
    ghost_reader_t *reader = series->reader;
    series->row = telemetry_fill_row(&reader->telemetry, &reader->file.state, 0);
    tick_columns_fill(reader->telemetry.row, reader->file.state.race.tick, reader->file.car);
}

static bool advance_ghost(series_t *series, fault_t *fault)
{
    if (!ghost_file_next(series->ghost, fault))
        return false;
    take_ghost_row(series);
    return true;
}

static bool open_ghost(series_t *series, journal_reader_t *journal, fault_t *fault)
{
    ghost_reader_t *reader = series->reader = memory_zeroed(1, sizeof *reader);
    series->kind = SERIES_GHOST;
    series->ghost = &reader->file;
    series->advance = advance_ghost;
    if (!ghost_file_adopt(&reader->file, journal, fault))
        return false;
    reader->telemetry.setup = &reader->file.setup;
    telemetry_add_columns(&series->table, &reader->telemetry);
    series->tick_column = table_find_ticks(&series->table);
    take_ghost_row(series);
    return true;
}

static bool advance_stored(series_t *series, fault_t *fault)
{
    const bool moved = replay_next(series->replay, fault);
    series->row = series->replay->row;
    return moved;
}

static bool open_replay(series_t *series, journal_reader_t *journal, fault_t *fault)
{
    series->kind = SERIES_REPLAY;
    series->advance = advance_stored;
    series->replay = replay_adopt(journal, REPLAY_TRUSTING, fault);
    if (series->replay == NULL)
        return false;
    table_add_all(&series->table, &series->replay->table);
    series->row = series->replay->row;
    return true;
}

static bool advance_import(series_t *series, fault_t *fault)
{
    journal_reader_t *journal = series->reader;
    if (!reader_next(journal, fault))
        return false;
    series->row = journal->row;
    return true;
}

static bool rewind_import(series_t *series, fault_t *fault)
{
    journal_reader_t *journal = series->reader;
    FILE *file = input_reopen_copy(journal->records.file, series->name, fault);
    if (file == NULL)
        return false;
    reader_close(journal);
    if (!reader_adopt(journal, file, series->name, &(bytes_t){0}, fault))
        return false;
    series->row = journal->row;
    return (journal->header.table.width == series->table.width &&
            table_holds_the_same(&journal->header.table, &series->table)) ||
           FAIL(fault, "%s: changed while it was read", series->name);
}

static void release_import(series_t *series)
{
    reader_close(series->reader);
}

static bool open_import(series_t *series, journal_reader_t *taken, fault_t *fault)
{
    journal_reader_t *journal = series->reader = memory_zeroed(1, sizeof *journal);
    *journal = *taken;
    *taken = (journal_reader_t){0};
    series->kind = SERIES_IMPORT;
    series->advance = advance_import;
    series->rewind = rewind_import;
    series->release = release_import;
    series->row = journal->row;
    table_add_all(&series->table, &journal->header.table);
    const bytes_t *notes = &journal->header.channels;
    if (notes->size != 0 && !channel_notes_are_valid(notes, &series->table))
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged in the header: what it says of its channels is not valid",
                       series->name);
    bytes_add(&series->notes, notes->data, notes->size);
    series->tick_column = notes->size != 0 ? -1 : table_find_ticks(&series->table);
    return ((series->tick_column < 0 ||
             series->table.columns[series->tick_column].type == COLUMN_INTEGER) &&
            import_read_origin(&series->origin, &journal->header)) ||
           FAIL_AS(fault, VERDICT_CORRUPT,
                   "%s: damaged in the header: the label or the field table is not valid",
                   series->name);
}

bool journal_series_open(series_t *series, const bytes_t *taken, fault_t *fault)
{
    FILE *file = series->file;
    series->file = NULL;
    journal_reader_t journal;
    bool ok = reader_adopt(&journal, file, series->name, taken, fault);
    if (ok && journal.header.kind == JOURNAL_GHOST)
        ok = open_ghost(series, &journal, fault);
    else if (ok && journal.header.setup.size != 0)
        ok = open_replay(series, &journal, fault);
    else if (ok)
        ok = open_import(series, &journal, fault);
    reader_close(&journal);
    return ok;
}

typedef struct {
    telemetry_t telemetry;
    int32_t first_car, car, car_count;
} telemetry_reader_t;

static bool advance_telemetry(series_t *series, fault_t *fault)
{
    telemetry_reader_t *reader = series->reader;
    reader->car = (reader->car + 1) % reader->car_count;
    if (reader->car == 0 && !replay_next(series->replay, fault))
        return false;
    series->row = telemetry_fill_row(&reader->telemetry, &series->replay->state,
                                     reader->first_car + reader->car);
    return true;
}

void series_turn_into_telemetry(series_t *series, bool of_every_car)
{
    const replay_t *replay = series->replay;
    if (replay == NULL) {
        table_make_raw(&series->table, 0);
        return;
    }
    telemetry_reader_t *reader = series->reader = memory_zeroed(1, sizeof *reader);
    reader->telemetry.setup = &replay->setup;
    reader->telemetry.raw = &replay->shape.state;
    reader->first_car = of_every_car ? 0 : replay->setup.own_car;
    reader->car_count = of_every_car ? replay->setup.event.cars : 1;
    table_free(&series->table);
    telemetry_add_columns(&series->table, &reader->telemetry);
    series->tick_column = table_find_ticks(&series->table);
    series->advance = advance_telemetry;
    series->row = telemetry_fill_row(&reader->telemetry, &replay->state, reader->first_car);
}
