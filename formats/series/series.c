#include "formats/series/series.h"

#include "engine/race/tape_format.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/series/readers.h"

#include <inttypes.h>
#include <string.h>

int table_find_ticks(const table_t *table)
{
    const int tick = table_find(table, "tick");
    return tick >= 0 ? tick : table_find(table, "frame");
}

/* Reads no more than it must, since a pipe cannot go back. */
static bool starts_with(FILE *file, bytes_t *taken, const char *magic)
{
    const size_t size = strlen(magic);
    if (taken->size < size && (taken->size == 0 || memcmp(taken->data, magic, taken->size) == 0))
        taken->size += fread(bytes_room(taken, size), 1, size - taken->size, file);
    return taken->size == size && memcmp(taken->data, magic, size) == 0;
}

/* A replay's magic may be damaged, and its reader is the one to say so. pzstd puts a skippable
 * frame first. */
static bool seems_compressed(const bytes_t *taken)
{
    cursor_t cursor = cursor_over(taken);
    const uint64_t magic = cursor_number(&cursor, ZSTD_MAGIC_BYTES);
    size_t alike = 0;
    for (size_t i = 0; i < taken->size && i < ZSTD_MAGIC_BYTES; i++)
        alike += taken->data[i] == (uint8_t)(ZSTD_MAGICNUMBER >> 8 * i);
    return taken->size == 0 || alike >= 2 ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static bool open_by_contents(series_t *series, bytes_t *taken, fault_t *fault)
{
    if (starts_with(series->file, taken, TRACE_MAGIC))
        return trace_series_open(series, fault);
    if (starts_with(series->file, taken, TAPE_MAGIC))
        return FAIL(fault,
                    "%s: this is a tape, which holds no states; the probe turns it into a trace",
                    series->name);
    if (starts_with(series->file, taken, ULTIMATE_STUNTS_MAGIC))
        return ultimate_stunts_series_open(series, fault);
    return seems_compressed(taken) ? journal_series_open(series, taken, fault)
                                   : csv_series_open(series, taken, fault);
}

static bool take_tick(series_t *series, fault_t *fault)
{
    const int64_t tick = series->tick_column >= 0
                             ? series->row[series->table.columns[series->tick_column].place]
                             : series->row_count;
    if (tick == NO_TICK || (series->row_count != 0 && tick < series->tick))
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged at row %" PRId64 ": its tick is out of order", series->name,
                       series->row_count);
    series->tick = tick;
    series->row_count++;
    return true;
}

static series_t *open_series(const char *path, bool is_journal, fault_t *fault)
{
    series_t *series = memory_zeroed(1, sizeof *series);
    *series = (series_t){input_name(path), .tick_column = -1, .file = input_open(path, fault)};
    bytes_t taken = {0};
    const bool ok = series->file != NULL &&
                    (is_journal ? journal_series_open(series, &taken, fault)
                                : open_by_contents(series, &taken, fault)) &&
                    take_tick(series, fault);
    bytes_free(&taken);
    if (ok)
        return series;
    series_close(series);
    return NULL;
}

series_t *series_open(const char *path, fault_t *fault)
{
    return open_series(path, false, fault);
}

series_t *series_open_replay(const char *path, fault_t *fault)
{
    series_t *series = series_open_race(path, fault);
    if (series == NULL || series->kind != SERIES_GHOST)
        return series;
    fault_set(fault, VERDICT_ERROR, "%s: this is a ghost, and a replay is needed", series->name);
    series_close(series);
    return NULL;
}

series_t *series_open_race(const char *path, fault_t *fault)
{
    return open_series(path, true, fault);
}

void series_close(series_t *series)
{
    if (series == NULL)
        return;
    if (series->release != NULL)
        series->release(series);
    if (series->ghost != NULL)
        ghost_file_close(series->ghost);
    replay_close(series->replay);
    input_close(series->file);
    table_free(&series->table);
    memory_free(series->reader);
    memory_free(series);
}

bool series_next(series_t *series, fault_t *fault)
{
    series->has_ended =
        series->has_ended || !series->advance(series, fault) || !take_tick(series, fault);
    return !series->has_ended;
}

bool series_seek(series_t *series, int64_t tick, fault_t *fault)
{
    /* A replay as it is stored has a row for each tick, and keyframes to skip to. */
    replay_t *replay = series->tick_column < 0 ? series->replay : NULL;
    if (replay != NULL && !series->has_ended) {
        series->has_ended = !replay_seek(replay, tick, fault);
        series->row = replay->row;
        series->tick = replay->tick;
        series->row_count = replay->tick + 1;
    }
    while (series->tick < tick && series_next(series, fault))
        continue;
    return !series->has_ended;
}

cell_text_t series_spelling(const series_t *series, const column_t *column)
{
    if (series->spell == NULL)
        return cell_text(column, series->row);
    cell_text_t cell;
    snprintf(cell.text, sizeof cell.text, "%s", series->spell(series, column));
    return cell;
}

const char *series_kind_name(const series_t *series)
{
    static const char *const names[] = {
        [SERIES_REPLAY] = "a replay",     [SERIES_TRACE] = "a trace",
        [SERIES_GHOST] = "a ghost",       [SERIES_IMPORT] = "imported telemetry",
        [SERIES_CSV] = "a telemetry CSV", [SERIES_ULTIMATE_STUNTS] = "an Ultimate Stunts replay",
    };
    return names[series->kind];
}
