#include "formats/io/junit.h"
#include "formats/io/memory.h"
#include "lib/compare/comparison_reports.h"

#include <inttypes.h>
#include <stdarg.h>

static sentence_t say(const char *format, ...) PRINTF_LIKE(1, 2);

static sentence_t say(const char *format, ...)
{
    sentence_t sentence;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(sentence.text, sizeof sentence.text, format, arguments);
    va_end(arguments);
    return sentence;
}

sentence_t comparison_place(const comparison_t *comparison, int64_t tick, const char *entity)
{
    if (entity == NULL)
        return say("%s %" PRId64, comparison->tick_name, tick);
    return say("%s %" PRId64 ", for %s %s", comparison->tick_name, tick, comparison->key->name,
               *entity != '\0' ? entity : "''");
}

sentence_t ulps_text(uint64_t ulps)
{
    return ulps != NO_ULPS ? say("%" PRIu64 " ulp%s", ulps, ulps != 1 ? "s" : "")
                           : (sentence_t){""};
}

/* "x is 1.5 in a.csv and 1.6 in b.csv" */
static sentence_t first_values(const file_pair_t *files, const column_pairs_t *list,
                               const row_pair_t *row_pair)
{
    const column_pair_t *pair = list->pairs;
    while (!column_pair_differs_in(pair, row_pair))
        pair++;
    const cell_text_t a = cell_text(pair->columns[0], row_pair->rows[0]);
    const cell_text_t b = cell_text(pair->columns[1], row_pair->rows[1]);
    const uint64_t ulps = column_pair_ulps(pair, row_pair);
    return say("%s is %s in %s and %s in %s%s", pair->columns[0]->name,
               a.text[0] != '\0' ? a.text : "empty", files->sides[0]->name,
               b.text[0] != '\0' ? b.text : "empty", files->sides[1]->name,
               ulps != NO_ULPS ? say(", %s apart", ulps_text(ulps).text).text : "");
}

sentence_t comparison_summary(const file_pair_t *pair)
{
    const comparison_t *found = &pair->comparison;
    const int64_t tick = comparison_first_tick(found);
    const lone_rows_t *lone = NULL;
    const int lone_side = comparison_lone_side(found, &lone);
    switch (comparison_first_difference(found)) {
    case DIFFERENCE_SETUP:
        if (found->tracks_differ)
            return say("The tracks of %s and %s differ.", pair->sides[0]->name,
                       pair->sides[1]->name);
        return say("The setups differ: %s.",
                   first_values(pair, &found->settings, &found->setup).text);
    case DIFFERENCE_INPUTS:
        return say("The inputs first differ at %s: %s.", comparison_place(found, tick, NULL).text,
                   first_values(pair, &found->inputs, &found->first_input).text);
    case DIFFERENCE_STATE:
        return say("The states first differ at %s: %s.",
                   comparison_place(found, tick, comparison_first_entity(found)).text,
                   first_values(pair, &found->state, &found->first_state).text);
    case DIFFERENCE_ROWS:
        return say("%s has a row at %s, and %s has none.", pair->sides[lone_side]->name,
                   comparison_place(found, tick, lone->first_entity).text,
                   pair->sides[1 - lone_side]->name);
    default:
        return say("%s and %s are the same.", pair->sides[0]->name, pair->sides[1]->name);
    }
}

static test_case_t test_case_of(const file_groups_t *groups, const compared_file_t *file)
{
    const fault_t *fault =
        groups->fault.verdict > file->fault.verdict ? &groups->fault : &file->fault;
    if (fault->verdict < VERDICT_DIVERGED && file->group != 0 && file->group != NO_GROUP)
        return (test_case_t){
            file->path, VERDICT_DIVERGED,
            memory_format("%s", comparison_summary(&groups->pairs[file->group - 1]).text)};
    if (fault->verdict == VERDICT_OK && file_groups_first_pair(groups) == NULL)
        return (test_case_t){file->path, VERDICT_ERROR,
                             memory_format("no other file could be read to compare it with")};
    return (test_case_t){file->path, fault->verdict, memory_format("%s", fault->text)};
}

void file_groups_write_junit(FILE *file, const file_groups_t *groups)
{
    test_case_t *cases = memory_zeroed(groups->count, sizeof *cases);
    for (size_t i = 0; i < groups->count; i++)
        cases[i] = test_case_of(groups, &groups->files[i]);
    junit_write(file, "chicane.diff", cases, groups->count);
    for (size_t i = 0; i < groups->count; i++)
        memory_free(cases[i].message);
    memory_free(cases);
}
