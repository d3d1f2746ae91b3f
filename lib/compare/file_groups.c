#include "lib/compare/file_groups.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

typedef struct {
    /* Its own index; or that of an earlier twin, so like it that any other compares with both
     * alike. */
    size_t first_twins[MAX_COMPARED_FILES];
    bool differs[MAX_COMPARED_FILES][MAX_COMPARED_FILES]; /* between first twins */
} findings_t;

#define UNPLACED (NO_GROUP - 1)

static bool is_usable(const compared_file_t *file)
{
    return file->fault.verdict <= VERDICT_DIVERGED;
}

static bool pair_differs(const file_pair_t *pair)
{
    return pair->is_compared && comparison_first_difference(&pair->comparison) != DIFFERENCE_NONE;
}

static series_t *open_file(const file_groups_t *groups, const compared_file_t *file, fault_t *fault)
{
    FILE *opened = file->copy != NULL ? input_reopen_copy(file->copy, file->name, fault)
                                      : input_open(file->path, fault);
    return series_show_floats(series_adopt(opened, file->name, NULL, fault), groups->float_rules,
                              groups->float_rule_count, fault);
}

/* A comparison of nothing must not pass for a match. */
static void check_coverage(file_groups_t *groups, const file_pair_t *pair, const fault_t faults[2])
{
    const comparison_t *comparison = &pair->comparison;
    const char *a = groups->files[pair->files[0]].name;
    const char *b = groups->files[pair->files[1]].name;
    if (comparison_count_fields(comparison) == 0)
        fault_set(&groups->fault, VERDICT_ERROR,
                  "%s and %s have no field in common that is left to compare", a, b);
    else if (comparison->row_count == 0 && !pair_differs(pair) && faults[0].verdict == VERDICT_OK &&
             faults[1].verdict == VERDICT_OK)
        fault_set(&groups->fault, VERDICT_ERROR, "%s and %s have no row in that range", a, b);
}

static void note_unshared_columns(file_groups_t *groups, const unmatched_t *unmatched)
{
    for (size_t i = 0; i < unmatched->column_count; i++) {
        if (table_find(&groups->unshared_columns, unmatched->columns[i]) < 0)
            table_add_fixed(&groups->unshared_columns, unmatched->columns[i], "", 1);
    }
}

/* Returns whether they are twins. */
static bool compare_pair(file_groups_t *groups, file_pair_t *pair, size_t a, size_t b)
{
    *pair = (file_pair_t){.files = {a, b}};
    fault_t faults[2] = {{0}};
    series_t **sides = pair->sides;
    for (size_t side = 0; side < 2; side++)
        sides[side] = open_file(groups, &groups->files[pair->files[side]], &faults[side]);
    pair->is_compared = sides[0] != NULL && sides[1] != NULL &&
                        comparison_run(&pair->comparison, sides, &groups->settings, faults);
    for (size_t side = 0; side < 2; side++) {
        compared_file_t *file = &groups->files[pair->files[side]];
        fault_pass_on(&file->fault, &faults[side]);
        /* Such as a replay that was cut in its header. */
        file->group = sides[side] != NULL && is_usable(file) ? file->group : NO_GROUP;
    }
    if (sides[0] == NULL || sides[1] == NULL || !pair->is_compared)
        return false;
    check_coverage(groups, pair, faults);
    const comparison_t *found = &pair->comparison;
    note_unshared_columns(groups, &found->unmatched[0]);
    note_unshared_columns(groups, &found->unmatched[1]);
    return !pair_differs(pair) && !found->has_tolerated && faults[0].verdict == VERDICT_OK &&
           faults[1].verdict == VERDICT_OK && sides[0]->kind == sides[1]->kind &&
           found->unmatched[0].column_count + found->unmatched[1].column_count == 0 &&
           table_holds_the_same(&sides[0]->table, &sides[1]->table);
}

static void file_pair_free(file_pair_t *pair)
{
    comparison_free(&pair->comparison);
    series_close(pair->sides[0]);
    series_close(pair->sides[1]);
}

/* Agreeing with one file is not enough: that one may be cut short, or lack the field, or lie
 * between two others that are each within a tolerance of it. So all but twins are compared with
 * each other. */
static void compare_all(file_groups_t *groups, findings_t *findings)
{
    const compared_file_t *files = groups->files;
    for (size_t b = 0; b < groups->count; b++) {
        findings->first_twins[b] = b;
        for (size_t a = 0; a < b && findings->first_twins[b] == b && files[b].group != NO_GROUP;
             a++) {
            if (findings->first_twins[a] != a || files[a].group == NO_GROUP)
                continue;
            file_pair_t pair;
            if (compare_pair(groups, &pair, a, b))
                findings->first_twins[b] = a;
            findings->differs[a][b] = findings->differs[b][a] = pair_differs(&pair);
            file_pair_free(&pair);
        }
    }
}

static bool files_differ(const findings_t *findings, size_t a, size_t b)
{
    return findings->differs[findings->first_twins[a]][findings->first_twins[b]];
}

static bool agrees_with_two_that_differ(const file_groups_t *groups, const findings_t *findings,
                                        size_t file)
{
    for (size_t i = 0; i < groups->count * groups->count; i++) {
        const size_t a = i / groups->count;
        const size_t b = i % groups->count;
        if (groups->files[a].group != NO_GROUP && groups->files[b].group != NO_GROUP &&
            files_differ(findings, a, b) && !files_differ(findings, file, a) &&
            !files_differ(findings, file, b))
            return true;
    }
    return false;
}

