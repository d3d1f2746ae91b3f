#include "lib/compare/comparison.h"

#include "formats/io/memory.h"
#include "formats/journal/cell.h"
#include "formats/replay/setup_codec.h"
#include "lib/compare/ordered_rows.h"

#include <ctype.h>
#include <float.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { RECENT_ROWS = EARLIER_TICKS * MAX_CARS };

typedef struct {
    comparison_t *result;
    ordered_rows_t sides[2];
    unmatched_t past_end[2]; /* rows past the other's end, which count only if that is whole */
    field_tolerance_t *tolerances;
    size_t tolerance_count;
    bool is_by_position;
    row_pair_t recent[RECENT_ROWS];
} walk_t;

/* Free the result. */
static char *lower_case(const char *text)
{
    char *lower = memory_format("%s", text);
    for (char *at = lower; *at != '\0'; at++)
        *at = (char)tolower((unsigned char)*at);
    return lower;
}

static bool matches_in_any_case(const char *glob, const char *name)
{
    char *lower_glob = lower_case(glob);
    char *lower_name = lower_case(name);
    const bool matches = fnmatch(lower_glob, lower_name, 0) == 0;
    memory_free(lower_glob);
    memory_free(lower_name);
    return matches;
}

static double tolerance_for(const walk_t *walk, const char *name)
{
    double tolerance = 0;
    for (field_tolerance_t *at = walk->tolerances; at < walk->tolerances + walk->tolerance_count;
         at++) {
        /* A name such as pos[0] should match itself. */
        if (matches_in_any_case(at->glob, name) || strcmp(at->glob, name) == 0) {
            at->has_matched = true;
            tolerance = at->tolerance;
        }
    }
    return tolerance;
}

static column_pairs_t pair_columns(const walk_t *walk, const table_t *a, const table_t *b,
                                   column_role_t role, int tick_column)
{
    column_pairs_t list = {.pairs = memory_zeroed(a->count, sizeof(column_pair_t))};
    for (size_t i = 0; i < a->count; i++) {
        const column_t *column = &a->columns[i];
        const int partner =
            column->role == role && (int)i != tick_column ? table_find(b, column->name) : -1;
        const double tolerance = partner >= 0 ? tolerance_for(walk, column->name) : INFINITY;
        if (!isinf(tolerance))
            list.pairs[list.count++] =
                (column_pair_t){{column, &b->columns[partner]}, tolerance, NO_TICK, INT64_MAX};
    }
    return list;
}

static void list_unmatched_columns(const walk_t *walk, size_t side)
{
    const series_t *own = walk->sides[side].series;
    const series_t *other = walk->sides[1 - side].series;
    unmatched_t *unmatched = &walk->result->unmatched[side];
    unmatched->columns = memory_zeroed(own->table.count, sizeof *unmatched->columns);
    for (size_t i = 0; i < own->table.count; i++) {
        const column_t *column = &own->table.columns[i];
        if ((int)i != own->tick_column && column->role == COLUMN_STATE &&
            table_find(&other->table, column->name) < 0 &&
            !isinf(tolerance_for(walk, column->name)))
            unmatched->columns[unmatched->column_count++] = column->name;
    }
}

static bool is_within_tolerance(const column_pair_t *pair, const int64_t *const rows[2])
{
    if (cells_are_equal(pair->columns[0], rows[0], pair->columns[1], rows[1]))
        return true;
    const double a = cell_measure(pair->columns[0], rows[0]);
    const double b = cell_measure(pair->columns[1], rows[1]);
    /* As doubles, 1.1 and 1.0 are a little more than 0.1 apart. */
    const double rounding = fmin(DBL_EPSILON * fmax(fabs(a), fabs(b)), pair->tolerance / 1024);
    return pair->tolerance > 0 && fabs(a - b) <= pair->tolerance + rounding;
}

