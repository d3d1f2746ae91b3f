#include "formats/series/csv_header.h"

#include "formats/io/text.h"
#include "formats/series/csv_cell.h"

#include <ctype.h>
#include <string.h>

enum { MAX_ROWS_TO_SEARCH = 200, LONG_HASH_DIGITS = 8, SHORT_HASH_DIGITS = 4 };

/* What a row's cells are, in counts. */
typedef struct {
    size_t first_line, line; /* on which it starts and ends; 0 if there is no such row */
    bool has_separator;
    size_t filled, width; /* `width` reaches to the last that is filled */
    size_t values;        /* which cannot be names */
    size_t short_hashes;  /* such as "beef" or "a1", which can */
    size_t units, dashes;
    int tick_cell; /* the one that says "tick" or "frame", or -1 */
} row_census_t;

typedef struct {
    char separator;
    bool has_ticks;
    row_census_t above, names, units, first_row;
} candidate_t;

static bool names_ticks(const char *text)
{
    return text_names_match(text, "tick") || text_names_match(text, "frame");
}

const char *csv_header_name(const csv_rows_t *rows, size_t index)
{
    const char *name = csv_rows_text(rows, index);
    const char *unmarked = name + strspn(name, "# ");
    return index == 0 && names_ticks(unmarked) ? unmarked : name;
}

static bool seems_a_unit(const char *cell)
{
    static const char *const units[] = {"s",  "ms",  "us",  "sec", "m",   "mm",  "cm", "km", "ft",
                                        "px", "kph", "mph", "deg", "rad", "rpm", "g",  "kg", "n",
                                        "nm", "hz",  "bar", "psi", "kpa", "kw",  "%",  "#",  NULL};
    return text_find_name(units, cell) >= 0 || strchr("([", *cell) != NULL ||
           strstr(cell, "/s") != NULL || strstr(cell, "/h") != NULL ||
           strncmp(cell, "\u00B0", 2) == 0;
}

static cell_kind_t kind_of(const char *cell)
{
    numeral_t numeral;
    const char *problem = NULL;
    return csv_cell_read(cell, COMMA_GROUPS, &numeral, &problem);
}

static row_census_t take_census(const csv_rows_t *rows)
{
    row_census_t row = {rows->first_line, rows->line, rows->cell_count > 1, .tick_cell = -1};
    for (size_t i = 0; i < rows->cell_count; i++) {
        const char *cell = csv_rows_cell(rows, i);
        const cell_kind_t kind = kind_of(cell);
        row.dashes += strcmp(cell, "-") == 0;
        if (kind == CELL_EMPTY)
            continue;
        const size_t hex_length = text_hex_digits(cell) != NULL ? strlen(cell) : 0;
        row.filled++;
        row.width = i + 1;
        if (kind != CELL_WORDS || hex_length >= LONG_HASH_DIGITS ||
            (hex_length != 0 && isdigit((unsigned char)*cell)))
            row.values++;
        else if (hex_length >= SHORT_HASH_DIGITS ||
                 (hex_length != 0 && strpbrk(cell, "0123456789") != NULL))
            row.short_hashes++;
        else
            row.units += seems_a_unit(cell);
        if (row.tick_cell < 0 && names_ticks(csv_header_name(rows, i)))
            row.tick_cell = (int)i;
    }
    return row;
}

static bool has_words(const row_census_t *row)
{
    return row->values + row->short_hashes < row->filled;
}

static bool is_of_names(const row_census_t *row)
{
    return row->filled != 0 && row->values == 0;
}