static void place_file(file_groups_t *groups, const findings_t *findings, size_t file)
{
    bool is_barred[MAX_COMPARED_FILES] = {false};
    for (size_t i = 0; i < groups->count; i++) {
        if (groups->files[i].group < UNPLACED && files_differ(findings, file, i))
            is_barred[groups->files[i].group] = true;
    }
    size_t group = 0;
    while (is_barred[group])
        group++;
    groups->files[file].group = group;
    groups->group_count += group == groups->group_count;
}

static size_t count_members(const file_groups_t *groups, size_t group)
{
    size_t count = 0;
    for (size_t i = 0; i < groups->count; i++)
        count += groups->files[i].group == group;
    return count;
}

static void put_largest_first(file_groups_t *groups)
{
    size_t sizes[MAX_COMPARED_FILES];
    for (size_t group = 0; group < groups->group_count; group++)
        sizes[group] = count_members(groups, group);
    for (compared_file_t *file = groups->files; file < groups->files + groups->count; file++) {
        const size_t own = file->group;
        size_t ahead = 0;
        for (size_t other = 0; own < UNPLACED && other < groups->group_count; other++)
            ahead += sizes[other] > sizes[own] || (sizes[other] == sizes[own] && other < own);
        file->group = own < UNPLACED ? ahead : own;
    }
}

/* Of any two groups, the later was begun by a file that differed from one of the earlier. */
static void add_pair(file_groups_t *groups, const findings_t *findings, size_t group)
{
    for (size_t i = 0; i < groups->count * groups->count; i++) {
        const size_t a = i / groups->count;
        const size_t b = i % groups->count;
        if (groups->files[a].group == 0 && groups->files[b].group == group &&
            (group == 0 ? a != b : files_differ(findings, a, b))) {
            compare_pair(groups, &groups->pairs[groups->pair_count++], a, b);
            return;
        }
    }
}

static void group_many(file_groups_t *groups)
{
    for (compared_file_t *file = groups->files; file < groups->files + groups->count; file++) {
        if (!path_is_file(file->path) &&
            (file->copy = input_copy_pipe(file->path, &file->fault)) == NULL)
            file->group = NO_GROUP;
    }
    findings_t *findings = memory_zeroed(1, sizeof *findings);
    compare_all(groups, findings);
    for (size_t i = 0; i < groups->count; i++)
        groups->files[i].group = groups->files[i].group != NO_GROUP ? UNPLACED : NO_GROUP;
    for (size_t i = 0; i < groups->count; i++) {
        if (groups->files[i].group == UNPLACED && !agrees_with_two_that_differ(groups, findings, i))
            place_file(groups, findings, i);
    }
    put_largest_first(groups);
    for (size_t i = 0; i < groups->count; i++) {
        if (groups->files[i].group == UNPLACED)
            place_file(groups, findings, i);
    }
    for (size_t group = groups->group_count > 1; group < groups->group_count; group++)
        add_pair(groups, findings, group);
    memory_free(findings);
}

/* These are read just once, so neither need be kept if it is a pipe. */
static void group_two(file_groups_t *groups)
{
    compared_file_t *files = groups->files;
    compare_pair(groups, &groups->pairs[0], 0, 1);
    groups->pair_count = 1;
    if (files[0].group != NO_GROUP && files[1].group != NO_GROUP)
        files[1].group = pair_differs(&groups->pairs[0]);
    groups->group_count = (count_members(groups, 0) != 0) + count_members(groups, 1);
}

void file_groups_run(file_groups_t *groups, char *const paths[], size_t count)
{
    groups->count = count;
    groups->files = memory_zeroed(count, sizeof *groups->files);
    groups->pairs = memory_zeroed(count, sizeof *groups->pairs);
    for (size_t i = 0; i < count; i++)
        groups->files[i] = (compared_file_t){paths[i], .name = input_name(paths[i])};
    if (count == 2)
        group_two(groups);
    else
        group_many(groups);
}

const file_pair_t *file_groups_first_pair(const file_groups_t *groups)
{
    const file_pair_t *first = NULL;
    for (const file_pair_t *at = groups->pairs; at < groups->pairs + groups->pair_count; at++) {
        if (at->is_compared && (first == NULL || comparison_first_tick(&at->comparison) <
                                                     comparison_first_tick(&first->comparison)))
            first = at;
    }
    return first;
}

verdict_t file_groups_verdict(const file_groups_t *groups, const char **message)
{
    verdict_t verdict = VERDICT_OK;
    for (size_t i = 0; i <= groups->count; i++) {
        const fault_t *fault = i < groups->count ? &groups->files[i].fault : &groups->fault;
        if (fault->verdict > verdict) {
            verdict = fault->verdict;
            *message = fault->text;
        }
    }
    return groups->group_count > 1 && verdict < VERDICT_DIVERGED ? VERDICT_DIVERGED : verdict;
}

void file_groups_free(file_groups_t *groups)
{
    for (size_t i = 0; i < groups->pair_count; i++)
        file_pair_free(&groups->pairs[i]);
    for (size_t i = 0; i < groups->count; i++)
        input_close(groups->files[i].copy);
    table_free(&groups->unshared_columns);
    memory_free(groups->pairs);
    memory_free(groups->files);
}
