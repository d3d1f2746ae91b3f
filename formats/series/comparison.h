/* Finds where two series part. Columns are matched by name, and rows by tick. */
#ifndef FORMATS_SERIES_COMPARISON_H
#define FORMATS_SERIES_COMPARISON_H

#include "formats/series/series.h"

enum { EARLIER_TICKS = 3 };

/* How far the columns that a glob matches may differ, in their unit. */
typedef struct {
    char *glob;
    double tolerance; /* INFINITY ignores them altogether */
    bool has_matched;
} allowance_t;

/* A column that both sides have. */
typedef struct {
    const column_t *columns[2];
    double tolerance;
    int64_t first_tick; /* at which it differs, or NO_TICK */
    int64_t first_row;  /* likewise, counting the rows compared */
} pairing_t;

/* A row of each side. */
typedef struct {
    int64_t tick;   /* NO_TICK if it holds none */
    int64_t number; /* among the rows compared */
    int64_t place;  /* of A's among the rows of its tick */
    int64_t *rows[2];
} snapshot_t;

/* What only one side has. */
typedef struct {
    const char **columns;
    size_t column_count;
    int64_t row_count, first_tick;
} surplus_t;

typedef struct {
    pairing_t *pairings; /* in the order in which they first differ */
    size_t count;
} pairings_t;

typedef struct {
    bool has_setups; /* and inputs: both are replays of ours */
    bool tracks_differ;
    const column_t *car_column; /* A's, if rows are matched by it; otherwise NULL */
    table_t setup_tables[2];
    pairings_t settings, inputs, state;
    snapshot_t setup, first_input, first_state; /* where each first differs */
    snapshot_t earlier[EARLIER_TICKS];          /* than `first_state`, the oldest first */
    size_t earlier_count;
    int64_t row_count;
    surplus_t surplus[2];
} comparison_t;

/* Reads both to their ends, or as far as they are sound. Of the allowances that match a name, the
 * last counts. The result points into the series. */
void comparison_run(comparison_t *comparison, series_t *sides[2], allowance_t allowances[],
                    size_t allowance_count, fault_t faults[2]);

/* Whether a pairing is among those that differ in a snapshot where something first does. */
static inline bool pairing_parts_in(const pairing_t *pairing, const snapshot_t *snapshot)
{
    return pairing->first_tick != NO_TICK && pairing->first_row == snapshot->number;
}

static inline const char *pairing_unit(const pairing_t *pairing)
{
    return pairing->columns[pairing->columns[0]->unit[0] == '\0']->unit;
}

/* How many columns were compared, apart from those that rows are matched by. */
size_t comparison_count_fields(const comparison_t *comparison);

typedef enum { PART_NONE, PART_SETUP, PART_INPUTS, PART_STATE, PART_ROWS } part_t;

part_t comparison_first_to_part(const comparison_t *comparison);

void comparison_free(comparison_t *comparison);

#endif
