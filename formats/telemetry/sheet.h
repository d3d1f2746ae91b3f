/* Telemetry as CSV or JSON Lines. A line starts with tick, car and time_s. */
#ifndef FORMATS_TELEMETRY_SHEET_H
#define FORMATS_TELEMETRY_SHEET_H

#include "formats/io/fault.h"
#include "formats/journal/table.h"

#include <stdio.h>

typedef enum { SHEET_CSV, SHEET_JSON_LINES } sheet_style_t;

/* Refuses a table whose names would need quoting, or that a spreadsheet might take for formulas. */
bool sheet_begin(FILE *file, sheet_style_t style, const table_t *table, const char *source_name,
                 fault_t *fault);

void sheet_add_row(FILE *file, sheet_style_t style, const table_t *table, int64_t tick, int32_t car,
                   const int64_t values[]);

#endif
