/* What a cell of a telemetry CSV holds. */
#ifndef FORMATS_SERIES_CSV_CELL_H
#define FORMATS_SERIES_CSV_CELL_H

#include "formats/io/number.h"

typedef enum { CELL_EMPTY, CELL_NUMBER, CELL_DOUBTFUL, CELL_WORDS } cell_kind_t;

/* Beyond numeral_read, it knows what programs print: nan, inf, 0x1.8p3, true, false and n/a.
 * `problem` says why a doubtful cell, or one of words, is not a number. */
cell_kind_t csv_cell_read(const char *text, marks_t marks, numeral_t *numeral,
                          const char **problem);

#endif
