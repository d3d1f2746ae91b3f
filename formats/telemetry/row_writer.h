/* Rows written as CSV or JSON Lines. */
#ifndef FORMATS_TELEMETRY_ROW_WRITER_H
#define FORMATS_TELEMETRY_ROW_WRITER_H

#include "formats/journal/table.h"

#include <stdio.h>

typedef enum { ROW_FORMAT_CSV, ROW_FORMAT_JSON_LINES } row_format_t;

typedef struct {
    FILE *file;
    row_format_t format;
    const table_t *table;
    char **keys; /* each column's name as JSON */
    bool owes_units;
} row_writer_t;

/* The table must outlive the writer. */
row_writer_t row_writer_begin(FILE *file, row_format_t format, const table_t *table);

/* Before the first row. In CSV they are a row of their own, and in JSON a key of the first. */
void row_writer_add_units(row_writer_t *writer);

void row_writer_add(row_writer_t *writer, const int64_t row[]);
void row_writer_free(row_writer_t *writer);

#endif
