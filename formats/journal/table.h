/* The field table as it travels in a file: what each number in a row means. */
#ifndef FORMATS_JOURNAL_TABLE_H
#define FORMATS_JOURNAL_TABLE_H

#include "engine/state/field_table.h"
#include "formats/io/bytes.h"
#include "formats/io/hash_index.h"

enum {
    MAX_RACE_NUMBERS = 4096,     /* in a row of a replay or a ghost */
    MAX_LOG_COLUMNS = 65536 + 2, /* with the frame and the entity */
    MAX_LOG_NUMBERS = 1 << 19,
    MAX_TEXT_BYTES = 255,
    MAX_COLUMN_BYTES = 64,
    MAX_COLUMN_NAME_BYTES = 127,
    MAX_UNIT_BYTES = 31,
};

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
    COLUMN_REAL, /* the bits of a double that was read from text, or EMPTY_CELL */
    COLUMN_TEXT, /* eight bytes in each of several numbers */
    /* These are as an engine had them in memory. */
    COLUMN_UNSIGNED,
    COLUMN_FLOAT,
    COLUMN_DOUBLE,
    COLUMN_BYTES,
} column_type_t;

/* What is known of another engine's column. */
typedef enum {
    COLUMN_IS_HEX = 1, /* text in which every cell is hex, or a float that was read from that */
    COLUMN_NAMES_ENTITY = 2,
    COLUMN_IS_SPARSE = 4, /* a key of JSON that is missing or empty in some rows */
    COLUMN_HAS_NO_FRACTION = 8,
    COLUMN_HAS_DOUBLES = 16, /* numbers that no float prints as */
    COLUMN_MAY_BE_HEX =
        32,               /* digits alone, and the longest are as many as a float's or a double's */
    COLUMN_HAS_GAPS = 64, /* a logger's channel of reals or floats, which some rows lack */
} column_flag_t;

typedef struct {
    uint32_t id;
    column_role_t role;
    column_type_t type;
    uint32_t numerator, denominator;
    char name[MAX_COLUMN_NAME_BYTES + 1];
    char unit[MAX_UNIT_BYTES + 1];
    unsigned flags;
    size_t size_bytes; /* of bytes, or the most that a text can have */
    size_t place;      /* in a row; table_add sets it */
} column_t;

typedef struct {
    column_t *columns;
    size_t count, capacity;
    size_t width; /* the numbers in a row */
    hash_index_t by_name;
} table_t;

static inline bool column_has(const column_t *column, column_flag_t flag)
{
    return (column->flags & flag) != 0;
}

static inline bool column_is_text(const column_t *column)
{
    return column->type == COLUMN_TEXT || column->type == COLUMN_BYTES;
}

static inline bool column_is_floating(const column_t *column)
{
    return column->type == COLUMN_REAL || column->type == COLUMN_FLOAT ||
           column->type == COLUMN_DOUBLE;
}

static inline bool column_has_gaps(const column_t *column)
{
    return column_is_floating(column) && column_has(column, COLUMN_HAS_GAPS);
}

static inline bool column_is_whole(const column_t *column)
{
    return column->type == COLUMN_UNSIGNED ||
           (column->type == COLUMN_INTEGER && column->numerator == column->denominator);
}

/* How many numbers of a row it takes. */
static inline size_t column_width(const column_t *column)
{
    return column_is_text(column) ? (column->size_bytes + 7) / 8 : 1;
}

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

/* The same, as the column or NULL. */
const column_t *table_column(const table_t *table, const char *name);

/* Whether a glob matches a column's name, in either letter case. */
bool column_matches(const column_t *column, const char *glob);

/* A log's table has more room, and more types. */
void table_encode(bytes_t *payload, const table_t *table, bool is_of_log);
bool table_decode(table_t *table, cursor_t *payload, bool is_of_log);

#endif
