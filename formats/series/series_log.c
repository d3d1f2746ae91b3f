#include "formats/series/series_log.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_roles.h"
#include "formats/series/channel_notes.h"
#include "formats/series/series_times.h"

#include <math.h>
#include <string.h>

typedef struct {
    series_t *series;
    series_clock_t clock;
    double zero_s;                         /* by that, of the first row */
    const column_t *columns[MAX_CHANNELS]; /* of each channel */
    const column_t *entities;              /* or NULL, if every row is of one car */
    int64_t entity[(MAX_TEXT_BYTES + 7) / 8];
    size_t garbled_count, first_garbled_line;
    bool has_begun;
} reader_t;

bool log_choices_suit_one_drive(const log_choices_t *choices, const char *name, fault_t *fault)
{
    if (choices->time_column != NULL)
        return FAIL(fault, "%s: keeps its own time, so no column can be chosen for that", name);
    return !choices->has_car || choices->car == 0 ||
           FAIL(fault, "%s: has only one car, which is car 0", name);
}

static void rewind_rows(channel_log_t *log)
{
    reader_t *reader = log->reader;
    reader->has_begun = false;
    log->garbled_count = reader->garbled_count;
    log->first_garbled_line = reader->first_garbled_line;
}

static bool is_own_row(const reader_t *reader)
{
    const column_t *entities = reader->entities;
    return entities == NULL || memcmp(reader->series->row + entities->place, reader->entity,
                                      column_width(entities) * sizeof *reader->entity) == 0;
}

static double value_of(const series_t *series, const column_t *column)
{
    static const char *const gears[] = {"R", "N", NULL};
    const int gear = column->type == COLUMN_TEXT && text_names_match(column->name, "gear")
                         ? text_find_name(gears, cell_text(column, series->row).text)
                         : -1;
    return gear >= 0 ? gear - 1 : series_number(series, column);
}

static bool advance(channel_log_t *log, fault_t *fault)
{
    reader_t *reader = log->reader;
    series_t *series = reader->series;
    double time_s = NAN;
    for (; isnan(time_s); reader->has_begun = true) {
        if (!(reader->has_begun ? series_next : series_rewind)(series, fault))
            return false;
        time_s = is_own_row(reader) ? series_time_s(series, &reader->clock) : NAN;
    }
    /* As the reader of CSV has it, so that an import gives what its source does. */
    if (!series_is_of_logger(series))
        time_s = rint((time_s - reader->zero_s) * 1e6) / 1e6;
    if (time_s < log->time_s)
        return FAIL(fault, "%s: the time goes back from %.3f s to %.3f s",
                    series_place(series).text, log->time_s, time_s);
    log->time_s = time_s;
    for (size_t i = 0; i < log->wanted_count; i++)
        log->values[log->wanted[i]] = value_of(series, reader->columns[log->wanted[i]]);
    return true;
}

static void release(channel_log_t *log)
{
    series_close(((reader_t *)log->reader)->series);
}

/* A column such as id may only count rows. It names cars if two rows have the first time. */
static bool has_several_cars(reader_t *reader)
{
    series_t *series = reader->series;
    const column_t *entities = reader->entities;
    return column_has(entities, COLUMN_NAMES_ENTITY) || text_names_match(entities->name, "car") ||
           (series_next(series, &(fault_t){0}) &&
            series_time_s(series, &reader->clock) == reader->zero_s);
}

/* A car is chosen by its number, or if cars have names, by its place among the first rows. */
static bool choose_car(reader_t *reader, const log_choices_t *choices, fault_t *fault)
{
    series_t *series = reader->series;
    reader->entities = series_entities(series);
    if (reader->entities == NULL || !has_several_cars(reader)) {
        reader->entities = NULL;
        return log_choices_suit_one_drive(
            &(log_choices_t){.has_car = choices->has_car, .car = choices->car}, series->name,
            fault);
    }
    if (!series_rewind(series, fault))
        return false;
    const bool is_named = column_is_text(reader->entities);
    while (choices->has_car &&
           (is_named ? (double)(series->row_count - 1)
                     : cell_value(reader->entities, series->row)) != choices->car) {
        if (!series_next(series, fault) ||
            (is_named && series_time_s(series, &reader->clock) != reader->zero_s))
            return fault_is_benign(fault) &&
                   FAIL(fault, "%s: there is no car %d", series->name, (int)choices->car);
    }
    memcpy(reader->entity, series->row + reader->entities->place,
           column_width(reader->entities) * sizeof *reader->entity);
    return true;
}

static bool add_channels(channel_log_t *log, reader_t *reader, fault_t *fault)
{
    const table_t *table = &reader->series->table;
    for (const column_t *at = table->columns; at < table->columns + table->count; at++) {
        if (at - table->columns == reader->clock.column ||
            (column_is_text(at) && isnan(value_of(reader->series, at))))
            continue;
        if (!channel_log_add_channel(log, at->name, at->unit, 0, fault))
            return false;
        reader->columns[log->channel_count - 1] = at;
    }
    return true;
}

static bool read_notes(channel_log_t *log, reader_t *reader, const log_choices_t *choices,
                       fault_t *fault)
{
    channel_notes_read(log, &reader->series->notes);
    reader->garbled_count = log->garbled_count;
    reader->first_garbled_line = log->first_garbled_line;
    return log_choices_suit_one_drive(choices, log->name, fault) &&
           (!log_choices_name_columns(choices) || channel_roles_assign(log, choices, fault));
}

static bool read_table(channel_log_t *log, reader_t *reader, const log_choices_t *choices,
                       fault_t *fault)
{
    log->first_time_s = reader->zero_s = series_time_s(reader->series, &reader->clock);
    if (!choose_car(reader, choices, fault) || !channel_roles_assign(log, choices, fault))
        return false;
    if (strcmp(log->origin.source, SOURCE_ULTIMATE_STUNTS) == 0 && reader->zero_s <= 0)
        ultimate_stunts_mark_race(log, -reader->zero_s);
    return true;
}

channel_log_t *series_log_adopt(series_t *series, const log_choices_t *choices, fault_t *fault)
{
    channel_log_t *log = channel_log_create(series->name, "");
    reader_t *reader = log->reader = memory_zeroed(1, sizeof *reader);
    reader->series = series;
    origin_set(log->origin.source, series->origin.source);
    origin_set(log->origin.track, series->origin.track);
    origin_set(log->origin.car, series->origin.car);
    origin_set(log->origin.driver, series->origin.driver);
    log->rewind = rewind_rows;
    log->advance = advance;
    log->release = release;
    if (series_find_clock(series, choices, &reader->clock, fault) &&
        add_channels(log, reader, fault) &&
        (series_is_of_logger(series) ? read_notes : read_table)(log, reader, choices, fault))
        return log;
    channel_log_close(log);
    return NULL;
}
