/* Finds the header of a telemetry CSV, by the rule in chicane-telemetry(5). */
#ifndef FORMATS_LOGS_CSV_HEADER_H
#define FORMATS_LOGS_CSV_HEADER_H

#include "formats/io/csv_rows.h"
#include "formats/io/fault.h"

typedef struct {
    char separator; /* 0 if there is one column */
    size_t lines_above;
    size_t names_line; /* on which that row ends */
    size_t units_line; /* 0 if there is none */
    bool is_doubtful;  /* the row above is as wide, so in a table with text this could be a row */
} csv_header_t;

bool csv_header_find(csv_header_t *header, line_reader_t *lines, fault_t *fault);

/* Says that the header cannot be told from a row, and returns false. */
bool csv_header_refuse(const char *name, size_t names_line, fault_t *fault);

/* A column's name, without the comment mark that some programs put before "tick" or "frame". */
const char *csv_header_name(const csv_rows_t *rows, size_t index);

/* Whether a unit would be known for one, in the row under a header that has ticks. */
bool csv_header_takes_unit(const char *unit);

#endif
