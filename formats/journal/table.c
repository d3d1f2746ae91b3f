#include "formats/journal/table.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <string.h>
#include <xxhash.h>

/* How a column's type is stored. Text in K numbers is 1 + K. */
enum {
    LAST_TEXT_CODE = 1 + (MAX_TEXT_BYTES + 1) / 8,
    UNSIGNED_CODE = 64, /* and then floats and doubles */
    BYTES_CODE = 128,   /* plus how many */
};

static uint64_t hash_name(const char *name)
{
    char folded[MAX_COLUMN_NAME_BYTES + 1];
    return XXH3_64bits(folded, text_fold_name(folded, sizeof folded, name));
}

void table_add(table_t *table, const column_t *column)
{
    size_t *index = hash_index_place(&table->by_name, hash_name(column->name));
    *index = *index != NO_PLACE ? *index : table->count;
    table->columns =
        memory_grow(table->columns, &table->capacity, table->count + 1, sizeof *column);
    table->columns[table->count] = *column;
    table->columns[table->count++].place = table->width;
    table->width += column_width(column);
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
    hash_index_free(&table->by_name);
    *table = (table_t){0};
}

bool table_holds_the_same(const table_t *a, const table_t *b)
{
    bool matches = a->count == b->count;
    for (size_t i = 0; matches && i < a->count; i++) {
        const column_t *ours = &a->columns[i];
        const column_t *theirs = &b->columns[i];
        matches = ours->id == theirs->id && ours->role == theirs->role &&
                  ours->flags == theirs->flags && ours->type == theirs->type &&
                  ours->numerator == theirs->numerator && ours->denominator == theirs->denominator;
    }
    return matches;
}

int table_find(const table_t *table, const char *name)
{
    /* That is the first whose name has the same hash. */
    for (size_t i = hash_index_find(&table->by_name, hash_name(name)); i < table->count; i++) {
        if (text_names_match(table->columns[i].name, name))
            return (int)i;
    }
    return -1;
}

const column_t *table_column(const table_t *table, const char *name)
{
    const int index = table_find(table, name);
    return index >= 0 ? &table->columns[index] : NULL;
}

/* Free the result. */
static char *lower_case(const char *text)
{
    char *lower = memory_format("%s", text);
    for (char *at = lower; *at != '\0'; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

bool column_matches(const column_t *column, const char *glob)
{
    char *lower_glob = lower_case(glob);
    char *lower_name = lower_case(column->name);
    /* A name such as pos[0] should match itself. */
    const bool matches =
        fnmatch(lower_glob, lower_name, 0) == 0 || strcmp(lower_glob, lower_name) == 0;
    memory_free(lower_glob);
    memory_free(lower_name);
    return matches;
}

static size_t encode_type(const column_t *column)
{
    if (column_is_text(column))
        return column->type == COLUMN_TEXT ? 1 + column_width(column)
                                           : BYTES_CODE + column->size_bytes;
    return column->type < COLUMN_TEXT ? column->type
                                      : UNSIGNED_CODE + column->type - COLUMN_UNSIGNED;
}

static bool decode_type(column_t *column, size_t code)
{
    if (code > BYTES_CODE) {
        column->type = COLUMN_BYTES;
        column->size_bytes = code - BYTES_CODE;
        return column->size_bytes <= MAX_COLUMN_BYTES;
    }
    if (code >= UNSIGNED_CODE) {
        column->type = (column_type_t)(COLUMN_UNSIGNED + code - UNSIGNED_CODE);
        return column->type <= COLUMN_DOUBLE;
    }
    column->type = code < COLUMN_TEXT ? (column_type_t)code : COLUMN_TEXT;
    column->size_bytes = code < COLUMN_TEXT ? 0 : 8 * (code - 1);
    return code <= LAST_TEXT_CODE;
}

void table_encode(bytes_t *payload, const table_t *table, bool is_of_log)
{
    bytes_add_number(payload, table->count, is_of_log ? 4 : 2);
    for (size_t i = 0; i < table->count; i++) {
        const column_t *column = &table->columns[i];
        bytes_add_number(payload, is_of_log ? column->flags : column->id, 4);
        bytes_add_number(payload, column->role, 1);
        bytes_add_number(payload, encode_type(column), 1);
        bytes_add_number(payload, column->numerator, 4);
        bytes_add_number(payload, column->denominator, 4);
        bytes_add_text(payload, column->name);
        bytes_add_text(payload, column->unit);
    }
}

bool table_decode(table_t *table, cursor_t *payload, bool is_of_log)
{
    const size_t count = (size_t)cursor_number(payload, is_of_log ? 4 : 2);
    if (count == 0 || count > MAX_LOG_COLUMNS)
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t id = (uint32_t)cursor_number(payload, 4);
        column_t column = {.id = is_of_log ? 0 : id};
        const uint64_t role = cursor_number(payload, 1);
        const bool has_type = decode_type(&column, (size_t)cursor_number(payload, 1));
        column.numerator = (uint32_t)cursor_number(payload, 4);
        column.denominator = (uint32_t)cursor_number(payload, 4);
        cursor_text(payload, column.name, sizeof column.name);
        cursor_text(payload, column.unit, sizeof column.unit);
        if (role >= COLUMN_ROLE_COUNT || !has_type || (!is_of_log && column.type > COLUMN_TEXT) ||
            column.numerator == 0 || column.denominator == 0 || !text_is_utf8(column.name) ||
            !text_is_utf8(column.unit))
            return false;
        column.role = (column_role_t)role;
        /* Text has its flags in place of an id in any table. */
        column.flags = is_of_log || column.type == COLUMN_TEXT ? id : 0;
        table_add(table, &column);
    }
    return cursor_is_spent(payload) &&
           table->width <= (is_of_log ? MAX_LOG_NUMBERS : MAX_RACE_NUMBERS);
}
