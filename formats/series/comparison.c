#include "formats/series/comparison.h"

#include "formats/io/memory.h"
#include "formats/journal/cell.h"
#include "formats/replay/setup_codec.h"

#include <float.h>
#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { RECENT_ROWS = EARLIER_TICKS * MAX_CARS };

typedef struct {
    series_t *series;
    fault_t *fault;
    const column_t *car_column; /* or NULL */
    int64_t tick, car;
    bool has_row;
} side_t;

typedef struct {
    comparison_t *result;
    side_t sides[2];
    allowance_t *allowances;
    size_t allowance_count;
    bool is_by_position;
    snapshot_t recent[RECENT_ROWS];
} walk_t;

static double tolerance_for(const walk_t *walk, const char *name)
{
    double tolerance = 0;
    for (allowance_t *at = walk->allowances; at < walk->allowances + walk->allowance_count; at++) {
        /* A name such as pos[0] should match itself. */
        if (fnmatch(at->glob, name, FNM_CASEFOLD) == 0 || strcmp(at->glob, name) == 0) {
            at->has_matched = true;
            tolerance = at->tolerance;
        }
    }
    return tolerance;
}

static pairings_t pair_columns(const walk_t *walk, const table_t *a, const table_t *b,
                               column_role_t role, int tick_column)
{
    pairings_t list = {.pairings = memory_zeroed(a->count, sizeof(pairing_t))};
    for (size_t i = 0; i < a->count; i++) {
        const column_t *column = &a->columns[i];
        const int partner =
            column->role == role && (int)i != tick_column ? table_find(b, column->name) : -1;
        const double tolerance = partner >= 0 ? tolerance_for(walk, column->name) : INFINITY;
        if (!isinf(tolerance))
            list.pairings[list.count++] =
                (pairing_t){{column, &b->columns[partner]}, tolerance, NO_TICK, INT64_MAX};
    }
    return list;
}

static void list_surplus_columns(const walk_t *walk, size_t side)
{
    const series_t *own = walk->sides[side].series;
    const series_t *other = walk->sides[1 - side].series;
    surplus_t *surplus = &walk->result->surplus[side];
    surplus->columns = memory_zeroed(own->table.count, sizeof *surplus->columns);
    for (size_t i = 0; i < own->table.count; i++) {
        const column_t *column = &own->table.columns[i];
        if ((int)i != own->tick_column && column->role == COLUMN_STATE &&
            table_find(&other->table, column->name) < 0 &&
            !isinf(tolerance_for(walk, column->name)))
            surplus->columns[surplus->column_count++] = column->name;
    }
}

static bool is_within_tolerance(const pairing_t *pairing, const int64_t *const rows[2])
{
    if (cells_are_equal(pairing->columns[0], rows[0], pairing->columns[1], rows[1]))
        return true;
    const double a = cell_value(pairing->columns[0], rows[0]);
    const double b = cell_value(pairing->columns[1], rows[1]);
    /* As doubles, 1.1 and 1.0 are a little more than 0.1 apart. */
    const double rounding = fmin(DBL_EPSILON * fmax(fabs(a), fabs(b)), pairing->tolerance / 1024);
    return pairing->tolerance > 0 && fabs(a - b) <= pairing->tolerance + rounding;
}

/* Returns whether any column differs for the first time. */
static bool compare_cells(const pairings_t *list, const int64_t *const rows[2], int64_t tick,
                          int64_t row_number)
{
    bool has_news = false;
    for (pairing_t *at = list->pairings; at < list->pairings + list->count; at++) {
        if (at->first_tick == NO_TICK && !is_within_tolerance(at, rows)) {
            at->first_tick = tick;
            at->first_row = row_number;
            has_news = true;
        }
    }
    return has_news;
}

static void compare_setups(const walk_t *walk, const setup_t *const setups[2])
{
    comparison_t *result = walk->result;
    for (size_t side = 0; side < 2; side++) {
        layout_t all;
        layout_t racing = {0};
        setup_layout(&all, setups[side]->event.cars);
        int64_t *row = result->setup.rows[side] = memory_zeroed(all.count, sizeof *row);
        for (const slot_t *slot = all.slots; slot < all.slots + all.count; slot++) {
            /* A car's looks are no part of its race. */
            if (slot->id >> 24 != GROUP_TRIM || strcmp(slot->field->name, "manual") == 0) {
                row[racing.count] = slot_get(slot, setups[side]);
                racing.slots[racing.count++] = *slot;
            }
        }
        table_add_layout(&result->setup_tables[side], &racing, COLUMN_STATE);
    }
    result->settings =
        pair_columns(walk, &result->setup_tables[0], &result->setup_tables[1], COLUMN_STATE, -1);
    if (compare_cells(&result->settings, (const int64_t *const *)result->setup.rows, 0, 0))
        result->setup.tick = 0;
    result->tracks_differ = !isinf(tolerance_for(walk, "track")) &&
                            track_hash(&setups[0]->track) != track_hash(&setups[1]->track);
}

