#include "formats/series/series.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_roles.h"
#include "formats/series/readers.h"
#include "formats/series/series_log.h"
#include "formats/series/series_times.h"

#include <inttypes.h>
#include <string.h>

int table_find_ticks(const table_t *table)
{
    const int tick = table_find(table, "tick");
    return tick >= 0 ? tick : table_find(table, "frame");
}

bool series_take_row(series_t *series, fault_t *fault)
{
    const int64_t tick = series->tick_column >= 0 ? series->row[series_ticks(series)->place]
                                                  : series->row_count - series->window.first_row;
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

series_t *series_create(FILE *file, const char *name)
{
    series_t *series = memory_zeroed(1, sizeof *series);
    *series = (series_t){name, .tick_column = -1, .file = file};
    return series;
}

/* Takes over a series whose reader has been opened, or has failed to. */
static series_t *begin_rows(series_t *series, bool is_open, fault_t *fault)
{
    if (is_open && (series->log == NULL || logger_series_open(series, fault)) &&
        series_take_row(series, fault))
        return series;
    series_close(series);
    return NULL;
}

series_t *series_adopt(FILE *file, const char *name, const series_request_t *request,
                       fault_t *fault)
{
    if (file == NULL)
        return NULL;
    series_request_t own = request != NULL ? *request : (series_request_t){0};
    const bool prefers_log = own.choices != NULL && log_choices_name_columns(own.choices);
    own.will_rewind |= prefers_log;
    series_t *series = series_create(file, name);
    series = begin_rows(series, series_open_reader(series, &own, prefers_log, fault), fault);
    if (series == NULL || !prefers_log || series->log != NULL || !series_is_foreign(series))
        return series;
    channel_log_t *log = series_log_adopt(series, own.choices, fault);
    series = series_create(NULL, name);
    series->log = log;
    return begin_rows(series, log != NULL, fault);
}

series_t *series_open(const char *path, fault_t *fault)
{
    return series_adopt(input_open(path, fault), input_name(path), NULL, fault);
}

static series_t *refuse_ghost(series_t *series, fault_t *fault)
{
    if (series == NULL || series->kind != SERIES_GHOST)
        return series;
    fault_set(fault, VERDICT_ERROR, "%s: this is a ghost, and a replay is needed", series->name);
    series_close(series);
    return NULL;
}

series_t *series_open_replay(const char *path, fault_t *fault)
{
    return refuse_ghost(series_open_race(path, fault), fault);
}

series_t *series_open_replay_or_log(const char *path, fault_t *fault)
{
    const series_request_t request = {.refuses_tables = true};
    return refuse_ghost(series_adopt(input_open(path, fault), input_name(path), &request, fault),
                        fault);
}

series_t *series_open_race(const char *path, fault_t *fault)
{
    FILE *file = input_open(path, fault);
    if (file == NULL)
        return NULL;
    series_t *series = series_create(file, input_name(path));
    return begin_rows(series, series_open_journal(series, fault), fault);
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
    channel_log_close(series->log);
    bytes_free(&series->notes);
    input_close(series->file);
    table_free(&series->table);
    memory_free(series->reader);
    memory_free(series);
}

bool series_next(series_t *series, fault_t *fault)
{
    do {
        series->has_ended =
            series->has_ended || !series->advance(series, fault) || !series_take_row(series, fault);
    } while (!series->has_ended && series->window.is_set && !series_is_in_window(series));
    return !series->has_ended;
}

bool series_rewind(series_t *series, fault_t *fault)
{
    if (series->row_count == 1 && !series->has_ended)
        return true;
    series->row_count = 0;
    series->has_ended = !series->rewind(series, fault) || !series_take_row(series, fault);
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
    for (const char *const *name = entity_names;
         *name != NULL && found == NULL && !series_is_of_logger(series); name++)
        found = table_column(table, *name);
    return found;
}

bool series_states_units(const series_t *series)
{
    return series_is_of_logger(series) ||
           text_find_name((const char *[]){SOURCE_CSV, SOURCE_JSON_LINES, SOURCE_RECORDER, NULL},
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
        [SERIES_LOGGER] = "a logger's file",
    };
    return names[series->kind];
}
