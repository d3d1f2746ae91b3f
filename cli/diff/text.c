#include "cli/diff/diff.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "formats/io/user_text.h"
#include "formats/journal/cell.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_FIELDS_SHOWN = 8, MOST_TICKS_SHOWN = 10, MOST_NAMES_SHOWN = 6 };

static void print_values(const char *label, const column_pair_t *pair, const row_pair_t *row_pair,
                         const char *mark)
{
    print_line(stdout, "  %-*s %20s %20s%s%s", text_field_width(label, 24), label,
               cell_text(pair->columns[0], row_pair->rows[0]).text,
               cell_text(pair->columns[1], row_pair->rows[1]).text, *mark != '\0' ? "  " : "",
               mark);
}

static void print_differences(const column_pairs_t *list, const row_pair_t *row_pair)
{
    for (const column_pair_t *at = list->pairs; at < list->pairs + list->count; at++) {
        if (column_pair_differs_in(at, row_pair))
            print_values(at->columns[0]->name, at, row_pair, column_pair_unit(at));
    }
}

static void print_history(const column_pair_t *pair, const comparison_t *comparison)
{
    const sentence_t ulps = ulps_text(column_pair_ulps(pair, &comparison->first_state));
    char mark[40];
    snprintf(mark, sizeof mark, "<%s%.30s", ulps.text[0] != '\0' ? " " : "", ulps.text);
    const char *unit = column_pair_unit(pair);
    print_line(stdout, "  %s%s%s%s", pair->columns[0]->name, *unit != '\0' ? " (" : "", unit,
               *unit != '\0' ? ")" : "");
    for (size_t i = 0; i <= comparison->earlier_count; i++) {
        const bool is_last = i == comparison->earlier_count;
        const row_pair_t *row_pair = is_last ? &comparison->first_state : &comparison->earlier[i];
        char label[32];
        snprintf(label, sizeof label, "  %s %" PRId64, comparison->tick_name, row_pair->tick);
        print_values(label, pair, row_pair, is_last ? mark : "");
    }
}

/* The first few names of a longer list. */
static void add_name(name_list_t *list, const char *name, size_t index, size_t count)
{
    char more[32];
    snprintf(more, sizeof more, "and %zu more", count - index);
    if (index <= MOST_NAMES_SHOWN)
        text_list_add(list, index < MOST_NAMES_SHOWN ? name : more);
}

static void print_later_differences(const column_pair_t *at, const column_pair_t *end,
                                    const char *tick_name)
{
    if (at < end)
        puts("\nOther fields follow:");
    for (int shown = 0; at < end && shown < MOST_TICKS_SHOWN; shown++) {
        size_t count = 0;
        while (at + count < end && at[count].first_tick == at->first_tick)
            count++;
        name_list_t names = {""};
        for (size_t i = 0; i < count; i++)
            add_name(&names, at[i].columns[0]->name, i, count);
        print_line(stdout, "  %s %-8" PRId64 " %s", tick_name, at->first_tick, names.text);
        at += count;
    }
    if (at < end)
        printf("  and %td more by %s %" PRId64 "; --json lists them all\n", end - at, tick_name,
               end[-1].first_tick);
}

static void print_later_entities(const comparison_t *comparison)
{
    const spread_t *spread = &comparison->spread;
    size_t at = 1;
    if (spread->entity_count > 1)
        puts("\nOther entities follow:");
    for (int shown = 0; at < spread->listed_count && shown < MOST_TICKS_SHOWN; shown++) {
        const affected_entity_t *first = &spread->entities[at];
        size_t count = 0;
        while (at + count < spread->listed_count && first[count].tick == first->tick)
            count++;
        /* The list may end in the middle of a tick. */
        if (at + count == spread->listed_count && spread->listed_count < spread->entity_count &&
            count > MOST_NAMES_SHOWN) {
            count = MOST_NAMES_SHOWN;
            shown = MOST_TICKS_SHOWN;
        }
        name_list_t names = {""};
        for (size_t i = 0; i < count; i++)
            add_name(&names, first[i].name, i, count);
        print_line(stdout, "  %s %-8" PRId64 " %s %s", comparison->tick_name, first->tick,
                   comparison->key->name, names.text);
        at += count;
    }
    if (at < spread->entity_count)
        printf("  and %zu more; -o report.html draws how it spread\n", spread->entity_count - at);
}

