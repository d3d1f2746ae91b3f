#include "formats/journal/cell.h"

#include "formats/io/user_text.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool is_plain_integer(const column_t *column)
{
    return column->type == COLUMN_INTEGER && column->numerator == column->denominator;
}

static bool is_empty(const column_t *column, const int64_t row[])
{
    return column->type == COLUMN_REAL && row[column->place] == EMPTY_CELL;
}

void cell_set_real(const column_t *column, int64_t row[], double value)
{
    memcpy(&row[column->place], &value, sizeof value);
}

void cell_set_text(const column_t *column, int64_t row[], const char *text)
{
    for (size_t i = 0; i < column->text_numbers; i++) {
        uint64_t bytes = 0;
        for (unsigned shift = 0; shift < 64 && *text != '\0'; shift += 8)
            bytes |= (uint64_t)(uint8_t)*text++ << shift;
        row[column->place + i] = (int64_t)bytes;
    }
}

double cell_value(const column_t *column, const int64_t row[])
{
    double value = column->type == COLUMN_TEXT ? NAN : (double)row[column->place];
    if (column->type == COLUMN_REAL)
        memcpy(&value, &row[column->place], sizeof value);
    return value * column->numerator / column->denominator;
}

static cell_text_t real_text(double value)
{
    cell_text_t cell = {"nan"};
    for (int digits = 15; digits <= 17 && !isnan(value) && strtod(cell.text, NULL) != value;
         digits++)
        snprintf(cell.text, sizeof cell.text, "%.*g", digits, value);
    return cell;
}

cell_text_t cell_text(const column_t *column, const int64_t row[])
{
    cell_text_t cell = {""};
    if (column->type == COLUMN_TEXT) {
        for (size_t i = 0; i < 8 * column->text_numbers && i < MAX_TEXT_BYTES; i++)
            cell.text[i] = (char)((uint64_t)row[column->place + i / 8] >> i % 8 * 8);
    } else if (is_plain_integer(column)) {
        snprintf(cell.text, sizeof cell.text, "%" PRId64, row[column->place]);
    } else if (column->type == COLUMN_INTEGER) {
        int decimals = 0;
        for (uint64_t step = column->numerator; step < column->denominator; step *= 10)
            decimals++;
        snprintf(cell.text, sizeof cell.text, "%.*f", decimals, cell_value(column, row));
    } else if (!is_empty(column, row)) {
        cell = real_text(cell_value(column, row));
    }
    return cell;
}

json_t *cell_json(const column_t *column, const int64_t row[])
{
    if (is_plain_integer(column))
        return json_integer(row[column->place]);
    if (is_empty(column, row))
        return json_null();
    const double value = cell_value(column, row);
    return isfinite(value) ? json_real(value) : json_text(cell_text(column, row).text);
}

/* Whether cell_value gives all that there is to a cell. */
static bool is_a_double(const column_t *column, const int64_t row[])
{
    const int64_t most = INT64_C(1) << 53;
    const int64_t stored = row[column->place];
    return !isnan(cell_value(column, row)) &&
           (!is_plain_integer(column) || (stored >= -most && stored <= most));
}

static bool holds_hashes(const column_t *column)
{
    return column->type == COLUMN_TEXT && column->id == HASH_COLUMN_ID;
}

double cell_measure(const column_t *column, const int64_t row[])
{
    if (!holds_hashes(column))
        return cell_value(column, row);
    const cell_text_t cell = cell_text(column, row);
    return cell.text[0] != '\0' && cell.text[strspn(cell.text, "0123456789")] == '\0'
               ? strtod(cell.text, NULL)
               : NAN;
}

static bool doubles_are_equal(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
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
    if (is_plain_integer(column) && digits != NULL && strpbrk(digits, "eE") == NULL)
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
    return *text != '\0' && *end == '\0' && doubles_are_equal(value, cell_value(column, row));
}

bool cells_are_equal(const column_t *column_a, const int64_t row_a[], const column_t *column_b,
                     const int64_t row_b[])
{
    const bool a_is_text = column_a->type == COLUMN_TEXT;
    const bool b_is_text = column_b->type == COLUMN_TEXT;
    if (column_a->type == column_b->type && !a_is_text &&
        column_a->numerator == column_b->numerator &&
        column_a->denominator == column_b->denominator)
        return row_a[column_a->place] == row_b[column_b->place];
    if (a_is_text != b_is_text)
        return a_is_text ? text_equals_number(cell_text(column_a, row_a).text, column_b, row_b)
                         : text_equals_number(cell_text(column_b, row_b).text, column_a, row_a);
    if (!is_a_double(column_a, row_a) || !is_a_double(column_b, row_b))
        return texts_are_equal(cell_text(column_a, row_a).text, cell_text(column_b, row_b).text,
                               holds_hashes(column_a) || holds_hashes(column_b));
    return doubles_are_equal(cell_value(column_a, row_a), cell_value(column_b, row_b));
}
