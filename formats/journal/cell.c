#include "formats/journal/cell.h"

#include "formats/io/decimal.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_FLOAT_NAN INT64_C(0x7FC00000)
#define USUAL_DOUBLE_NAN INT64_C(0x7FF8000000000000)

bool cell_is_empty(const column_t *column, const int64_t row[])
{
    if (column->type == COLUMN_TEXT)
        return column->size_bytes == 0 || row[column->place] == 0;
    /* Any bits that were recorded are a value. */
    return (column->type == COLUMN_REAL || column_has_gaps(column) ||
            (column_is_floating(column) && column_has(column, COLUMN_IS_HEX))) &&
           row[column->place] == EMPTY_CELL;
}

void cell_set_real(const column_t *column, int64_t row[], double value)
{
    memcpy(&row[column->place], &value, sizeof value);
}

void cell_set_bytes(const column_t *column, int64_t row[], const void *bytes, size_t size)
{
    int64_t *numbers = row + column->place;
    const size_t width = column_width(column);
    memset(numbers, 0, width * sizeof *numbers);
    memcpy(numbers, bytes, size);
    for (size_t i = 0; i < width; i++)
        numbers[i] = (int64_t)little_endian_64((uint64_t)numbers[i]);
}

static uint8_t byte_of(const column_t *column, const int64_t row[], size_t index)
{
    return (uint8_t)((uint64_t)row[column->place + index / 8] >> index % 8 * 8);
}

static double stored_value(const column_t *column, const int64_t row[])
{
    float single = 0;
    double real = 0;
    switch (column->type) {
    case COLUMN_INTEGER:
        return (double)row[column->place];
    case COLUMN_UNSIGNED:
        return (double)(uint64_t)row[column->place];
    case COLUMN_FLOAT:
        memcpy(&single, &(uint32_t){(uint32_t)row[column->place]}, sizeof single);
        return cell_is_empty(column, row) ? NAN : single;
    case COLUMN_REAL:
    case COLUMN_DOUBLE:
        memcpy(&real, &row[column->place], sizeof real);
        return real;
    default:
        return NAN;
    }
}

double cell_value(const column_t *column, const int64_t row[])
{
    const double value = stored_value(column, row);
    return column->numerator == column->denominator
               ? value
               : value * column->numerator / column->denominator;
}

double cell_measure(const column_t *column, const int64_t row[])
{
    if (column->type != COLUMN_TEXT || !column_has(column, COLUMN_IS_HEX))
        return cell_value(column, row);
    const cell_text_t cell = cell_text(column, row);
    return cell.text[0] != '\0' && cell.text[strspn(cell.text, "0123456789")] == '\0'
               ? strtod(cell.text, NULL)
               : NAN;
}

static void spell_floating(cell_text_t *cell, const column_t *column, const int64_t row[])
{
    const bool is_float = column->type == COLUMN_FLOAT;
    const int64_t bits = row[column->place];
    const double value = cell_value(column, row);
    if (isnan(value)) {
        const bool is_usual =
            column->type == COLUMN_REAL || bits == (is_float ? USUAL_FLOAT_NAN : USUAL_DOUBLE_NAN);
        snprintf(cell->text, sizeof cell->text, is_usual ? "nan" : "nan(0x%" PRIx64 ")",
                 (uint64_t)bits);
        return;
    }
    for (int digits = is_float ? FLT_DIG : DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(cell->text, sizeof cell->text, "%.*g", digits, value);
        /* A float is read back by way of a double. */
        const double read = strtod(cell->text, NULL);
        if (is_float ? decimal_spells_float(read) && (float)read == value : read == value)
            return;
    }
}

static void spell_bytes(cell_text_t *cell, const column_t *column, const int64_t row[])
{
    memcpy(cell->text, "0x", 2);
    for (size_t i = 0; i < column->size_bytes; i++)
        snprintf(cell->text + 2 + 2 * i, 3, "%02x", byte_of(column, row, i));
}

cell_text_t cell_text(const column_t *column, const int64_t row[])
{
    cell_text_t cell = {""};
    if (column->type == COLUMN_TEXT) {
        for (size_t i = 0; i < column->size_bytes && i < MAX_TEXT_BYTES; i++)
            cell.text[i] = (char)byte_of(column, row, i);
    } else if (column->type == COLUMN_BYTES) {
        spell_bytes(&cell, column, row);
    } else if (column_is_floating(column)) {
        if (!cell_is_empty(column, row))
            spell_floating(&cell, column, row);
    } else if (column->type == COLUMN_UNSIGNED) {
        snprintf(cell.text, sizeof cell.text, "%" PRIu64, (uint64_t)row[column->place]);
    } else if (column->numerator == column->denominator) {
        snprintf(cell.text, sizeof cell.text, "%" PRId64, row[column->place]);
    } else {
        int decimals = 0;
        for (uint64_t step = column->numerator; step < column->denominator; step *= 10)
            decimals++;
        snprintf(cell.text, sizeof cell.text, "%.*f", decimals, cell_value(column, row));
    }
    return cell;
}

json_t *cell_json(const column_t *column, const int64_t row[])
{
    if (column->type == COLUMN_TEXT ? column->size_bytes == 0 : cell_is_empty(column, row))
        return json_null();
    const bool is_whole = column_is_whole(column);
    if (is_whole && (column->type == COLUMN_INTEGER || row[column->place] >= 0))
        return json_integer(row[column->place]);
    const double value = cell_value(column, row);
    return isfinite(value) && !is_whole ? json_real(value) : json_text(cell_text(column, row).text);
}
