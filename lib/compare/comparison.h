/* Finds where two series first differ, and what follows. Columns are matched by name, and rows by
 * tick and entity. */
#ifndef LIB_COMPARE_COMPARISON_H
#define LIB_COMPARE_COMPARISON_H

#include "lib/compare/pattern.h"
#include "lib/compare/spread.h"
#include "lib/playback/clip_reader.h"

enum { EARLIER_TICKS = 3 };

typedef struct {
    tolerance_rules_t tolerances;
    const char *key; /* the column that names an entity; NULL for the usual ones */
    bool undoes_rollbacks;
    clip_range_t range;
} comparison_settings_t;

/* A row of each side. */
typedef struct {
    int64_t tick;   /* NO_TICK if it holds none */
    int64_t number; /* among the rows compared */
    int64_t place;  /* of A's among the rows of its tick */
    int64_t *rows[2];
} row_pair_t;

typedef struct {
    int64_t count, first_tick;
    char *first_entity; /* NULL if rows have no key */
} lone_rows_t;

/* What only one side has. */
typedef struct {
    const char **columns;
    size_t column_count;
    lone_rows_t rows;
    lone_rows_t entities; /* those of the rows whose tick both have */
} unmatched_t;

typedef struct {
    bool has_setups; /* and inputs: both are replays of ours */
    bool tracks_differ;
    bool is_by_position;    /* since a file has no ticks */
    const char *tick_name;  /* "tick" or "frame" */
    const column_t *key;    /* A's, if rows are matched by one; otherwise NULL */
    bool has_numbered_keys; /* neither side's are text */
    table_t setup_tables[2];
    table_t absent_columns;                     /* stand-ins, always empty */
    column_pairs_t settings, inputs, state;     /* each in the order in which they first differ */
    row_pair_t setup, first_input, first_state; /* where each first differs */
    row_pair_t earlier[EARLIER_TICKS];          /* than `first_state`, the oldest first */
    size_t earlier_count;
    int64_t row_count;
    int64_t replaced_rows[2]; /* by rollbacks */
    bool has_tolerated;       /* some difference */
    unmatched_t unmatched[2];
    spread_t spread;
    pattern_t pattern;
} comparison_t;

/* Reads both to their ends, or as far as they are valid. The result points into the series. It
 * fails, leaving only that to be freed, if the settings do not suit a file. */
bool comparison_run(comparison_t *comparison, series_t *sides[2],
                    const comparison_settings_t *settings, fault_t faults[2]);

/* Whether a column pair is among those that differ in the rows where something first does. */
static inline bool column_pair_differs_in(const column_pair_t *pair, const row_pair_t *row_pair)
{
    return pair->first_tick != NO_TICK && pair->first_row == row_pair->number;
}

static inline uint64_t column_pair_ulps(const column_pair_t *pair, const row_pair_t *row_pair)
{
    return cells_ulps(pair->columns, (const int64_t *const *)row_pair->rows);
}

/* How many columns were compared, apart from the one that rows are matched by. */
size_t comparison_count_fields(const comparison_t *comparison);

typedef enum {
    DIFFERENCE_NONE,
    DIFFERENCE_SETUP,
    DIFFERENCE_INPUTS,
    DIFFERENCE_STATE,
    DIFFERENCE_ROWS
} difference_t;

difference_t comparison_first_difference(const comparison_t *comparison);

/* The side that is first to have a row that the other lacks, preferring a tick that both have; or
 * -1. `rows` is set to describe them. */
int comparison_lone_side(const comparison_t *comparison, const lone_rows_t **rows);

/* The tick of the first difference; NO_TICK for the setup or for none. */
int64_t comparison_first_tick(const comparison_t *comparison);

/* Whose state first differs; NULL if none does, or rows have no key. */
const char *comparison_first_entity(const comparison_t *comparison);

void comparison_free(comparison_t *comparison);

#endif
