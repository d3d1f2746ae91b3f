#include "cli/options/clip_options.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/replay/commands.h"
#include "formats/io/user_text.h"
#include "formats/journal/cell.h"
#include "formats/series/series.h"

#include <inttypes.h>

static void print_fields(const table_t *table, const int64_t row[])
{
    for (const column_t *column = table->columns; column < table->columns + table->count;
         column++) {
        if (column->role == COLUMN_STATE)
            print_line(stdout, "%-*s %s%s%s", text_field_width(column->name, 24), column->name,
                       cell_text(column, row).text, column->unit[0] != '\0' ? " " : "",
                       column->unit);
    }
}

static void json_add_fields(json_t *fields, const table_t *table, const int64_t row[])
{
    for (const column_t *column = table->columns; column < table->columns + table->count;
         column++) {
        if (column->role == COLUMN_STATE)
            json_array_append_new(
                fields, json_pack("{s:s, s:o, s:s, s:o}", "name", column->name, "value",
                                  cell_json(column, row), "unit", column->unit, "raw",
                                  column->type == COLUMN_INTEGER ? json_integer(row[column->place])
                                                                 : json_null()));
    }
}

/* Copies the rows of one tick, of which an import may have several, and checks the rest. */
static void find_rows(bytes_t *rows, series_t *series, int64_t tick, fault_t *fault)
{
    enum { MAX_ROWS_BYTES = 64 << 20 };
    const size_t row_bytes = series->table.width * sizeof *series->row;
    replay_t *replay = series->replay;
    if (replay != NULL && tick < 0)
        fault_set(fault, VERDICT_ERROR, "%s: there is nothing before tick 0", series->name);
    else if (replay != NULL && replay_seek(replay, tick, fault)) {
        bytes_add(rows, replay->row, row_bytes);
        replay_check_rest(replay, fault);
    }
    for (bool has_row = replay == NULL; has_row; has_row = series_next(series, fault)) {
        if (series->tick == tick && rows->size > MAX_ROWS_BYTES)
            fault_set(fault, VERDICT_ERROR,
                      "%s: tick %" PRId64 " holds more than the limit of 64 MiB", series->name,
                      tick);
        else if (series->tick == tick)
            bytes_add(rows, series->row, row_bytes);
    }
    if (rows->size == 0 && fault->verdict == VERDICT_OK)
        fault_set(fault, VERDICT_ERROR,
                  "%s: there is no tick %" PRId64 "; it ends at tick %" PRId64, series->name, tick,
                  replay != NULL ? replay->tick : series->tick);
}

verdict_t replay_state(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    const race_time_t time = race_time_from_option(arguments, "tick", 0, true);
    if (!option_given(arguments, "tick"))
        usage_error("--tick is needed");
    fault_t fault = {0};
    bytes_t rows = {0};
    int64_t tick = 0;
    series_t *series = race_time_resolve(&tick, time, arguments->operands[0], &fault)
                           ? series_open_replay_or_log(arguments->operands[0], &fault)
                           : NULL;
    if (series != NULL)
        find_rows(&rows, series, tick, &fault);

    json_t *fields = option_given(arguments, "json") ? json_array() : NULL;
    for (size_t at = 0; series != NULL && at < rows.size && fault_is_benign(&fault);
         at += series->table.width * sizeof(int64_t)) {
        const int64_t *row = (const int64_t *)(rows.data + at);
        if (fields != NULL)
            json_add_fields(fields, &series->table, row);
        else
            print_fields(&series->table, row);
    }
    if (fields != NULL) {
        json_t *object = json_verdict(arguments->operands[0], &fault);
        json_object_update_new(object,
                               json_pack("{s:I, s:o}", "tick", (json_int_t)tick, "fields", fields));
        json_print_line(stdout, object);
    }
    bytes_free(&rows);
    series_close(series);
    return message_report(&fault, VERDICT_OK);
}
