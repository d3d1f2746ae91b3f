#include "formats/telemetry/sheet.h"

#include "formats/io/csv_rows.h"
#include "formats/io/memory.h"
#include "formats/journal/cell.h"

#include <math.h>
#include <stdlib.h>

sheet_t sheet_begin(FILE *file, sheet_style_t style, const table_t *table)
{
    const sheet_t sheet = {file, style, table, memory_zeroed(table->count, sizeof(char *))};
    for (size_t i = 0; i < table->count; i++) {
        json_t *name = json_text(table->columns[i].name);
        sheet.keys[i] = memory_require(json_dumps(name, JSON_ENCODE_ANY | JSON_ENSURE_ASCII));
        json_decref(name);
        if (style == SHEET_CSV) {
            csv_put_text(file, table->columns[i].name);
            fputc(i + 1 < table->count ? ',' : '\n', file);
        }
    }
    return sheet;
}

static void add_csv_row(FILE *file, const table_t *table, const int64_t row[])
{
    for (size_t i = 0; i < table->count; i++) {
        const cell_text_t cell = cell_text(&table->columns[i], row);
        if (table->columns[i].type == COLUMN_TEXT)
            csv_put_text(file, cell.text);
        else
            fputs(cell.text, file);
        fputc(i + 1 < table->count ? ',' : '\n', file);
    }
}

void sheet_add_row(const sheet_t *sheet, const int64_t row[])
{
    if (sheet->style == SHEET_CSV) {
        add_csv_row(sheet->file, sheet->table, row);
        return;
    }
    for (size_t i = 0; i < sheet->table->count; i++) {
        const column_t *column = &sheet->table->columns[i];
        fprintf(sheet->file, "%c%s:", i == 0 ? '{' : ',', sheet->keys[i]);
        /* Jansson would give 0.1 as 0.10000000000000001. */
        if (isfinite(cell_value(column, row)))
            fputs(cell_text(column, row).text, sheet->file);
        else
            json_write(sheet->file, cell_json(column, row));
    }
    fputs("}\n", sheet->file);
}

void sheet_free(sheet_t *sheet)
{
    for (size_t i = 0; i < sheet->table->count; i++)
        free(sheet->keys[i]);
    free(sheet->keys);
}
