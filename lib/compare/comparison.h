/* Finds where two series first differ. Columns are matched by name, and rows by tick. */
#ifndef LIB_COMPARE_COMPARISON_H
#define LIB_COMPARE_COMPARISON_H

#include "formats/io/json.h"
#include "formats/series/series.h"

enum { EARLIER_TICKS = 3 };

/* How far the columns that a glob matches may differ, in their unit. */
typedef struct {
    char *glob;
    double tolerance; /* INFINITY ignores them altogether */
    bool has_matched;
} field_tolerance_t;

/* A column that both sides have. */
typedef struct {
    const column_t *columns[2];
    double tolerance;
    int64_t first_tick; /* at which it differs, or NO_TICK */
    int64_t first_row;  /* likewise, counting the rows compared */
} column_pair_t;

/* A row of each side. */
typedef struct {
    int64_t tick;   /* NO_TICK if it holds none */
    int64_t number; /* among the rows compared */
    int64_t place;  /* of A's among the rows of its tick */
    int64_t *rows[2];
} row_pair_t;

/* What only one side has. */
typedef struct {
    const char **columns;
    size_t column_count;
    int64_t row_count, first_tick;
} unmatched_t;

typedef struct {
    column_pair_t *pairs; /* in the order in which they first differ */
    size_t count;
} column_pairs_t;

typedef struct {
    bool has_setups; /* and inputs: both are replays of ours */
    bool tracks_differ;
    const column_t *car_column; /* A's, if rows are matched by it; otherwise NULL */
    table_t setup_tables[2];
    column_pairs_t settings, inputs, state;
    row_pair_t setup, first_input, first_state; /* where each first differs */
    row_pair_t earlier[EARLIER_TICKS];          /* than `first_state`, the oldest first */
    size_t earlier_count;
    int64_t row_count;
    unmatched_t unmatched[2];
} comparison_t;

/* Reads both to their ends, or as far as they are valid. Of the tolerances that match a name, the
 * last counts. The result points into the series. */
void comparison_run(comparison_t *comparison, series_t *sides[2], field_tolerance_t tolerances[],
                    size_t tolerance_count, fault_t faults[2]);

/* Whether a column pair is among those that differ in the rows where something first does. */
static inline bool column_pair_differs_in(const column_pair_t *pair, const row_pair_t *row_pair)
{
    return pair->first_tick != NO_TICK && pair->first_row == row_pair->number;
}

static inline const char *column_pair_unit(const column_pair_t *pair)
{
    return pair->columns[pair->columns[0]->unit[0] == '\0']->unit;
}

/* How many columns were compared, apart from those that rows are matched by. */
size_t comparison_count_fields(const comparison_t *comparison);

typedef enum {
    DIFFERENCE_NONE,
    DIFFERENCE_SETUP,
    DIFFERENCE_INPUTS,
    DIFFERENCE_STATE,
    DIFFERENCE_ROWS
} difference_t;

difference_t comparison_first_difference(const comparison_t *comparison);

void comparison_free(comparison_t *comparison);

/* chicane-diff(1) gives the keys. `comparison` is NULL if a file would not open. `message` is NULL
 * unless there is a fault. */
json_t *comparison_json(const comparison_t *comparison, verdict_t verdict, const char *message);

#endif
