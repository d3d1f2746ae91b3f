#include "formats/telemetry/sheet.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

static bool is_plain(const char *name)
{
    const char *at = name;
    while (isalnum((unsigned char)*at) || *at == '_' || *at == '.')
        at++;
    return *at == '\0' && isalpha((unsigned char)*name);
}

bool sheet_begin(FILE *file, sheet_style_t style, const table_t *table, const char *source_name,
                 fault_t *fault)
{
    for (size_t i = 0; i < table->count; i++) {
        if (!is_plain(table->columns[i].name))
            return FAIL_AS(fault, VERDICT_CORRUPT,
                           "%s: damaged in the header: a field is called '%s'", source_name,
                           table->columns[i].name);
    }
    if (style == SHEET_CSV) {
        fputs("tick,car,time_s", file);
        for (size_t i = 0; i < table->count; i++)
            fprintf(file, ",%s", table->columns[i].name);
        fputc('\n', file);
    }
    return true;
}

void sheet_add_row(FILE *file, sheet_style_t style, const table_t *table, int64_t tick, int32_t car,
                   const int64_t values[])
{
    const bool is_csv = style == SHEET_CSV;
    fprintf(file,
            is_csv ? "%" PRId64 ",%" PRId32 ",%.6f"
                   : "{\"tick\":%" PRId64 ",\"car\":%" PRId32 ",\"time_s\":%.6f",
            tick, car, (double)tick / TICKS_PER_SECOND);
    for (size_t i = 0; i < table->count; i++) {
        const column_t *column = &table->columns[i];
        const number_text_t number = column_text(column, values[i]);
        if (is_csv)
            fprintf(file, ",%s", number.text);
        else
            fprintf(file, ",\"%s\":%s", column->name,
                    isfinite(column_value(column, values[i])) ? number.text : "null");
    }
    fputs(is_csv ? "\n" : "}\n", file);
}
