/* What a cell of a log holds. */
#ifndef FORMATS_LOGS_TEXT_CELL_H
#define FORMATS_LOGS_TEXT_CELL_H

#include "formats/io/number.h"

typedef enum { SYNTAX_CSV, SYNTAX_JSON, SYNTAX_JSON_STRING } cell_syntax_t;

typedef enum { CELL_EMPTY, CELL_NUMBER, CELL_DOUBTFUL, CELL_WORDS } cell_kind_t;

/* Beyond number_parse, it knows what programs print: nan, inf, 0x1.8p3, true, false and n/a.
 * `problem` says why a doubtful cell, or one of words, is not a number. */
cell_kind_t csv_cell_read(const char *text, number_marks_t marks, parsed_number_t *parsed,
                          const char **problem);

/* The same for a value of JSON, whose strings are never in a spreadsheet's spellings. */
cell_kind_t json_cell_read(const char *text, parsed_number_t *parsed, const char **problem);

/* Whether a cell of hex digits is spelt as no program spells a number: with a letter, as 12e45678
 * or 0e12, or as 00000000. `kind` is what it was read as. */
bool text_cell_is_hash(const char *text, cell_kind_t kind);

#endif
