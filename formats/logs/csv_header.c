#include "formats/logs/csv_header.h"

#include "formats/io/user_text.h"
#include "formats/logs/text_cell.h"

#include <ctype.h>
#include <string.h>
#include <xxhash.h>

#define SEPARATORS "\t;|,"

enum { MAX_ROWS_TO_SEARCH = 200, LONG_HASH_DIGITS = 8, SHORT_HASH_DIGITS = 4 };

/* What a row's cells are, in counts. */
typedef struct {
    size_t first_line, line; /* on which it starts and ends; 0 if there is no such row */
    bool is_split;           /* by the separator; or with none, it holds no other */
    bool starts_with_number;
    uint64_t first_cell_hash;
    size_t filled, width; /* `width` reaches to the last that is filled */
    size_t values;        /* which cannot be names */
    size_t short_hashes;  /* such as "beef" or "a1", which can */
    size_t units, dashes;
    bool starts_with_time, starts_with_seconds; /* as the two headings of an exported log do */
    int tick_cell;                              /* the one that says "tick" or "frame", or -1 */
} cell_counts_t;

typedef struct {
    char separator;
    bool has_ticks;
    bool has_two_rows; /* of nothing but values */
    cell_counts_t above, names, units, first_row;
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
    parsed_number_t parsed;
    const char *problem = NULL;
    return csv_cell_read(cell, COMMA_GROUPS, &parsed, &problem);
}

/* No column is called 9f3a00bc, abc1234 or 7c0; but one may be 2d, acc1 or dead. */
static bool is_surely_a_hash(const char *cell)
{
    const size_t length = text_hex_digits(cell) != NULL ? strlen(cell) : 0;
    return length >= LONG_HASH_DIGITS || (length > 2 && isdigit((unsigned char)*cell)) ||
           (length > SHORT_HASH_DIGITS && strpbrk(cell, "0123456789") != NULL);
}

bool csv_header_takes_unit(const char *unit)
{
    return kind_of(unit) == CELL_WORDS && !is_surely_a_hash(unit) && !names_ticks(unit);
}

static cell_counts_t count_cells(const csv_rows_t *rows, char separator)
{
    const char *first = csv_rows_cell(rows, 0);
    cell_counts_t row = {rows->first_line,
                         rows->line,
                         separator != 0 ? rows->cell_count > 1 : strpbrk(first, SEPARATORS) == NULL,
                         kind_of(first) == CELL_NUMBER,
                         *first != '\0' ? XXH3_64bits(first, strlen(first)) : rows->line,
                         .starts_with_time = strcmp(first, "time_s") == 0,
                         .starts_with_seconds = strcmp(first, "s") == 0,
                         .tick_cell = -1};
    for (size_t i = 0; i < rows->cell_count; i++) {
        const char *cell = csv_rows_cell(rows, i);
        const cell_kind_t kind = kind_of(cell);
        row.dashes += strcmp(cell, "-") == 0;
        if (kind == CELL_EMPTY)
            continue;
        row.filled++;
        row.width = i + 1;
        if (kind != CELL_WORDS || is_surely_a_hash(cell))
            row.values++;
        else if (text_hex_digits(cell) != NULL && text_cell_is_hash(cell, kind))
            row.short_hashes++;
        else
            row.units += seems_a_unit(cell);
        if (row.tick_cell < 0 && names_ticks(csv_header_name(rows, i)))
            row.tick_cell = (int)i;
    }
    return row;
}

static bool has_words(const cell_counts_t *row)
{
    return row->values + row->short_hashes < row->filled;
}

static bool is_of_names(const cell_counts_t *row)
{
    return row->filled != 0 && row->values == 0;
}

/* Whether the present row could be the first under a header. `above` are the three before it. */
static bool find_candidate(candidate_t *found, const csv_rows_t *rows, const cell_counts_t *row,
                           const cell_counts_t above[3])
{
    const bool is_under_ticks = above[1].line != 0 && above[1].tick_cell >= 0 && !has_words(row);
    const bool is_under_time = above[1].starts_with_time && above[0].starts_with_seconds;
    const bool has_units =
        above[1].line != 0 && above[0].values == 0 && above[0].filled + above[0].dashes != 0 &&
        above[0].tick_cell < 0 && above[1].filled >= above[0].filled &&
        (is_under_ticks || is_under_time || 2 * above[0].units >= above[0].filled);
    const cell_counts_t *names = &above[has_units];
    found->above = above[has_units + 1];
    found->names = *names;
    found->units = has_units ? above[0] : (cell_counts_t){0};
    found->first_row = *row;
    const bool heads_values = is_of_names(names) && (row->filled + row->dashes == 0 ||
                                                     row->values + row->short_hashes != 0);
    found->has_ticks =
        names->line != 0 && names->tick_cell >= 0 &&
        (heads_values || kind_of(csv_rows_cell(rows, (size_t)names->tick_cell)) == CELL_NUMBER);
    return found->has_ticks || heads_values;
}

/* Notes such as "Venue,Monza" over "Rate,60" look like a table too. They give way only to a header
 * whose rows they could not head, so that no row of a real table is passed over. */
