#include "formats/logs/column_survey.h"

#include "formats/io/decimal.h"
#include "formats/io/user_text.h"

#include <math.h>
#include <string.h>

static bool is_rounded_integer(const char *cell, const parsed_number_t *parsed)
{
    if (!parsed->is_whole || fabs(parsed->value) < 0x1p53 || fabs(parsed->value) > 0x1p64)
        return false;
    char exact[32];
    snprintf(exact, sizeof exact, "%.0f", parsed->value);
    return strcmp(exact, cell) != 0;
}

static void add_number(column_survey_t *survey, const char *cell, const parsed_number_t *parsed)
{
    enum { FIRST_TRIED = 256, LATER_INTERVAL = 61 };
    /* This is slow, and nearly any double shows it, so a sample will do. */
    if (!survey->has_double &&
        (survey->numbers < FIRST_TRIED || survey->numbers % LATER_INTERVAL == 0))
        survey->has_double = isfinite(parsed->value) && !decimal_spells_float(parsed->value);
    survey->has_rounded_integer = survey->has_rounded_integer || is_rounded_integer(cell, parsed);
    if (parsed->evidence != POINT_MAY_GROUP)
        survey->evidence |= 1U << parsed->evidence;
    survey->has_fraction |= !parsed->is_whole;
    survey->outgrows_double |= fabs(parsed->value) >= 0x1p53;
    survey->outgrows_integer |= !parsed->fits;
}

void column_survey_add(column_survey_t *survey, const char *cell, cell_syntax_t syntax)
{
    const bool is_json = syntax != SYNTAX_CSV;
    const size_t size = strlen(cell);
    const bool is_hex = !survey->has_non_hex && text_hex_digits(cell) != NULL;
    parsed_number_t parsed = {0};
    const char *problem = NULL;
    cell_kind_t kind = CELL_WORDS;
    /* Most hashes need not be tried in each spelling that a number can have. */
    if (!is_hex || !survey->has_hash || strpbrk(cell, "abcdfxABCDFX") == NULL)
        kind = is_json ? json_cell_read(cell, &parsed, &problem)
                       : csv_cell_read(cell, POINT_MAY_GROUP, &parsed, &problem);
    /* "1.10" is not "1.1". Only NaN and infinity have to be strings in JSON. */
    if (syntax == SYNTAX_JSON_STRING && kind == CELL_NUMBER && isfinite(parsed.value))
        kind = CELL_WORDS;
    survey->longest_bytes = size > survey->longest_bytes ? size : survey->longest_bytes;
    survey->has_blank |= kind == CELL_EMPTY;
    survey->words += kind == CELL_WORDS;
    survey->numbers += kind == CELL_NUMBER || kind == CELL_DOUBTFUL;
    survey->has_doubtful_point |= parsed.doubt == '.';
    survey->has_doubtful_comma |= parsed.doubt == ',';
    survey->has_error_value |= kind == CELL_WORDS && *cell == '#' && !is_json;
    survey->has_hash = survey->has_hash || (is_hex && text_cell_is_hash(cell, kind));
    survey->has_non_hex |= !is_hex && kind != CELL_EMPTY;
    if (kind == CELL_NUMBER)
        add_number(survey, cell, &parsed);
}

bool column_survey_holds_hashes(const column_survey_t *survey)
{
    return survey->has_hash && !survey->has_non_hex;
}

/* Among measurements, or from a spreadsheet's formula, a stray word is a mistake to be reported. */
bool column_survey_holds_words(const column_survey_t *survey)
{
    const bool is_measured = survey->evidence != 0 || survey->has_doubtful_point ||
                             survey->has_doubtful_comma || survey->has_error_value;
    return column_survey_holds_hashes(survey) ||
           survey->words > (is_measured ? survey->numbers : 0);
}

number_marks_t column_survey_marks(const column_survey_t *survey, unsigned file_evidence,
                                   char separator)
{
    const unsigned evidence = survey->evidence != 0 ? survey->evidence : file_evidence;
    if (evidence == 1U << COMMA_GROUPS)
        return COMMA_GROUPS;
    if (evidence == 1U << POINT_GROUPS)
        return POINT_GROUPS;
    return evidence == 0 && separator != ';' ? POINT_IS_DECIMAL : POINT_MAY_GROUP;
}

column_type_t column_survey_type(const column_survey_t *survey, number_marks_t marks)
{
    if (column_survey_holds_words(survey))
        return COLUMN_TEXT;
    if (survey->has_fraction || (survey->has_doubtful_point && marks != POINT_GROUPS) ||
        (survey->has_doubtful_comma && marks != COMMA_GROUPS))
        return survey->has_rounded_integer ? COLUMN_TEXT : COLUMN_REAL;
    if (!survey->has_blank && !survey->outgrows_integer)
        return COLUMN_INTEGER;
    /* Whole numbers that neither type would keep exactly, such as 64-bit hashes. */
    return survey->outgrows_double ? COLUMN_TEXT : COLUMN_REAL;
}

unsigned column_survey_flags(const column_survey_t *survey, column_type_t type)
{
    if (type == COLUMN_TEXT)
        return column_survey_holds_hashes(survey) ? COLUMN_IS_HEX : 0;
    const bool is_whole =
        !survey->has_fraction && !survey->has_doubtful_point && !survey->has_doubtful_comma;
    const bool may_be_hex =
        !survey->has_non_hex && (survey->longest_bytes == 8 || survey->longest_bytes == 16);
    return (is_whole ? COLUMN_HAS_NO_FRACTION : 0) | (survey->has_double ? COLUMN_HAS_DOUBLES : 0) |
           (may_be_hex ? COLUMN_MAY_BE_HEX : 0);
}
