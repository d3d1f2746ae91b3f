/* Finds the table in a telemetry CSV, under whatever titles and notes stand above it. */
#ifndef FORMATS_SERIES_CSV_HEADER_H
#define FORMATS_SERIES_CSV_HEADER_H

#include "formats/io/csv_rows.h"
#include "formats/io/fault.h"

typedef struct {
    char separator;
    size_t names_line;
    size_t units_line; /* 0 if there is none */
} csv_header_t;

bool csv_header_find(csv_header_t *header, FILE *file, const char *name, fault_t *fault);

#endif