/* Returns whether any column differs for the first time. `skipped` may be NULL. */
static bool compare_cells(const column_pairs_t *list, const int64_t *const rows[2], int64_t tick,
                          int64_t row_number, const column_pair_t *skipped)
{
    bool has_new_difference = false;
    for (column_pair_t *at = list->pairs; at < list->pairs + list->count; at++) {
        if (at->first_tick == NO_TICK && at != skipped && !is_within_tolerance(at, rows)) {
            at->first_tick = tick;
            at->first_row = row_number;
            has_new_difference = true;
        }
    }
    return has_new_difference;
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
            /* A car's appearance does not affect its race. */
            if (slot->id >> 24 != GROUP_TRIM || strcmp(slot->field->name, "manual") == 0) {
                row[racing.count] = slot_get(slot, setups[side]);
                racing.slots[racing.count++] = *slot;
            }
        }
        table_add_layout(&result->setup_tables[side], &racing, COLUMN_STATE);
    }
    result->settings =
        pair_columns(walk, &result->setup_tables[0], &result->setup_tables[1], COLUMN_STATE, -1);
    if (compare_cells(&result->settings, (const int64_t *const *)result->setup.rows, 0, 0, NULL))
        result->setup.tick = 0;
    result->tracks_differ = !isinf(tolerance_for(walk, "track")) &&
                            track_hash(&setups[0]->track) != track_hash(&setups[1]->track);
}

static void copy_current_rows(row_pair_t *row_pair, const walk_t *walk, int64_t tick)
{
    row_pair->tick = tick;
    row_pair->number = walk->result->row_count;
    row_pair->place = walk->sides[0].row->place;
    for (size_t side = 0; side < 2; side++) {
        const series_t *series = walk->sides[side].series;
        if (row_pair->rows[side] == NULL)
            row_pair->rows[side] = memory_zeroed(series->table.width, sizeof *series->row);
        memcpy(row_pair->rows[side], walk->sides[side].row->values,
               series->table.width * sizeof *series->row);
    }
}

static bool are_of_one_car(const comparison_t *result, const row_pair_t *a, const row_pair_t *b)
{
    const column_t *car = result->car_column;
    return car != NULL ? cells_are_equal(car, a->rows[0], car, b->rows[0]) : a->place == b->place;
}

/* Moves the same car's last few rows out of the ring. */
static void keep_earlier_rows(walk_t *walk)
{
    comparison_t *result = walk->result;
    for (int64_t back = 1;
         back <= RECENT_ROWS && back <= result->row_count && result->earlier_count < EARLIER_TICKS;
         back++) {
        row_pair_t *recent = &walk->recent[(result->row_count - back) % RECENT_ROWS];
        if (are_of_one_car(result, recent, &result->first_state)) {
            memmove(result->earlier + 1, result->earlier, result->earlier_count++ * sizeof *recent);
            result->earlier[0] = *recent;
            *recent = (row_pair_t){0};
        }
    }
}

/* The pair that differs only as it would if one file had been cut in its last cell; or NULL. */
static const column_pair_t *find_cut_cell(const walk_t *walk, const int64_t *const rows[2],
                                          int64_t tick)
{
    const column_pairs_t *list = &walk->result->state;
    for (size_t side = 0; side < 2; side++) {
        const ordered_rows_t *own = &walk->sides[side];
        const ordered_rows_t *other = &walk->sides[1 - side];
        if (!own->row->lacks_line_end || other->watched == NULL)
            continue;
        const cell_text_t *left = &own->last_cell;
        const size_t length = strlen(left->text);
        for (const column_pair_t *at = list->pairs; at < list->pairs + list->count; at++) {
            if (at->columns[side] != own->series->unended_column || is_within_tolerance(at, rows) ||
                strncasecmp(left->text, other->row->spelling, length) != 0 ||
                other->row->spelling[length] == '\0')
                continue;
            fault_set(own->fault, VERDICT_INCOMPLETE,
                      "%s: may be cut short: at tick %" PRId64
                      " its last row has no line end, and %s is '%s' where the other has '%s'",
                      own->series->name, tick, at->columns[side]->name, left->text,
                      other->row->spelling);
            return at;
        }
    }
    return NULL;
}

