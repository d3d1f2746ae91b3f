#include "lib/compare/column_pairs.h"

#include "formats/io/memory.h"
#include "formats/journal/journal.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

tolerance_t tolerance_of(const tolerance_rules_t *rules, const column_t *column)
{
    tolerance_t tolerance = {0};
    for (size_t i = 0; i < rules->count; i++) {
        tolerance_rule_t *rule = &rules->rules[i];
        if (!column_matches(column, rule->glob))
            continue;
        rule->has_matched = true;
        tolerance.is_ignored = rule->kind == TOLERANCE_IGNORE;
        if (rule->kind == TOLERANCE_IN_UNIT)
            tolerance.in_unit = rule->amount;
        if (rule->kind == TOLERANCE_IN_ULPS) {
            tolerance.has_ulps = true;
            tolerance.ulps = rule->amount;
        }
    }
    return tolerance;
}

void column_pairs_add(column_pairs_t *list, const column_t *a, const column_t *b,
                      const tolerance_rules_t *rules)
{
    column_pair_t pair = {{a, b},
                          {a->place, b->place},
                          .tolerance = tolerance_of(rules, a),
                          .first_tick = NO_TICK,
                          .rank = SIZE_MAX};
    pair.is_alike = columns_are_alike(pair.columns);
    if (pair.tolerance.is_ignored)
        return;
    list->pairs = memory_grow(list->pairs, &list->capacity, list->count + 1, sizeof pair);
    list->pairs[list->count++] = pair;
}

void column_pairs_match(column_pairs_t *list, const table_t *a, const table_t *b,
                        column_role_t role, const column_t *skipped, const tolerance_rules_t *rules)
{
    for (const column_t *column = a->columns; column < a->columns + a->count; column++) {
        const column_t *partner =
            column->role == role && column != skipped ? table_column(b, column->name) : NULL;
        if (partner != NULL)
            column_pairs_add(list, column, partner, rules);
    }
}

static int by_rank(const void *first, const void *second)
{
    const column_pair_t *a = first;
    const column_pair_t *b = second;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

void column_pairs_sort(column_pairs_t *list)
{
    if (list->count != 0)
        qsort(list->pairs, list->count, sizeof *list->pairs, by_rank);
}

void column_pairs_free(column_pairs_t *list)
{
    for (size_t i = 0; i < list->count; i++)
        memory_free(list->pairs[i].first_entity);
    memory_free(list->pairs);
}

static bool is_within_ulps(const column_pair_t *pair, const int64_t *const rows[2])
{
    if (cell_is_nan(pair->columns[0], rows[0]) && cell_is_nan(pair->columns[1], rows[1]))
        return true;
    const uint64_t ulps = cells_ulps(pair->columns, rows);
    return ulps != NO_ULPS && (double)ulps <= pair->tolerance.ulps;
}

bool column_pair_tolerates(const column_pair_t *pair, const int64_t *const rows[2])
{
    const double most = pair->tolerance.in_unit;
    if (pair->tolerance.has_ulps && is_within_ulps(pair, rows))
        return true;
    if (most == 0)
        return false;
    if (pair->is_alike && column_is_whole(pair->columns[0])) {
        const int64_t first = rows[0][pair->places[0]];
        const int64_t second = rows[1][pair->places[1]];
        const bool is_less = pair->columns[0]->type == COLUMN_UNSIGNED
                                 ? (uint64_t)first < (uint64_t)second
                                 : first < second;
        return (double)(is_less ? (uint64_t)second - (uint64_t)first
                                : (uint64_t)first - (uint64_t)second) <= most;
    }
    const double a = cell_measure(pair->columns[0], rows[0]);
    const double b = cell_measure(pair->columns[1], rows[1]);
    /* As doubles, 1.1 and 1.0 are a little more than 0.1 apart. */
    const double rounding = fmin(DBL_EPSILON * fmax(fabs(a), fabs(b)), most / 1024);
    return fabs(a - b) <= most + rounding;
}

bool column_pairs_note_difference(column_pairs_t *list, column_pair_t *pair, int64_t tick,
                                  int64_t row_number)
{
    if (pair->first_tick != NO_TICK)
        return false;
    pair->first_tick = tick;
    pair->first_row = row_number;
    pair->rank = list->differing_count++;
    return true;
}
