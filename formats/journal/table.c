#include "formats/journal/table.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <inttypes.h>

void table_add(table_t *table, const column_t *column)
{
    table->columns =
        memory_grow(table->columns, &table->capacity, table->count + 1, sizeof *column);
    table->columns[table->count] = *column;
    table->columns[table->count++].place = table->width;
    table->width += column->type == COLUMN_TEXT ? column->text_numbers : 1;
}

void table_add_fixed(table_t *table, const char *name, const char *unit, uint32_t steps)
{
    column_t column = {.numerator = 1, .denominator = steps};
    snprintf(column.name, sizeof column.name, "%s", name);
    snprintf(column.unit, sizeof column.unit, "%s", unit);
    table_add(table, &column);
}

void table_add_all(table_t *table, const table_t *others)
{
    for (size_t i = 0; i < others->count; i++)
        table_add(table, &others->columns[i]);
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

void table_make_raw(table_t *table, size_t first)
{
    for (size_t i = first; i < table->count; i++) {
        column_t *column = &table->columns[i];
        if (column->numerator != column->denominator)
            column->unit[0] = '\0';
        column->numerator = column->denominator = 1;
    }
}

void table_free(table_t *table)
{
    memory_free(table->columns);
    *table = (table_t){0};
}

bool table_holds_the_same(const table_t *a, const table_t *b)
{
    bool matches = a->count == b->count;
    for (size_t i = 0; matches && i < a->count; i++) {
        const column_t *ours = &a->columns[i];
        const column_t *theirs = &b->columns[i];
        matches = ours->id == theirs->id && ours->role == theirs->role &&
                  ours->type == theirs->type && ours->numerator == theirs->numerator &&
                  ours->denominator == theirs->denominator;
    }
    return matches;
}

int table_find(const table_t *table, const char *name)
{
    for (size_t i = 0; i < table->count; i++) {
        if (text_names_match(table->columns[i].name, name))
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
        bytes_add_number(payload,
                         column->type == COLUMN_TEXT ? 1 + column->text_numbers : column->type, 1);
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
        if (role >= COLUMN_ROLE_COUNT || type > 1 + (MAX_TEXT_BYTES + 1) / 8 ||
            column.numerator == 0 || column.denominator == 0 || !text_is_utf8(column.name) ||
            !text_is_utf8(column.unit))
            return false;
        column.role = (column_role_t)role;
        column.type = type < COLUMN_TEXT ? (column_type_t)type : COLUMN_TEXT;
        column.text_numbers = type < COLUMN_TEXT ? 0 : (size_t)type - 1;
        table_add(table, &column);
    }
    return cursor_is_spent(payload) && table->width <= MAX_COLUMNS;
}