static void compare_rows(walk_t *walk)
{
    comparison_t *result = walk->result;
    const ordered_row_t *a = walk->sides[0].row;
    const ordered_row_t *b = walk->sides[1].row;
    const int64_t *const rows[2] = {a->values, b->values};
    const int64_t tick = walk->sides[0].series->tick_column < 0 ? b->tick : a->tick;
    /* A row holds the input that led to it, which is that of the tick before. */
    if (compare_cells(&result->inputs, rows, tick - 1, result->row_count, NULL) &&
        result->first_input.tick == NO_TICK)
        copy_current_rows(&result->first_input, walk, tick - 1);
    const bool differs = compare_cells(&result->state, rows, tick, result->row_count,
                                       find_cut_cell(walk, rows, tick));
    if (result->first_state.tick == NO_TICK) {
        copy_current_rows(differs ? &result->first_state
                                  : &walk->recent[result->row_count % RECENT_ROWS],
                          walk, tick);
        if (differs)
            keep_earlier_rows(walk);
    }
    result->row_count++;
}

/* The side whose row comes first, or -1 if the two belong together. */
static int side_in_front(const walk_t *walk)
{
    const ordered_row_t *a = walk->sides[0].row;
    const ordered_row_t *b = walk->sides[1].row;
    if (a == NULL || b == NULL)
        return b != NULL;
    if (walk->is_by_position)
        return -1;
    if (a->tick != b->tick)
        return b->tick < a->tick;
    const int order = ordered_rows_compare_keys(a, b);
    return order != 0 ? order > 0 : -1;
}

static void add_rows(unmatched_t *unmatched, int64_t count, int64_t first_tick)
{
    if (unmatched->row_count == 0)
        unmatched->first_tick = first_tick;
    unmatched->row_count += count;
}

static void count_unmatched_row(walk_t *walk, int side)
{
    const ordered_row_t *row = walk->sides[side].row;
    const series_t *other = walk->sides[1 - side].series;
    /* A trace has every car in one row. */
    if (other->kind == SERIES_TRACE && row->place != 0)
        return;
    const bool is_past_end = other->has_ended && (walk->is_by_position || row->tick >= other->tick);
    add_rows(is_past_end ? &walk->past_end[side] : &walk->result->unmatched[side], 1, row->tick);
}

static void walk_rows(walk_t *walk)
{
    ordered_rows_t *sides = walk->sides;
    for (int alone = -1;;) {
        for (int side = 0; side < 2; side++) {
            if (alone < 0 || alone == side)
                ordered_rows_next(&sides[side]);
        }
        if (sides[0].row == NULL && sides[1].row == NULL)
            break;
        alone = side_in_front(walk);
        if (alone < 0)
            compare_rows(walk);
        else
            count_unmatched_row(walk, alone);
    }
    /* A recording that was cut short is merely shorter. */
    for (size_t side = 0; side < 2; side++) {
        const unmatched_t *past_end = &walk->past_end[side];
        if (sides[1 - side].fault->verdict == VERDICT_OK)
            add_rows(&walk->result->unmatched[side], past_end->row_count, past_end->first_tick);
    }
}

static const column_t *find_column(const series_t *series, const char *name)
{
    const int index = table_find(&series->table, name);
    return index >= 0 ? &series->table.columns[index] : NULL;
}

static void match_rows(walk_t *walk)
{
    series_t *const series[2] = {walk->sides[0].series, walk->sides[1].series};
    for (size_t side = 0; side < 2; side++) {
        const series_t *other = series[1 - side];
        if (series_holds_states(series[side]) && !series_holds_states(other))
            series_turn_into_telemetry(series[side], find_column(other, "car") != NULL);
        walk->is_by_position |= series_is_foreign(series[side]) && series[side]->tick_column < 0;
    }
    const column_t *const cars[2] = {find_column(series[0], "car"), find_column(series[1], "car")};
    for (size_t side = 0; side < 2; side++) {
        ordered_rows_t *rows = &walk->sides[side];
        const column_t *unended = series[1 - side]->unended_column;
        rows->watched = unended != NULL ? find_column(series[side], unended->name) : NULL;
        if (walk->is_by_position || cars[0] == NULL || cars[1] == NULL)
            continue;
        rows->key = cars[side];
        rows->has_text_keys = cars[0]->type != COLUMN_INTEGER || cars[1]->type != COLUMN_INTEGER;
    }
    walk->result->car_column = walk->sides[0].key;
}