static void print_heading(const char *what, const comparison_t *comparison,
                          const row_pair_t *row_pair, bool is_timed)
{
    printf("\nThe %s first differ at %s %" PRId64, what, comparison->tick_name, row_pair->tick);
    if (is_timed)
        printf(" (%s)", time_text(row_pair->tick * 1000 / TICKS_PER_SECOND).text);
    if (comparison->key != NULL) {
        fputs(", for ", stdout);
        text_show(stdout, comparison->key->name);
        putchar(' ');
        text_show(stdout, cell_text(comparison->key, row_pair->rows[0]).text);
    } else if (row_pair->place != 0) {
        printf(", in row %" PRId64 " of that %s", row_pair->place + 1, comparison->tick_name);
    }
    printf(":\n%47s %20s\n", "A", "B");
}

static void print_states(const comparison_t *comparison, bool is_timed)
{
    const column_pair_t *at = comparison->state.pairs;
    const column_pair_t *end = at + comparison->state.differing_count;
    const advice_t advice = pattern_advice(&comparison->pattern);
    const spread_t *spread = &comparison->spread;
    print_heading("states", comparison, &comparison->first_state, is_timed);
    for (int shown = 0; at < end && column_pair_differs_in(at, &comparison->first_state) &&
                        shown < MOST_FIELDS_SHOWN;
         shown++)
        print_history(at++, comparison);
    if (advice.text[0] != '\0')
        printf("\n%s\n", advice.text);
    print_later_differences(at, end, comparison->tick_name);
    if (comparison->key != NULL)
        print_later_entities(comparison);
    if (spread->last_tick < spread->spans[spread->span_count - 1].last_tick)
        printf("\nThey agree again after %s %" PRId64 ".\n", comparison->tick_name,
               spread->last_tick);
}

static void print_unmatched(const comparison_t *comparison, size_t side)
{
    const unmatched_t *unmatched = &comparison->unmatched[side];
    const char letter = "AB"[side];
    name_list_t names = {""};
    for (size_t i = 0; i < unmatched->column_count; i++)
        add_name(&names, unmatched->columns[i], i, unmatched->column_count);
    if (comparison->replaced_rows[side] != 0)
        printf("Rows of %c that a rollback replaced: %" PRId64 ".\n", letter,
               comparison->replaced_rows[side]);
    if (unmatched->column_count != 0)
        print_line(stdout, "Not compared, since only %c has them: %s.", letter, names.text);
    if (unmatched->entities.count != 0)
        print_line(stdout, "Only %c has %s %s at %s %" PRId64 ".", letter, comparison->key->name,
                   unmatched->entities.first_entity, comparison->tick_name,
                   unmatched->entities.first_tick);
    if (unmatched->rows.count != 0)
        printf("Rows that only %c has: %" PRId64 ", from %s %" PRId64 ".\n", letter,
               unmatched->rows.count, comparison->tick_name, unmatched->rows.first_tick);
}

static void print_remarks(const comparison_t *comparison, series_t *const sides[2])
{
    if (comparison->is_by_position && series_entities(sides[0]) != NULL)
        puts("Rows are matched by position, since a file has no column called tick or frame.");
    for (size_t i = 0, shown = 0; i < comparison->state.count && shown < MOST_NAMES_SHOWN; i++) {
        const column_t *const *columns = comparison->state.pairs[i].columns;
        if (*columns[0]->unit == '\0' || *columns[1]->unit == '\0' ||
            strcmp(columns[0]->unit, columns[1]->unit) == 0)
            continue;
        print_line(stdout, "A has %s in %s and B in %s, but only the numbers are compared.",
                   columns[0]->name, columns[0]->unit, columns[1]->unit);
        shown++;
    }
}

