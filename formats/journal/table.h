/* The field table as it travels in a file: what each number in a row means. */
#ifndef FORMATS_JOURNAL_TABLE_H
#define FORMATS_JOURNAL_TABLE_H

#include "engine/state/field_table.h"
#include "formats/io/bytes.h"

enum { MAX_COLUMNS = 4096, MAX_TEXT_BYTES = 255, MAX_COLUMN_NAME_BYTES = 127, MAX_UNIT_BYTES = 31 };

/* The real number that stands for an empty cell: a NaN that no arithmetic gives. */
#define EMPTY_CELL INT64_C(0x7FF8000000000E00)

typedef enum {
    COLUMN_STATE,
    COLUMN_INPUT, /* the input that led to the row's state */
    COLUMN_CHECK, /* the hash of the states so far, in a lean replay */
    COLUMN_ROLE_COUNT,
} column_role_t;

typedef enum {
    COLUMN_INTEGER,
    COLUMN_REAL, /* the bits of an IEEE 754 double */
    COLUMN_TEXT, /* eight bytes in each of several numbers */
} column_type_t;

/* The id of another engine's column of text in which every cell is hex. Its others have 0. */
enum { HASH_COLUMN_ID = 1 };

typedef struct {
    uint32_t id;
    column_role_t role;
    column_type_t type;
    uint32_t numerator, denominator;
    char name[MAX_COLUMN_NAME_BYTES + 1];
    char unit[MAX_UNIT_BYTES + 1];
    size_t text_numbers; /* how many a text takes */
    size_t place;        /* in a row; table_add sets it */
} column_t;

typedef struct {
    column_t *columns;
    size_t count, capacity;
    size_t width; /* the numbers in a row, at most MAX_COLUMNS */
} table_t;

void table_add(table_t *table, const column_t *column);
/* Adds a column of integers, of which `steps` make one unit. */
void table_add_fixed(table_t *table, const char *name, const char *unit, uint32_t steps);

void table_add_all(table_t *table, const table_t *others);
void table_add_layout(table_t *table, const layout_t *layout, column_role_t role);

/* Shows the columns from this one on as they are stored, and not in their units. */
void table_make_raw(table_t *table, size_t first);

void table_free(table_t *table);

/* Whether two tables have the same ids, roles, types and scales, in the same order. */
bool table_holds_the_same(const table_t *a, const table_t *b);

/* The index of a column, or -1. Names match as in text_names_match. */
int table_find(const table_t *table, const char *name);

void table_encode(bytes_t *payload, const table_t *table);
bool table_decode(table_t *table, cursor_t *payload);

#endif