static int by_first_difference(const void *first, const void *second)
{
    const column_pair_t *a = first;
    const column_pair_t *b = second;
    if (a->first_row != b->first_row)
        return a->first_row < b->first_row ? -1 : 1;
    return a->columns[0] < b->columns[0] ? -1 : 1;
}

static void row_pair_free(row_pair_t *row_pair)
{
    memory_free(row_pair->rows[0]);
    memory_free(row_pair->rows[1]);
}

void comparison_run(comparison_t *comparison, series_t *sides[2], field_tolerance_t tolerances[],
                    size_t tolerance_count, fault_t faults[2])
{
    *comparison = (comparison_t){
        .setup.tick = NO_TICK, .first_input.tick = NO_TICK, .first_state.tick = NO_TICK};
    walk_t walk = {
        .result = comparison, .tolerances = tolerances, .tolerance_count = tolerance_count};
    for (size_t side = 0; side < 2; side++)
        walk.sides[side] = (ordered_rows_t){.series = sides[side], .fault = &faults[side]};
    match_rows(&walk);
    comparison->has_setups = sides[0]->replay != NULL && sides[1]->replay != NULL;
    if (comparison->has_setups)
        compare_setups(
            &walk, (const setup_t *const[]){&sides[0]->replay->setup, &sides[1]->replay->setup});
    comparison->inputs = pair_columns(&walk, &sides[0]->table, &sides[1]->table, COLUMN_INPUT, -1);
    comparison->state = pair_columns(&walk, &sides[0]->table, &sides[1]->table, COLUMN_STATE,
                                     walk.is_by_position ? -1 : sides[0]->tick_column);
    walk_rows(&walk);
    qsort(comparison->state.pairs, comparison->state.count, sizeof(column_pair_t),
          by_first_difference);
    for (size_t side = 0; side < 2; side++) {
        list_unmatched_columns(&walk, side);
        ordered_rows_free(&walk.sides[side]);
    }
    for (size_t i = 0; i < RECENT_ROWS; i++)
        row_pair_free(&walk.recent[i]);
}

size_t comparison_count_fields(const comparison_t *comparison)
{
    size_t count = comparison->inputs.count;
    for (size_t i = 0; i < comparison->state.count; i++)
        count += comparison->state.pairs[i].columns[0] != comparison->car_column;
    return count;
}

difference_t comparison_first_difference(const comparison_t *comparison)
{
    const int64_t input_tick = comparison->first_input.tick;
    const int64_t state_tick = comparison->first_state.tick;
    if (comparison->tracks_differ || comparison->setup.tick != NO_TICK)
        return DIFFERENCE_SETUP;
    if (input_tick != NO_TICK && (state_tick == NO_TICK || input_tick < state_tick))
        return DIFFERENCE_INPUTS;
    if (state_tick != NO_TICK)
        return DIFFERENCE_STATE;
    return comparison->unmatched[0].row_count + comparison->unmatched[1].row_count != 0
               ? DIFFERENCE_ROWS
               : DIFFERENCE_NONE;
}

void comparison_free(comparison_t *comparison)
{
    for (size_t side = 0; side < 2; side++) {
        table_free(&comparison->setup_tables[side]);
        memory_free(comparison->unmatched[side].columns);
    }
    memory_free(comparison->settings.pairs);
    memory_free(comparison->inputs.pairs);
    memory_free(comparison->state.pairs);
    row_pair_free(&comparison->setup);
    row_pair_free(&comparison->first_input);
    row_pair_free(&comparison->first_state);
    for (size_t i = 0; i < comparison->earlier_count; i++)
        row_pair_free(&comparison->earlier[i]);
}
