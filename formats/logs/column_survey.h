/* Settles a column's type from all of its cells, by the rules in chicane-telemetry(5). */
#ifndef FORMATS_LOGS_COLUMN_SURVEY_H
#define FORMATS_LOGS_COLUMN_SURVEY_H

#include "formats/journal/table.h"
#include "formats/logs/text_cell.h"

/* What has been seen under one heading. Zero it to begin. */
typedef struct {
    size_t numbers, words, longest_bytes;
    unsigned evidence; /* a bit for each number_marks_t */
    bool has_blank, has_fraction, has_doubtful_point, has_doubtful_comma;
    bool outgrows_double, outgrows_integer;
    bool has_rounded_integer; /* one of 64 bits that no double equals */
    bool has_double;
    bool has_hash, has_non_hex, has_error_value;
} column_survey_t;

void column_survey_add(column_survey_t *survey, const char *cell, cell_syntax_t syntax);

bool column_survey_holds_hashes(const column_survey_t *survey);

/* Which hashes are too. */
bool column_survey_holds_words(const column_survey_t *survey);

/* A column's own spellings settle its marks; failing those, those of all the file's numbers do. */
number_marks_t column_survey_marks(const column_survey_t *survey, unsigned file_evidence,
                                   char separator);

column_type_t column_survey_type(const column_survey_t *survey, number_marks_t marks);

/* Of column_flag_t. */
unsigned column_survey_flags(const column_survey_t *survey, column_type_t type);

#endif
