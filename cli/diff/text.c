#include "cli/diff/diff.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "formats/io/user_text.h"
#include "formats/journal/cell.h"

#include <inttypes.h>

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
    const char *unit = column_pair_unit(pair);
    print_line(stdout, "  %s%s%s%s", pair->columns[0]->name, *unit != '\0' ? " (" : "", unit,
               *unit != '\0' ? ")" : "");
    for (size_t i = 0; i <= comparison->earlier_count; i++) {
        const bool is_last = i == comparison->earlier_count;
        const row_pair_t *row_pair = is_last ? &comparison->first_state : &comparison->earlier[i];
        char label[32];
        snprintf(label, sizeof label, "  tick %" PRId64, row_pair->tick);
        print_values(label, pair, row_pair, is_last ? "<" : "");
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

static void print_later_differences(const column_pair_t *at, const column_pair_t *end)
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
        print_line(stdout, "  tick %-8" PRId64 " %s", at->first_tick, names.text);
        at += count;
    }
    if (at < end)
        printf("  and %td more by tick %" PRId64 "; --json lists them all\n", end - at,
               end[-1].first_tick);
}

static void print_heading(const char *what, const comparison_t *comparison,
                          const row_pair_t *row_pair, bool is_timed)
{
    printf("\nThe %s first differ at tick %" PRId64, what, row_pair->tick);
    if (is_timed)
        printf(" (%s)", time_text(row_pair->tick * 1000 / TICKS_PER_SECOND).text);
    if (comparison->car_column != NULL) {
        fputs(", for car ", stdout);
        text_show(stdout, cell_text(comparison->car_column, row_pair->rows[0]).text);
    } else if (row_pair->place != 0) {
        printf(", in row %" PRId64 " of that tick", row_pair->place + 1);
    }
    printf(":\n%47s %20s\n", "A", "B");
}

static void print_states(const comparison_t *comparison, bool is_timed)
{
    const column_pair_t *at = comparison->state.pairs;
    const column_pair_t *end = at;
    while (end < at + comparison->state.count && end->first_tick != NO_TICK)
        end++;
    print_heading("states", comparison, &comparison->first_state, is_timed);
    for (int shown = 0; at < end && column_pair_differs_in(at, &comparison->first_state) &&
                        shown < MOST_FIELDS_SHOWN;
         shown++)
        print_history(at++, comparison);
    print_later_differences(at, end);
}

static void print_unmatched(const unmatched_t *unmatched, char side)
{
    name_list_t names = {""};
    for (size_t i = 0; i < unmatched->column_count; i++)
        add_name(&names, unmatched->columns[i], i, unmatched->column_count);
    if (unmatched->column_count != 0)
        print_line(stdout, "Not compared, since only %c has them: %s.", side, names.text);
    if (unmatched->row_count != 0)
        printf("Rows that only %c has: %" PRId64 ", from tick %" PRId64 ".\n", side,
               unmatched->row_count, unmatched->first_tick);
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
    else
        puts(sentences[difference]);
}

void diff_print_text(const comparison_t *comparison, series_t *const sides[2], bool is_whole)
{
    const bool is_timed = !series_is_foreign(sides[0]) && !series_is_foreign(sides[1]);
    print_headline(comparison, is_whole);
    if (comparison->tracks_differ)
        puts("  The tracks differ.");
    print_differences(&comparison->settings, &comparison->setup);
    print_unmatched(&comparison->unmatched[0], 'A');
    print_unmatched(&comparison->unmatched[1], 'B');
    if (comparison->first_input.tick != NO_TICK) {
        print_heading("inputs", comparison, &comparison->first_input, is_timed);
        print_differences(&comparison->inputs, &comparison->first_input);
    }
    if (comparison->first_state.tick != NO_TICK)
        print_states(comparison, is_timed);
}