static void print_headline(const comparison_t *comparison, bool is_whole)
{
    static const char *const sentences[] = {
        [DIFFERENCE_SETUP] = "The setups differ, so these are not the same race.",
        [DIFFERENCE_INPUTS] = "The inputs part first: the two were driven differently.",
        [DIFFERENCE_STATE] = "The states part first.",
        [DIFFERENCE_ROWS] =
            "The same where both have a row, but one has rows that the other lacks.",
    };
    const difference_t difference = comparison_first_difference(comparison);
    const size_t fields = comparison_count_fields(comparison);
    if (difference == DIFFERENCE_NONE)
        printf("The same%s, in %zu field%s of %" PRId64 " row%s.\n",
               is_whole ? "" : " as far as both go", fields, fields != 1 ? "s" : "",
               comparison->row_count, comparison->row_count != 1 ? "s" : "");
    else if (difference == DIFFERENCE_STATE && comparison->has_setups)
        puts("The states part first, from the same setup and inputs: the simulations disagree.");
    else if (difference == DIFFERENCE_ROWS && comparison->first_state.tick != NO_TICK)
        puts("One has an entity that the other lacks, and then the states part.");
    else
        puts(sentences[difference]);
}

static void print_pair(const file_pair_t *pair, bool is_whole)
{
    const comparison_t *comparison = &pair->comparison;
    series_t *const *sides = pair->sides;
    const bool is_timed = !series_is_foreign(sides[0]) && !series_is_foreign(sides[1]);
    print_headline(comparison, is_whole);
    if (comparison->tracks_differ)
        puts("  The tracks differ.");
    print_differences(&comparison->settings, &comparison->setup);
    print_remarks(comparison, sides);
    print_unmatched(comparison, 0);
    print_unmatched(comparison, 1);
    if (comparison->first_input.tick != NO_TICK) {
        print_heading("inputs", comparison, &comparison->first_input, is_timed);
        print_differences(&comparison->inputs, &comparison->first_input);
    }
    if (comparison->first_state.tick != NO_TICK)
        print_states(comparison, is_timed);
}

static void print_groups(const file_groups_t *groups)
{
    if (groups->group_count > 1)
        printf("There are %zu groups of files that agree, the largest first:\n",
               groups->group_count);
    else
        puts("These files agree:");
    for (size_t group = 0; group < groups->group_count; group++) {
        for (const compared_file_t *at = groups->files; at < groups->files + groups->count; at++) {
            if (at->group == group)
                print_line(stdout, "  %-3zu %s%s", group + 1, at->name,
                           at->fault.verdict != VERDICT_OK ? ", as far as it goes" : "");
        }
    }
    const table_t *unshared = &groups->unshared_columns;
    name_list_t names = {""};
    for (size_t i = 0; i < unshared->count; i++)
        add_name(&names, unshared->columns[i].name, i, unshared->count);
    if (unshared->count != 0)
        print_line(stdout, "Not compared in every file, since some lack them: %s.", names.text);
    for (size_t i = 0; i < groups->pair_count; i++) {
        const file_pair_t *pair = &groups->pairs[i];
        if (groups->group_count == 1 || !pair->is_compared)
            continue;
        putchar('\n');
        print_line(stdout, "Group %zu leaves the largest. A is %s, and B is %s.", i + 2,
                   pair->sides[0]->name, pair->sides[1]->name);
        print_pair(pair, true);
    }
}

void diff_print_text(const file_groups_t *groups)
{
    const char *message = NULL;
    const verdict_t verdict = file_groups_verdict(groups, &message);
    if (file_groups_first_pair(groups) == NULL || groups->fault.verdict != VERDICT_OK)
        return;
    if (groups->count > 2)
        print_groups(groups);
    else if (verdict <= VERDICT_DIVERGED)
        print_pair(&groups->pairs[0], verdict != VERDICT_INCOMPLETE);
}
