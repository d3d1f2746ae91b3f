#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/replay/commands.h"
#include "formats/replay/replay.h"

#include <inttypes.h>
#include <string.h>

static void print_fields(const table_t *table, const int64_t row[])
{
    for (size_t i = 0; i < table->count; i++) {
        const column_t *column = &table->columns[i];
        if (column->role == COLUMN_STATE)
            printf("%-24s %s%s%s\n", column->name, column_text(column, row[i]).text,
                   column->unit[0] != '\0' ? " " : "", column->unit);
    }
}

static json_t *json_fields(const table_t *table, const int64_t row[])
{
    json_t *fields = json_array();
    for (size_t i = 0; i < table->count; i++) {
        const column_t *column = &table->columns[i];
        if (column->role == COLUMN_STATE)
            json_array_append_new(fields,
                                  json_pack("{s:s, s:o, s:s, s:I}", "name", column->name, "value",
                                            json_column_value(column, row[i]), "unit", column->unit,
                                            "raw", (json_int_t)row[i]));
    }
    return fields;
}

verdict_t replay_state(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    const int64_t tick = option_number(arguments, "tick", 0, MAX_TICKS, -1);
    if (tick < 0)
        message_wrong_usage("--tick is needed");
    fault_t fault = {0};
    int64_t row[MAX_ROW_VALUES];
    replay_t *replay = replay_open(arguments->operands[0], REPLAY_TRUSTING, &fault);
    bool found = replay != NULL && replay_seek(replay, tick, &fault);
    if (found) {
        memcpy(row, replay->row, replay->table.count * sizeof *row);
        replay_check_rest(replay, &fault);
        found = fault_is_benign(&fault);
    } else if (replay != NULL && fault.verdict == VERDICT_OK) {
        fault_set(&fault, VERDICT_ERROR,
                  "%s: there is no tick %" PRId64 "; it ends at tick %" PRId64, replay->name, tick,
                  replay->tick);
    }
    if (option_given(arguments, "json")) {
        json_t *object = json_verdict(arguments->operands[0], &fault);
        json_object_set_new(object, "tick", json_integer(tick));
        json_object_set_new(object, "fields",
                            found ? json_fields(&replay->table, row) : json_array());
        json_print_line(object);
    } else if (found) {
        print_fields(&replay->table, row);
    }
    replay_close(replay);
    return message_report(&fault, VERDICT_OK);
}
