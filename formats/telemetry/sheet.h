/* Rows written as CSV or JSON Lines. */
#ifndef FORMATS_TELEMETRY_SHEET_H
#define FORMATS_TELEMETRY_SHEET_H

#include "formats/journal/table.h"

#include <stdio.h>

typedef enum { SHEET_CSV, SHEET_JSON_LINES } sheet_style_t;

typedef struct {
    FILE *file;
    sheet_style_t style;
    const table_t *table;
    char **keys; /* each column's name as JSON */
} sheet_t;

/* The table must outlive the sheet. */
sheet_t sheet_begin(FILE *file, sheet_style_t style, const table_t *table);
void sheet_add_row(const sheet_t *sheet, const int64_t row[]);
void sheet_free(sheet_t *sheet);

#endif