static bool supersedes(const candidate_t *later, const candidate_t *earlier)
{
    const cell_counts_t *names = &later->names;
    if (names->line == earlier->names.line)
        return later->has_ticks != earlier->has_ticks
                   ? later->has_ticks
                   : !earlier->first_row.is_split && later->first_row.is_split &&
                         later->separator != 0;
    if (earlier->has_ticks || earlier->has_two_rows)
        return false;
    const bool is_wider =
        names->width > earlier->names.width && later->first_row.width > earlier->names.width;
    if (earlier->names.width > 1 && !has_words(&earlier->first_row))
        return later->has_ticks || (is_wider && names->first_line > later->above.line + 1);
    return later->has_ticks || is_wider ||
           (names->width > 1 && names->short_hashes == 0 &&
            later->first_row.values == later->first_row.filled);
}

static void keep_better(candidate_t *best, const candidate_t *found)
{
    if (best->names.line == 0 || (found->names.line >= best->names.line ? supersedes(found, best)
                                                                        : !supersedes(best, found)))
        *best = *found;
}

/* Long rows are not notes, so a few of them will do. */
static bool has_seen_enough(const csv_rows_t *rows, size_t count)
{
    enum { FEW_ROWS = 8, MANY_BYTES = 1 << 20 };
    return count == MAX_ROWS_TO_SEARCH ||
           (count >= FEW_ROWS && rows->lines->bytes_read > MANY_BYTES);
}

static void search(candidate_t *best, csv_rows_t *rows, char separator, fault_t *fault)
{
    cell_counts_t above[3] = {{0}};
    candidate_t found = {0};
    /* A candidate is weighed one row late, once it is known whether it has a second. */
    bool is_pending = false;
    for (size_t count = 0; !has_seen_enough(rows, count) && csv_rows_next(rows, fault); count++) {
        const cell_counts_t row = count_cells(rows, separator);
        found.has_two_rows = !has_words(&found.first_row) && !has_words(&row) && row.is_split;
        if (is_pending)
            keep_better(best, &found);
        found = (candidate_t){.separator = separator};
        is_pending = find_candidate(&found, rows, &row, above) && found.names.is_split;
        memmove(above + 1, above, 2 * sizeof *above);
        above[0] = row;
    }
    if (is_pending)
        keep_better(best, &found);
}

static candidate_t search_file(line_reader_t *lines, bool skips_comments, fault_t *reading)
{
    static const char separators[] = SEPARATORS; /* and the zero at their end, for none */
    candidate_t best = {0};
    for (size_t i = 0; i < sizeof separators; i++) {
        csv_rows_t rows;
        csv_rows_open(&rows, lines, separators[i]);
        rows.skips_comments = skips_comments;
        search(&best, &rows, separators[i], reading);
        csv_rows_close(&rows);
    }
    return best;
}

/* Some programs write their header as a comment. */
static bool prefers_comment(const candidate_t *commented, const candidate_t *plain)
{
    if (plain->names.line == 0 || commented->has_ticks)
        return true;
    const cell_counts_t *under = &commented->first_row;
    return commented->names.line < plain->names.line && commented->names.width == under->width &&
           under->width == plain->names.width &&
           (!has_words(under) || plain->names.short_hashes != 0);
}

bool csv_header_refuse(const char *name, size_t names_line, fault_t *fault)
{
    return FAIL(fault,
                "%s:%zu: this could be the header, or a row of the table; start with a row of "
                "names, put '# ' before a title, or number the rows in a column called frame",
                name, names_line);
}

bool csv_header_find(csv_header_t *header, line_reader_t *lines, fault_t *fault)
{
    fault_t reading = {0};
    candidate_t best = search_file(lines, true, &reading);
    if (!best.has_ticks) {
        const candidate_t commented = search_file(lines, false, &reading);
        best = prefers_comment(&commented, &best) ? commented : best;
    }
    if (best.names.line == 0 && reading.verdict != VERDICT_OK)
        return FAIL_AS(fault, reading.verdict, "%s%s", reading.text,
                       fault_is_benign(&reading) ? "" : "; this is not a replay or a log");
    if (best.names.line == 0)
        return FAIL(fault,
                    "%s: not a replay, a trace, a known logger's file, JSON with an object on each "
                    "line, or a telemetry "
                    "CSV: there is no row of names with numbers or hashes under it",
                    lines->name);
    const cell_counts_t *names = &best.names;
    if (best.above.starts_with_number && best.above.width == names->width && names->width > 1)
        return FAIL(fault,
                    "%s:%zu: this looks like a row of the table, but is above its header; put the "
                    "header first, or '# ' before a title",
                    lines->name, best.above.line);
    const bool follows_like_row = !best.has_ticks && best.above.width == names->width;
    *header = (csv_header_t){best.separator, names->first_line - 1, names->line, best.units.line,
                             follows_like_row};
    const bool could_be_a_row =
        names->first_cell_hash == best.first_row.first_cell_hash ||
        (!best.has_ticks && names->short_hashes == names->filled) ||
        (follows_like_row && (names->short_hashes != 0 || names->filled < best.above.filled));
    return !could_be_a_row || csv_header_refuse(lines->name, header->names_line, fault);
}
