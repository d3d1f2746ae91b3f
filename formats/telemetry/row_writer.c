#include "formats/telemetry/row_writer.h"

#include "formats/io/csv_rows.h"
#include "formats/io/memory.h"
#include "formats/journal/cell.h"
#include "formats/logs/csv_header.h"
#include "formats/logs/text_log.h"

#include <math.h>

static bool has_units(const table_t *table)
{
    for (size_t i = 0; i < table->count; i++) {
        if (table->columns[i].unit[0] != '\0')
            return true;
    }
    return false;
}

static void add_csv_units(FILE *file, const table_t *table)
{
    for (size_t i = 0; i < table->count; i++) {
        const char *unit = table->columns[i].unit;
        /* A unit such as 1 would be read as a value. */
        char *shown =
            memory_format(*unit == '\0' || csv_header_takes_unit(unit) ? "%s" : "[%s]", unit);
        csv_put_text(file, shown);
        fputc(i + 1 < table->count ? ',' : '\n', file);
        memory_free(shown);
    }
}

static void add_json_units(FILE *file, const table_t *table)
{
    json_t *units = json_object();
    for (const column_t *at = table->columns; at < table->columns + table->count; at++) {
        if (at->unit[0] != '\0')
            json_object_set_new(units, at->name, json_text(at->unit));
    }
    fputs(",\"" JSON_UNITS_KEY "\":", file);
    json_write(file, units);
}

row_writer_t row_writer_begin(FILE *file, row_format_t format, const table_t *table)
{
    const row_writer_t writer = {file, format, table, memory_zeroed(table->count, sizeof(char *)),
                                 .owes_units = false};
    for (size_t i = 0; i < table->count; i++) {
        json_t *name = json_text(table->columns[i].name);
        writer.keys[i] = memory_require(json_dumps(name, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));
        json_decref(name);
        if (format == ROW_FORMAT_CSV) {
            csv_put_text(file, table->columns[i].name);
            fputc(i + 1 < table->count ? ',' : '\n', file);
        }
    }
    return writer;
}

void row_writer_add_units(row_writer_t *writer)
{
    if (writer->format == ROW_FORMAT_JSON_LINES)
        writer->owes_units = has_units(writer->table);
    else if (has_units(writer->table))
        add_csv_units(writer->file, writer->table);
}

static void add_csv_row(FILE *file, const table_t *table, const int64_t row[])
{
    size_t empty_count = 0;
    while (empty_count < table->count && cell_is_empty(&table->columns[empty_count], row))
        empty_count++;
    /* A row of nothing would be passed over. */
    if (empty_count == table->count)
        fputs("null", file);
    for (size_t i = 0; i < table->count; i++) {
        const cell_text_t cell = cell_text(&table->columns[i], row);
        if (table->columns[i].type == COLUMN_TEXT)
            csv_put_text(file, cell.text);
        else
            fputs(cell.text, file);
        fputc(i + 1 < table->count ? ',' : '\n', file);
    }
}

void row_writer_add(row_writer_t *writer, const int64_t row[])
{
    if (writer->format == ROW_FORMAT_CSV) {
        add_csv_row(writer->file, writer->table, row);
        return;
    }
    for (size_t i = 0; i < writer->table->count; i++) {
        const column_t *column = &writer->table->columns[i];
        fprintf(writer->file, "%c%s:", i == 0 ? '{' : ',', writer->keys[i]);
        /* Jansson would give 0.1 as 0.10000000000000001. */
        if (isfinite(cell_value(column, row)))
            fputs(cell_text(column, row).text, writer->file);
        else
            json_write(writer->file, cell_json(column, row));
    }
    if (writer->owes_units)
        add_json_units(writer->file, writer->table);
    writer->owes_units = false;
    fputs("}\n", writer->file);
}

void row_writer_free(row_writer_t *writer)
{
    for (size_t i = 0; i < writer->table->count; i++)
        memory_free(writer->keys[i]);
    memory_free(writer->keys);
}
