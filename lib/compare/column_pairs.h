/* Matches two tables' columns by name, each pair with its tolerance. */
#ifndef LIB_COMPARE_COLUMN_PAIRS_H
#define LIB_COMPARE_COLUMN_PAIRS_H

#include "lib/compare/cell_difference.h"

typedef enum { TOLERANCE_IGNORE, TOLERANCE_IN_UNIT, TOLERANCE_IN_ULPS } tolerance_kind_t;

/* How far the columns that a glob matches may differ. */
typedef struct {
    char *glob;
    double amount;
    tolerance_kind_t kind;
    bool has_matched;
} tolerance_rule_t;

/* Of those of one kind that match a name, the last counts. A later tolerance undoes ignoring. */
typedef struct {
    tolerance_rule_t *rules;
    size_t count;
} tolerance_rules_t;

typedef struct {
    bool is_ignored, has_ulps;
    double in_unit, ulps;
} tolerance_t;

/* A column that both sides have. */
typedef struct {
    const column_t *columns[2];
    size_t places[2];
    bool is_alike; /* as columns_are_alike says */
    tolerance_t tolerance;

    /* Of its first difference. */
    int64_t first_tick; /* or NO_TICK */
    int64_t first_row;  /* counting the rows compared */
    size_t rank;        /* among the columns; SIZE_MAX if it has none */
    char *first_entity; /* or NULL */
} column_pair_t;

typedef struct {
    column_pair_t *pairs;
    size_t count, capacity;
    size_t differing_count;
} column_pairs_t;

tolerance_t tolerance_of(const tolerance_rules_t *rules, const column_t *column);

/* Adds a pair, unless it is to be ignored. */
void column_pairs_add(column_pairs_t *list, const column_t *a, const column_t *b,
                      const tolerance_rules_t *rules);

/* Adds each of A's columns of a role that B has too, but for `skipped`, which may be NULL. */
void column_pairs_match(column_pairs_t *list, const table_t *a, const table_t *b,
                        column_role_t role, const column_t *skipped,
                        const tolerance_rules_t *rules);

/* Puts those that differ first, in the order in which they came to. */
void column_pairs_sort(column_pairs_t *list);

void column_pairs_free(column_pairs_t *list);

static inline bool column_pair_is_equal(const column_pair_t *pair, const int64_t *const rows[2])
{
    return pair->is_alike ? rows[0][pair->places[0]] == rows[1][pair->places[1]]
                          : cells_are_equal(pair->columns, rows);
}

/* For cells that are not equal. */
bool column_pair_tolerates(const column_pair_t *pair, const int64_t *const rows[2]);

/* Returns whether it is the pair's first. */
bool column_pairs_note_difference(column_pairs_t *list, column_pair_t *pair, int64_t tick,
                                  int64_t row_number);

static inline const char *column_pair_unit(const column_pair_t *pair)
{
    return pair->columns[pair->columns[0]->unit[0] == '\0']->unit;
}

#endif
