#include "formats/io/text.h"
#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/diff/diff.h"
#include "formats/journal/cell.h"

#include <inttypes.h>

enum { MOST_FIELDS_SHOWN = 8, MOST_TICKS_SHOWN = 10, MOST_NAMES_SHOWN = 6 };

static void print_values(const char *label, const pairing_t *pairing, const snapshot_t *snapshot,
                         const char *mark)
{
    print_line(stdout, "  %-*s %20s %20s%s%s", text_field_width(label, 24), label,
               cell_text(pairing->columns[0], snapshot->rows[0]).text,
               cell_text(pairing->columns[1], snapshot->rows[1]).text, *mark != '\0' ? "  " : "",
               mark);
}

static void print_parted(const pairings_t *list, const snapshot_t *snapshot)
{
    for (const pairing_t *at = list->pairings; at < list->pairings + list->count; at++) {
        if (pairing_parts_in(at, snapshot))
            print_values(at->columns[0]->name, at, snapshot, pairing_unit(at));
    }
}

static void print_history(const pairing_t *pairing, const comparison_t *comparison)
{
    const char *unit = pairing_unit(pairing);
    print_line(stdout, "  %s%s%s%s", pairing->columns[0]->name, *unit != '\0' ? " (" : "", unit,
               *unit != '\0' ? ")" : "");
    for (size_t i = 0; i <= comparison->earlier_count; i++) {
        const bool is_last = i == comparison->earlier_count;
        const snapshot_t *snapshot = is_last ? &comparison->first_state : &comparison->earlier[i];
        char label[32];
        snprintf(label, sizeof label, "  tick %" PRId64, snapshot->tick);
        print_values(label, pairing, snapshot, is_last ? "<" : "");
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

static void print_followers(const pairing_t *at, const pairing_t *end)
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
                          const snapshot_t *snapshot, bool is_timed)
{
    printf("\nThe %s first differ at tick %" PRId64, what, snapshot->tick);
    if (is_timed)
        printf(" (%s)", time_text(snapshot->tick * 1000 / TICKS_PER_SECOND).text);
    if (comparison->car_column != NULL) {
        fputs(", for car ", stdout);
        text_show(stdout, cell_text(comparison->car_column, snapshot->rows[0]).text);
    } else if (snapshot->place != 0) {
        printf(", in row %" PRId64 " of that tick", snapshot->place + 1);
    }
    printf(":\n%47s %20s\n", "A", "B");
}

static void print_states(const comparison_t *comparison, bool is_timed)
{
    const pairing_t *at = comparison->state.pairings;
    const pairing_t *end = at;
    while (end < at + comparison->state.count && end->first_tick != NO_TICK)
        end++;
    print_heading("states", comparison, &comparison->first_state, is_timed);
    for (int shown = 0;
         at < end && pairing_parts_in(at, &comparison->first_state) && shown < MOST_FIELDS_SHOWN;
         shown++)
        print_history(at++, comparison);
    print_followers(at, end);
}

static void print_surplus(const surplus_t *surplus, char side)
{
    name_list_t names = {""};
    for (size_t i = 0; i < surplus->column_count; i++)
        add_name(&names, surplus->columns[i], i, surplus->column_count);
    if (surplus->column_count != 0)
        print_line(stdout, "Not compared, since only %c has them: %s.", side, names.text);
    if (surplus->row_count != 0)
        printf("Rows that only %c has: %" PRId64 ", from tick %" PRId64 ".\n", side,
               surplus->row_count, surplus->first_tick);
}

static void print_headline(const comparison_t *comparison, bool is_whole)
{
    static const char *const sentences[] = {
        [PART_SETUP] = "The setups differ, so these are not the same race.",
        [PART_INPUTS] = "The inputs part first: the two were driven differently.",
        [PART_STATE] = "The states part first.",
        [PART_ROWS] = "The same where both have a row, but one has rows that the other lacks.",
    };
    const part_t part = comparison_first_to_part(comparison);
    const size_t fields = comparison_count_fields(comparison);
    if (part == PART_NONE)
        printf("The same%s, in %zu field%s of %" PRId64 " row%s.\n",
               is_whole ? "" : " as far as both go", fields, fields != 1 ? "s" : "",
               comparison->row_count, comparison->row_count != 1 ? "s" : "");
    else if (part == PART_STATE && comparison->has_setups)
        puts("The states part first, from the same setup and inputs: the simulations disagree.");
    else
        puts(sentences[part]);
}

void diff_print_text(const comparison_t *comparison, series_t *const sides[2], bool is_whole)
{
    const bool is_timed = !series_is_foreign(sides[0]) && !series_is_foreign(sides[1]);
    print_headline(comparison, is_whole);
    if (comparison->tracks_differ)
        puts("  The tracks differ.");
    print_parted(&comparison->settings, &comparison->setup);
    print_surplus(&comparison->surplus[0], 'A');
    print_surplus(&comparison->surplus[1], 'B');
    if (comparison->first_input.tick != NO_TICK) {
        print_heading("inputs", comparison, &comparison->first_input, is_timed);
        print_parted(&comparison->inputs, &comparison->first_input);
    }
    if (comparison->first_state.tick != NO_TICK)
        print_states(comparison, is_timed);
}
