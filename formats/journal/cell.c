#include "formats/journal/cell.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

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

bool cells_are_equal(const column_t *column_a, const int64_t row_a[], const column_t *column_b,
                     const int64_t row_b[])
{
    if (column_a->type == column_b->type && column_a->type != COLUMN_TEXT &&
        column_a->numerator == column_b->numerator &&
        column_a->denominator == column_b->denominator)
        return row_a[column_a->place] == row_b[column_b->place];
    if (!is_a_double(column_a, row_a) || !is_a_double(column_b, row_b))
        return strcmp(cell_text(column_a, row_a).text, cell_text(column_b, row_b).text) == 0;
    const double a = cell_value(column_a, row_a);
    const double b = cell_value(column_b, row_b);
    return a == b && !signbit(a) == !signbit(b);
}