static void take_snapshot(snapshot_t *snapshot, const walk_t *walk, int64_t tick)
{
    snapshot->tick = tick;
    snapshot->number = walk->result->row_count;
    snapshot->car = walk->sides[0].car;
    for (size_t side = 0; side < 2; side++) {
        const series_t *series = walk->sides[side].series;
        if (snapshot->rows[side] == NULL)
            snapshot->rows[side] = memory_zeroed(series->table.width, sizeof *series->row);
        memcpy(snapshot->rows[side], series->row, series->table.width * sizeof *series->row);
    }
}

/* Moves the same car's last few rows out of the ring. */
static void keep_earlier_rows(walk_t *walk)
{
    comparison_t *result = walk->result;
    for (int64_t back = 1;
         back <= RECENT_ROWS && back <= result->row_count && result->earlier_count < EARLIER_TICKS;
         back++) {
        snapshot_t *recent = &walk->recent[(result->row_count - back) % RECENT_ROWS];
        if (recent->car == result->first_state.car) {
            memmove(result->earlier + 1, result->earlier, result->earlier_count++ * sizeof *recent);
            result->earlier[0] = *recent;
            *recent = (snapshot_t){0};
        }
    }
}

static void compare_rows(walk_t *walk)
{
    comparison_t *result = walk->result;
    const series_t *a = walk->sides[0].series;
    const series_t *b = walk->sides[1].series;
    const int64_t *const rows[2] = {a->row, b->row};
    const int64_t tick = a->tick_column < 0 ? b->tick : a->tick;
    /* A row holds the input that led to it, which is that of the tick before. */
    if (compare_cells(&result->inputs, rows, tick - 1, result->row_count) &&
        result->first_input.tick == NO_TICK)
        take_snapshot(&result->first_input, walk, tick - 1);
    const bool differs = compare_cells(&result->state, rows, tick, result->row_count);
    if (result->first_state.tick == NO_TICK) {
        take_snapshot(differs ? &result->first_state
                              : &walk->recent[result->row_count % RECENT_ROWS],
                      walk, tick);
        if (differs)
            keep_earlier_rows(walk);
    }
    result->row_count++;
}

static void place_row(const walk_t *walk, side_t *side)
{
    const series_t *series = side->series;
    const int64_t tick = walk->is_by_position ? series->row_count : series->tick;
    if (side->car_column != NULL)
        side->car = series->row[side->car_column->place];
    else
        side->car = series->row_count > 1 && tick == side->tick ? side->car + 1 : 0;
    side->tick = tick;
}

static void step(const walk_t *walk, side_t *side)
{
    side->has_row = series_next(side->series, side->fault);
    if (side->has_row)
        place_row(walk, side);
}

/* The side whose row comes first, or -1 if the two belong together. */
static int side_in_front(const side_t sides[2])
{
    if (!sides[0].has_row || !sides[1].has_row)
        return sides[1].has_row;
    if (sides[0].tick != sides[1].tick)
        return sides[1].tick < sides[0].tick;
    return sides[0].car != sides[1].car ? sides[1].car < sides[0].car : -1;
}

/* Whether it counts as a difference that one side has a row and the other has not. */
static bool is_missed(const side_t *own, const side_t *other)
{
    /* A trace has every car in one row, and a recording that was cut short is merely shorter. */
    if (other->series->kind == SERIES_TRACE && own->car != 0)
        return false;
    return other->has_row || other->fault->verdict == VERDICT_OK;
}

static void walk_rows(walk_t *walk)
{
    side_t *sides = walk->sides;
    while (sides[0].has_row || sides[1].has_row) {
        const int alone = side_in_front(sides);
        if (alone < 0) {
            compare_rows(walk);
            step(walk, &sides[0]);
            step(walk, &sides[1]);
            continue;
        }
        surplus_t *surplus = &walk->result->surplus[alone];
        if (is_missed(&sides[alone], &sides[1 - alone]) && surplus->row_count++ == 0)
            surplus->first_tick = sides[alone].series->tick;
        step(walk, &sides[alone]);
    }
}

