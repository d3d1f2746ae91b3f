#include "formats/series/series.h"

#include "engine/race/tape_format.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/series/imported_replay.h"
#include "formats/series/readers.h"

#include <inttypes.h>
#include <string.h>

int table_find_ticks(const table_t *table)
{
    const int tick = table_find(table, "tick");
    return tick >= 0 ? tick : table_find(table, "frame");
}

static bool starts_with(const series_t *series, bytes_t *taken, const char *magic, size_t size)
{
    /* Byte by byte, since the readers go on from the end of their magic. */
    for (size_t i = 0; i < size; i++) {
        if (!descriptor_take(fileno(series->file), taken, i + 1) ||
            taken->data[i] != (uint8_t)magic[i])
            return false;
    }
    return true;
}

#define STARTS_WITH(series, taken, magic) starts_with(series, taken, magic, sizeof(magic) - 1)

static bool open_journal(series_t *series, bytes_t *taken, const pipe_listener_t *listener,
                         fault_t *fault)
{
    if (!STARTS_WITH(series, taken, UNFINISHED_IMPORT_MAGIC))
        return journal_series_open(series, taken, fault);
    const bool ok = text_series_open(series, taken, listener, fault);
    series->kind = SERIES_IMPORT;
    return ok;
}

static bool open_by_contents(series_t *series, bytes_t *taken, const pipe_listener_t *listener,
                             fault_t *fault)
{
    if (STARTS_WITH(series, taken, TRACE_MAGIC))
        return trace_series_open(series, fault);
    if (STARTS_WITH(series, taken, TAPE_MAGIC))
        return FAIL(fault,
                    "%s: this is a tape, which holds no states; the probe turns it into a trace",
                    series->name);
    if (STARTS_WITH(series, taken, ULTIMATE_STUNTS_MAGIC))
        return ultimate_stunts_series_open(series, fault);
    return STARTS_WITH(series, taken, UNFINISHED_IMPORT_MAGIC) ||
                   records_may_follow(fileno(series->file), taken)
               ? open_journal(series, taken, listener, fault)
               : text_series_open(series, taken, listener, fault);
}

static bool take_tick(series_t *series, fault_t *fault)
{
    const int64_t tick =
        series->tick_column >= 0 ? series->row[series_ticks(series)->place] : series->row_count;
    /* Rollback netcode logs a frame again. */
    const bool goes_back =
        series->row_count != 0 && tick < series->tick && !series_is_foreign(series);
    if (tick <= -MAX_FOREIGN_TICK || tick >= MAX_FOREIGN_TICK || goes_back)
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged at row %" PRId64 ": its tick is out of order", series->name,
                       series->row_count);
    series->tick = tick;
    series->row_count++;
    return true;
}

static series_t *open_series(FILE *file, const char *name, bool is_journal,
                             const pipe_listener_t *listener, fault_t *fault)
{
    if (file == NULL)
        return NULL;
    series_t *series = memory_zeroed(1, sizeof *series);
    *series = (series_t){name, .tick_column = -1, .file = file};
    bytes_t taken = {0};
    const bool ok =
        (is_journal ? open_journal : open_by_contents)(series, &taken, listener, fault) &&
        take_tick(series, fault);
    bytes_free(&taken);
    if (ok)
        return series;
    series_close(series);
    return NULL;
}

series_t *series_open(const char *path, fault_t *fault)
{
    return series_adopt(input_open(path, fault), input_name(path), NULL, fault);
}

series_t *series_adopt(FILE *file, const char *name, const pipe_listener_t *listener,
                       fault_t *fault)
{
    return open_series(file, name, false, listener, fault);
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
    return open_series(input_open(path, fault), input_name(path), true, NULL, fault);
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

bool series_seek_replay(series_t *series, int64_t tick, fault_t *fault)
{
    replay_t *replay = series->replay;
    series->has_ended = series->has_ended || !replay_seek(replay, tick, fault);
    series->row = replay->row;
    series->tick = replay->tick;
    series->row_count = replay->tick + 1;
    return !series->has_ended;
}

series_place_t series_place(const series_t *series)
{
    series_place_t place;
    if (series->line != 0)
        snprintf(place.text, sizeof place.text, "%s:%zu", series->name, series->line);
    else
        snprintf(place.text, sizeof place.text, "%s: row %" PRId64, series->name,
                 series->row_count);
    return place;
}

cell_text_t series_spelling(const series_t *series, const column_t *column)
{
    if (series->spell == NULL)
        return cell_text(column, series->row);
    cell_text_t cell;
    snprintf(cell.text, sizeof cell.text, "%s", series->spell(series, column));
    return cell;
}

const char *const entity_names[] = {"car", "entity", "body", "id", NULL};

const column_t *series_entities(const series_t *series)
{
    const table_t *table = &series->table;
    for (size_t i = 0; i < table->count; i++) {
        if (column_has(&table->columns[i], COLUMN_NAMES_ENTITY))
            return &table->columns[i];
    }
    const column_t *found = NULL;
    for (const char *const *name = entity_names; *name != NULL && found == NULL; name++)
        found = table_column(table, *name);
    return found;
}

bool series_states_units(const series_t *series)
{
    return text_find_name((const char *[]){SOURCE_CSV, SOURCE_JSON_LINES, SOURCE_RECORDER, NULL},
                          series->origin.source) >= 0;
}

const char *series_kind_name(const series_t *series)
{
    static const char *const names[] = {
        [SERIES_REPLAY] = "a replay",
        [SERIES_TRACE] = "a trace",
        [SERIES_GHOST] = "a ghost",
        [SERIES_IMPORT] = "imported telemetry",
        [SERIES_CSV] = "a telemetry CSV",
        [SERIES_JSON_LINES] = "a log in JSON Lines",
        [SERIES_ULTIMATE_STUNTS] = "an Ultimate Stunts replay",
    };
    return names[series->kind];
}
