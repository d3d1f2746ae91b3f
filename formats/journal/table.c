#include "formats/journal/table.h"

#include "formats/io/memory.h"
#include "formats/io/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

void table_add(table_t *table, const column_t *column)
{
    table->columns =
        memory_grow(table->columns, &table->capacity, table->count + 1, sizeof *column);
    table->columns[table->count++] = *column;
}

void table_add_layout(table_t *table, const layout_t *layout, column_role_t role)
{
    for (size_t i = 0; i < layout->count; i++) {
        const slot_t *slot = &layout->slots[i];
        const field_t *field = slot->field;
        column_t column = {.id = slot->id,
                           .role = role,
                           .numerator = (uint32_t)field->unit.numerator,
                           .denominator = (uint32_t)field->unit.denominator};
        if (slot->instance < 0)
            snprintf(column.name, sizeof column.name, "%s.%s", slot->prefix, field->name);
        else
            snprintf(column.name, sizeof column.name, "%s%" PRId32 ".%s", slot->prefix,
                     slot->instance, field->name);
        snprintf(column.unit, sizeof column.unit, "%s", field->unit.symbol);
        table_add(table, &column);
    }
}

void table_free(table_t *table)
{
    free(table->columns);
    *table = (table_t){0};
}

int table_find(const table_t *table, const char *name)
{
    for (size_t i = 0; i < table->count; i++) {
        if (strcmp(table->columns[i].name, name) == 0)
            return (int)i;
    }
    return -1;
}

void table_encode(bytes_t *payload, const table_t *table)
{
    bytes_add_number(payload, table->count, 2);
    for (size_t i = 0; i < table->count; i++) {
        const column_t *column = &table->columns[i];
        bytes_add_number(payload, column->id, 4);
        bytes_add_number(payload, column->role, 1);
        bytes_add_number(payload, column->is_real, 1);
        bytes_add_number(payload, column->numerator, 4);
        bytes_add_number(payload, column->denominator, 4);
        bytes_add_text(payload, column->name);
        bytes_add_text(payload, column->unit);
    }
}

bool table_decode(table_t *table, cursor_t *payload)
{
    const size_t count = (size_t)cursor_number(payload, 2);
    if (count == 0 || count > MAX_COLUMNS)
        return false;
    for (size_t i = 0; i < count; i++) {
        column_t column = {.id = (uint32_t)cursor_number(payload, 4)};
        const uint64_t role = cursor_number(payload, 1);
        const uint64_t type = cursor_number(payload, 1);
        column.numerator = (uint32_t)cursor_number(payload, 4);
        column.denominator = (uint32_t)cursor_number(payload, 4);
        cursor_text(payload, column.name, sizeof column.name);
        cursor_text(payload, column.unit, sizeof column.unit);
        if (role >= COLUMN_ROLE_COUNT || type > 1 || column.numerator == 0 ||
            column.denominator == 0 || !text_is_utf8(column.name) || !text_is_utf8(column.unit))
            return false;
        column.role = (column_role_t)role;
        column.is_real = type == 1;
        table_add(table, &column);
    }
    return cursor_is_spent(payload);
}

double column_value(const column_t *column, int64_t stored)
{
    double value = (double)stored;
    if (column->is_real)
        memcpy(&value, &stored, sizeof value);
    return value * column->numerator / column->denominator;
}

number_text_t column_text(const column_t *column, int64_t stored)
{
    number_text_t number;
    int decimals = 0;
    for (uint64_t step = column->numerator; step < column->denominator; step *= 10)
        decimals++;
    if (column->is_real)
        snprintf(number.text, sizeof number.text, "%.17g", column_value(column, stored));
    else if (column->numerator == column->denominator)
        snprintf(number.text, sizeof number.text, "%" PRId64, stored);
    else
        snprintf(number.text, sizeof number.text, "%.*f", decimals, column_value(column, stored));
    return number;
}