/* Whether the present row could be the first under a header. `above` are the three before it. */
static bool find_candidate(candidate_t *found, const csv_rows_t *rows, const row_census_t *row,
                           const row_census_t above[3])
{
    const bool is_under_ticks = above[1].line != 0 && above[1].tick_cell >= 0 && !has_words(row);
    const bool has_units = above[1].line != 0 && above[0].values == 0 &&
                           above[0].filled + above[0].dashes != 0 && above[0].tick_cell < 0 &&
                           above[1].filled >= above[0].filled &&
                           (is_under_ticks || 2 * above[0].units >= above[0].filled);
    const row_census_t *names = &above[has_units];
    found->above = above[has_units + 1];
    found->names = *names;
    found->units = has_units ? above[0] : (row_census_t){0};
    found->first_row = *row;
    const bool heads_values = is_of_names(names) && (row->filled + row->dashes == 0 ||
                                                     row->values + row->short_hashes != 0);
    found->has_ticks =
        names->line != 0 && names->tick_cell >= 0 &&
        (heads_values || kind_of(csv_rows_cell(rows, (size_t)names->tick_cell)) == CELL_NUMBER);
    return found->has_ticks || heads_values;
}

/* Notes such as "Venue,Monza" over "Rate,60" look like a table too, but it cannot hold what follows
 * them. So no row is passed over that could belong to an earlier header. */
static bool supersedes(const candidate_t *later, const candidate_t *earlier)
{
    if (later->has_ticks != earlier->has_ticks)
        return later->has_ticks;
    if (later->names.line == earlier->names.line)
        return later->names.width > earlier->names.width;
    const size_t width = earlier->names.width;
    return !earlier->has_ticks && (width == 1 || has_words(&earlier->first_row)) &&
           later->names.width > width && later->first_row.width > width;
}

static void keep_better(candidate_t *best, const candidate_t *found)
{
    if (best->names.line == 0 || (found->names.line >= best->names.line ? supersedes(found, best)
                                                                        : !supersedes(best, found)))
        *best = *found;
}

static void search(candidate_t *best, csv_rows_t *rows, char separator)
{
    row_census_t above[3] = {{0}};
    for (size_t count = 0; count < MAX_ROWS_TO_SEARCH && csv_rows_next(rows); count++) {
        const row_census_t row = take_census(rows);
        candidate_t found = {.separator = separator};
        if (find_candidate(&found, rows, &row, above) &&
            (separator == 0 || found.names.has_separator))
            keep_better(best, &found);
        memmove(above + 1, above, 2 * sizeof *above);
        above[0] = row;
    }
}

static candidate_t search_file(FILE *file, bool skips_comments, fault_t *reading)
{
    static const char separators[] = {'\t', ';', '|', ',', 0};
    candidate_t best = {0};
    for (size_t i = 0; i < sizeof separators; i++) {
        csv_rows_t rows;
        csv_rows_open(&rows, file, separators[i]);
        rows.skips_comments = skips_comments;
        search(&best, &rows, separators[i]);
        if (rows.problem != NULL)
            fault_set(reading, VERDICT_ERROR, "line %zu: %s", rows.line, rows.problem);
        csv_rows_close(&rows);
    }
    return best;
}

/* A row of text looks like a row of names, and only the row above could tell them apart. */
static bool could_be_a_row(const candidate_t *header)
{
    return !header->has_ticks && is_of_names(&header->above) &&
           header->above.width >= header->names.width &&
           (has_words(&header->first_row) || header->names.filled < header->above.filled);
}

bool csv_header_find(csv_header_t *header, FILE *file, const char *name, fault_t *fault)
{
    fault_t reading = {0};
    candidate_t best = search_file(file, true, &reading);
    if (!best.has_ticks) {
        /* Some programs write their header as a comment. */
        const candidate_t commented = search_file(file, false, &reading);
        best = best.names.line == 0 || commented.has_ticks ? commented : best;
    }
    if (best.names.line == 0)
        return FAIL(fault, "%s: not a replay, a trace or a telemetry CSV: %s", name,
                    reading.verdict != VERDICT_OK
                        ? reading.text
                        : "there is no row of names with numbers or hashes under it");
    *header =
        (csv_header_t){best.separator, best.names.first_line - 1, best.names.line, best.units.line};
    return !could_be_a_row(&best) ||
           FAIL(fault,
                "%s:%zu: this could be the header, or a row under the one above it; put '# ' "
                "before a title, or number the rows in a column called frame",
                name, best.names.line);
}