static const column_t *find_cars(const series_t *series)
{
    const int index = table_find(&series->table, "car");
    return index >= 0 && series->table.columns[index].type == COLUMN_INTEGER
               ? &series->table.columns[index]
               : NULL;
}

static void match_rows(walk_t *walk)
{
    series_t *const series[2] = {walk->sides[0].series, walk->sides[1].series};
    for (size_t side = 0; side < 2; side++) {
        const series_t *other = series[1 - side];
        if (series_holds_states(series[side]) && !series_holds_states(other))
            series_turn_into_telemetry(series[side], find_cars(other) != NULL);
        walk->is_by_position |= series_is_foreign(series[side]) && series[side]->tick_column < 0;
    }
    for (size_t side = 0; side < 2; side++) {
        if (!walk->is_by_position && find_cars(series[1 - side]) != NULL)
            walk->sides[side].car_column = find_cars(series[side]);
        place_row(walk, &walk->sides[side]);
    }
}

static int by_first_difference(const void *first, const void *second)
{
    const pairing_t *a = first;
    const pairing_t *b = second;
    if (a->first_row != b->first_row)
        return a->first_row < b->first_row ? -1 : 1;
    return a->columns[0] < b->columns[0] ? -1 : 1;
}

static void snapshot_free(snapshot_t *snapshot)
{
    free(snapshot->rows[0]);
    free(snapshot->rows[1]);
}

void comparison_run(comparison_t *comparison, series_t *sides[2], allowance_t allowances[],
                    size_t allowance_count, fault_t faults[2])
{
    *comparison = (comparison_t){
        .setup.tick = NO_TICK, .first_input.tick = NO_TICK, .first_state.tick = NO_TICK};
    walk_t walk = {
        .result = comparison, .allowances = allowances, .allowance_count = allowance_count};
    for (size_t side = 0; side < 2; side++)
        walk.sides[side] = (side_t){sides[side], &faults[side], .has_row = true};
    match_rows(&walk);
    comparison->has_setups = sides[0]->replay != NULL && sides[1]->replay != NULL;
    if (comparison->has_setups)
        compare_setups(
            &walk, (const setup_t *const[]){&sides[0]->replay->setup, &sides[1]->replay->setup});
    comparison->inputs = pair_columns(&walk, &sides[0]->table, &sides[1]->table, COLUMN_INPUT, -1);
    comparison->state = pair_columns(&walk, &sides[0]->table, &sides[1]->table, COLUMN_STATE,
                                     walk.is_by_position ? -1 : sides[0]->tick_column);
    walk_rows(&walk);
    qsort(comparison->state.pairings, comparison->state.count, sizeof(pairing_t),
          by_first_difference);
    for (size_t side = 0; side < 2; side++)
        list_surplus_columns(&walk, side);
    for (size_t i = 0; i < RECENT_ROWS; i++)
        snapshot_free(&walk.recent[i]);
}

part_t comparison_first_to_part(const comparison_t *comparison)
{
    const int64_t input_tick = comparison->first_input.tick;
    const int64_t state_tick = comparison->first_state.tick;
    if (comparison->tracks_differ || comparison->setup.tick != NO_TICK)
        return PART_SETUP;
    if (input_tick != NO_TICK && (state_tick == NO_TICK || input_tick < state_tick))
        return PART_INPUTS;
    if (state_tick != NO_TICK)
        return PART_STATE;
    return comparison->surplus[0].row_count + comparison->surplus[1].row_count != 0 ? PART_ROWS
                                                                                    : PART_NONE;
}

void comparison_free(comparison_t *comparison)
{
    for (size_t side = 0; side < 2; side++) {
        table_free(&comparison->setup_tables[side]);
        free(comparison->surplus[side].columns);
    }
    free(comparison->settings.pairings);
    free(comparison->inputs.pairings);
    free(comparison->state.pairings);
    snapshot_free(&comparison->setup);
    snapshot_free(&comparison->first_input);
    snapshot_free(&comparison->first_state);
    for (size_t i = 0; i < comparison->earlier_count; i++)
        snapshot_free(&comparison->earlier[i]);
}
