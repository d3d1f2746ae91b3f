#include "lib/compare/cell_difference.h"

#include "formats/io/decimal.h"
#include "formats/io/user_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool cell_is_nan(const column_t *column, const int64_t row[])
{
    return column_is_floating(column) && isnan(cell_value(column, row)) &&
           !cell_is_empty(column, row);
}

bool columns_are_alike(const column_t *const columns[2])
{
    const column_t *a = columns[0];
    const column_t *b = columns[1];
    return a->type == b->type && a->numerator == b->numerator && a->denominator == b->denominator &&
           !column_is_text(a);
}

/* Whether cell_value gives all that there is to a cell. */
static bool is_a_double(const column_t *column, const int64_t row[])
{
    const double value = cell_value(column, row);
    return column_is_whole(column) ? fabs(value) < 0x1p53 : !isnan(value);
}

static bool holds_hashes(const column_t *column)
{
    return column->type == COLUMN_BYTES ||
           (column->type == COLUMN_TEXT && column_has(column, COLUMN_IS_HEX));
}

static bool doubles_are_equal(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
}

/* Whether a cell is a number that was read from text. */
static bool equals_printed(const column_t *column, const int64_t row[], double printed)
{
    const double value = cell_value(column, row);
    return doubles_are_equal(value, printed) ||
           (column->type == COLUMN_FLOAT && decimal_spells_float(printed) &&
            doubles_are_equal(value, (float)printed));
}

static bool texts_are_equal(const char *a, const char *b, bool are_hashes)
{
    const char *digits_a = are_hashes ? text_hex_digits(a) : NULL;
    const char *digits_b = are_hashes ? text_hex_digits(b) : NULL;
    if (digits_a == NULL || digits_b == NULL)
        return strcmp(a, b) == 0;
    return strcasecmp(digits_a + strspn(digits_a, "0"), digits_b + strspn(digits_b, "0")) == 0;
}

/* One word, or one hash with a letter, makes a column text where the other file's is numbers. */
static bool text_equals_number(const char *text, const column_t *column, const int64_t row[])
{
    enum { LEAST_HASH_DIGITS = 4 };
    const char *digits = text_hex_digits(text);
    /* 0x10 is no hash, and is not ten. */
    if (digits != NULL && digits != text && strlen(digits) < LEAST_HASH_DIGITS)
        return false;
    if (column_is_whole(column) && digits != NULL && strpbrk(digits, "eE") == NULL)
        return texts_are_equal(digits, cell_text(column, row).text, true);
    if (!is_a_double(column, row))
        return strcmp(text, cell_text(column, row).text) == 0;
    if (fabs(cell_value(column, row)) >= 0x1p53 && text[strspn(text, "-0123456789")] == '\0') {
        cell_text_t exact;
        snprintf(exact.text, sizeof exact.text, "%.0f", cell_value(column, row));
        return strcmp(text, exact.text) == 0;
    }
    char *end = NULL;
    const double value = strtod(digits != NULL ? digits : text, &end);
    return *text != '\0' && *end == '\0' && equals_printed(column, row, value);
}

static bool numbers_are_equal(const column_t *a, const int64_t row_a[], const column_t *b,
                              const int64_t row_b[])
{
    if (cell_is_nan(a, row_a) && cell_is_nan(b, row_b))
        return true;
    if (column_is_whole(a) != column_is_whole(b) && cell_value(a, row_a) == cell_value(b, row_b) &&
        fabs(cell_value(a, row_a)) >= 0x1p53)
        return column_is_whole(a) ? text_equals_number(cell_text(a, row_a).text, b, row_b)
                                  : text_equals_number(cell_text(b, row_b).text, a, row_a);
    if (!is_a_double(a, row_a) || !is_a_double(b, row_b))
        return strcmp(cell_text(a, row_a).text, cell_text(b, row_b).text) == 0;
    if (a->type == COLUMN_FLOAT && b->type != COLUMN_DOUBLE)
        return equals_printed(a, row_a, cell_value(b, row_b));
    if (b->type == COLUMN_FLOAT && a->type != COLUMN_DOUBLE)
        return equals_printed(b, row_b, cell_value(a, row_a));
    return doubles_are_equal(cell_value(a, row_a), cell_value(b, row_b));
}

bool cells_are_equal(const column_t *const columns[2], const int64_t *const rows[2])
{
    const column_t *a = columns[0];
    const column_t *b = columns[1];
    if (columns_are_alike(columns))
        return rows[0][a->place] == rows[1][b->place];
    if (!column_is_text(a) && !column_is_text(b))
        return numbers_are_equal(a, rows[0], b, rows[1]);
    if (column_is_text(a) != column_is_text(b))
        return column_is_text(a) ? text_equals_number(cell_text(a, rows[0]).text, b, rows[1])
                                 : text_equals_number(cell_text(b, rows[1]).text, a, rows[0]);
    return (a->type == b->type && column_width(a) == column_width(b) &&
            memcmp(rows[0] + a->place, rows[1] + b->place, column_width(a) * sizeof(int64_t)) ==
                0) ||
           texts_are_equal(cell_text(a, rows[0]).text, cell_text(b, rows[1]).text,
                           holds_hashes(a) || holds_hashes(b));
}

/* Where a number stands among all those of its type, counting from either zero. */
static int64_t rank_of(double value, bool is_float)
{
    const double size = fabs(value);
    int64_t rank = 0;
    int32_t float_rank = 0;
    memcpy(&rank, &size, sizeof rank);
    if (is_float) {
        memcpy(&float_rank, &(float){(float)size}, sizeof float_rank);
        rank = float_rank;
    }
    return value < 0 ? -rank : rank;
}

/* Whole numbers are kept as doubles where some cells are empty. */
static bool has_fractions(const column_t *column)
{
    return column_is_floating(column) && !column_has(column, COLUMN_HAS_NO_FRACTION);
}

uint64_t cells_ulps(const column_t *const columns[2], const int64_t *const rows[2])
{
    const double a = cell_value(columns[0], rows[0]);
    const double b = cell_value(columns[1], rows[1]);
    if (isnan(a) || isnan(b) || !(has_fractions(columns[0]) || has_fractions(columns[1])))
        return NO_ULPS;
    const bool are_doubles =
        columns[0]->type == COLUMN_DOUBLE || columns[1]->type == COLUMN_DOUBLE ||
        (column_has(columns[0], COLUMN_HAS_DOUBLES) && column_has(columns[1], COLUMN_HAS_DOUBLES));
    const bool are_floats = !are_doubles && decimal_spells_float(a) && decimal_spells_float(b);
    return (uint64_t)rank_of(fmax(a, b), are_floats) - (uint64_t)rank_of(fmin(a, b), are_floats);
}

double cells_relative_difference(const column_t *const columns[2], const int64_t *const rows[2])
{
    const double a = cell_value(columns[0], rows[0]);
    const double b = cell_value(columns[1], rows[1]);
    if (!isfinite(a) || !isfinite(b))
        return 1;
    const double share = a != b ? fabs(a - b) / (fabs(a) > fabs(b) ? fabs(a) : fabs(b)) : 0;
    return share < 1 ? share : 1;
}
