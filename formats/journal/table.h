/* The field table as it travels in a file: what each number in a row means. */
#ifndef FORMATS_JOURNAL_TABLE_H
#define FORMATS_JOURNAL_TABLE_H

#include "engine/race/field.h"
#include "formats/io/bytes.h"

enum { MAX_COLUMNS = 4096 };

typedef enum {
    COLUMN_STATE,
    COLUMN_INPUT, /* the input that led to the row's state */
    COLUMN_CHECK, /* the hash of the states so far, in a lean replay */
    COLUMN_ROLE_COUNT,
} column_role_t;

typedef struct {
    uint32_t id;
    column_role_t role;
    bool is_real; /* the bits of an IEEE 754 double, and not an integer */
    uint32_t numerator, denominator;
    char name[64];
    char unit[16];
} column_t;

typedef struct {
    column_t *columns;
    size_t count, capacity;
} table_t;

void table_add(table_t *table, const column_t *column);
void table_add_layout(table_t *table, const layout_t *layout, column_role_t role);
void table_free(table_t *table);

/* The index of a column, or -1. */
int table_find(const table_t *table, const char *name);

void table_encode(bytes_t *payload, const table_t *table);
bool table_decode(table_t *table, cursor_t *payload);

typedef struct {
    char text[40];
} number_text_t;

/* A stored value in its column's unit. */
double column_value(const column_t *column, int64_t stored);

/* The same as text, with just enough digits that different values read differently. */
number_text_t column_text(const column_t *column, int64_t stored);

#endif
