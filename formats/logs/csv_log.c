/* The rows of a CSV under its header: see chicane-telemetry(5). */
#include "formats/io/memory.h"
#include "formats/logs/csv_header.h"
#include "formats/logs/text_log.h"

#include <string.h>

typedef struct {
    csv_header_t header;
    csv_rows_t rows;
    bytes_t names, units; /* the header's cells, to know them by if they are repeated */
} csv_log_t;

static void keep_cells(bytes_t *kept, const csv_rows_t *rows)
{
    for (size_t i = 0; i < rows->cell_count; i++)
        bytes_add(kept, rows->cells[i], strlen(rows->cells[i]) + 1);
}

static bool row_repeats(const csv_rows_t *rows, const bytes_t *kept)
{
    size_t at = 0;
    for (size_t i = 0; i < rows->cell_count; i++) {
        const char *cell = rows->cells[i];
        if (at == kept->size || *cell != (char)kept->data[at] ||
            strcmp(cell, (const char *)kept->data + at) != 0)
            return false;
        at += strlen(cell) + 1;
    }
    return at == kept->size;
}

static bool advance(text_log_t *log, fault_t *fault)
{
    csv_log_t *csv = log->reader;
    csv_rows_t *rows = &csv->rows;
    const size_t width = log->headings.count;
    /* Files joined end to end repeat their header. */
    do {
        if (!csv_rows_next(rows, fault))
            return false;
    } while (row_repeats(rows, &csv->names) || row_repeats(rows, &csv->units));
    log->line = rows->line;
    log->lacks_line_end = rows->lacks_line_end;
    if (rows->cell_count < width && rows->lacks_line_end && rows->line > log->names_line + 1)
        return text_log_cut_short(log, fault);
    for (size_t i = width; i < rows->cell_count; i++) {
        if (*rows->cells[i] != '\0')
            return REFUSE_LOG_ROW(log, fault, "'%.80s' is in cell %zu, which has no heading",
                                  rows->cells[i], i + 1);
    }
    for (size_t i = 0; i < width; i++) {
        const char *cell = csv_rows_cell(rows, i);
        log->cells[i] = *cell == '\'' ? csv_rows_text(rows, i) : cell;
    }
    return true;
}

/* Reads the row of names. */
static void start_rows(text_log_t *log)
{
    csv_log_t *csv = log->reader;
    csv_rows_close(&csv->rows);
    csv_rows_open(&csv->rows, &log->lines, log->separator);
    csv_rows_skip_lines(&csv->rows, csv->header.lines_above);
    csv_rows_next(&csv->rows, &(fault_t){0});
    csv->rows.skips_comments = true;
    log->line = csv->rows.line;
}

static void release(text_log_t *log)
{
    csv_log_t *csv = log->reader;
    csv_rows_close(&csv->rows);
    bytes_free(&csv->names);
    bytes_free(&csv->units);
}

static bool read_units(text_log_t *log, csv_log_t *csv, fault_t *fault)
{
    bool ok = csv_rows_next(&csv->rows, fault);
    log->line = csv->rows.line;
    keep_cells(&csv->units, &csv->rows);
    for (size_t i = 0; ok && i < log->headings.count; i++) {
        const char *unit = csv_rows_text(&csv->rows, i);
        ok = text_log_set_unit(log, i, strcmp(unit, "-") != 0 ? unit : "", fault);
    }
    return ok;
}

bool csv_log_open(text_log_t *log, fault_t *fault)
{
    csv_log_t *csv = log->reader = memory_zeroed(1, sizeof *csv);
    /* The units are then passed over, as a repeated header is. */
    log->rewind = start_rows;
    log->advance = advance;
    log->release = release;
    if (!csv_header_find(&csv->header, &log->lines, fault))
        return false;
    log->separator = csv->header.separator;
    log->names_line = csv->header.names_line;
    log->has_doubtful_header = csv->header.is_doubtful;
    start_rows(log);
    keep_cells(&csv->names, &csv->rows);
    bool ok = true;
    for (size_t i = 0; ok && i < csv->rows.cell_count; i++)
        ok = text_log_add_heading(log, csv_header_name(&csv->rows, i), fault);
    return ok && (csv->header.units_line == 0 || read_units(log, csv, fault));
}
