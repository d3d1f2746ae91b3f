#include "formats/series/csv_header.h"

#include "formats/io/text.h"
#include "formats/series/csv_cell.h"

#include <string.h>
#include <xxhash.h>

enum { MAX_ROWS_TO_SEARCH = 200 };

/* A row, as far as it matters here. */
typedef struct {
    size_t line;
    size_t filled, numbers, units; /* counts of cells */
    size_t width;                  /* up to the last that is filled */
    uint64_t hash;
    bool names_ticks;
} outline_t;

typedef struct {
    outline_t names, units, first_row;
} candidate_t;

static bool seems_a_unit(const char *cell)
{
    static const char *const units[] = {"s",  "ms",  "us",  "sec", "m",   "mm",  "cm", "km", "ft",
                                        "px", "kph", "mph", "deg", "rad", "rpm", "g",  "kg", "n",
                                        "nm", "hz",  "bar", "psi", "kpa", "kw",  "%",  "#",  NULL};
    return text_find_name(units, cell) >= 0 || strchr("([", *cell) != NULL ||
           strstr(cell, "/s") != NULL || strstr(cell, "/h") != NULL ||
           strncmp(cell, "\u00B0", 2) == 0;
}

static outline_t outline_of(const csv_rows_t *rows)
{
    outline_t outline = {.line = rows->line, .hash = XXH3_64bits(rows->text.data, rows->text.size)};
    for (size_t i = 0; i < rows->cell_count; i++) {
        const char *cell = csv_rows_cell(rows, i);
        numeral_t numeral;
        const char *problem = NULL;
        const cell_kind_t kind = csv_cell_read(cell, COMMA_GROUPS, &numeral, &problem);
        if (kind == CELL_EMPTY)
            continue;
        outline.filled++;
        outline.width = i + 1;
        outline.numbers += kind != CELL_WORDS;
        outline.units += kind == CELL_WORDS && seems_a_unit(cell);
        outline.names_ticks |= text_names_match(cell, "tick") || text_names_match(cell, "frame");
    }
    return outline;
}

static bool holds_values(const outline_t *row)
{
    return row->numbers != 0 && !row->names_ticks;
}

/* Notes such as "Rate,60" under "Venue,Monza" look like a table too, but a narrower or
 * earlier one. */
static bool is_better(const candidate_t *later, const candidate_t *best)
{
    if (later->names.names_ticks != best->names.names_ticks)
        return later->names.names_ticks;
    if (later->names.filled != best->names.filled)
        return later->names.filled > best->names.filled;
    /* A run of numbers was a table already, and so was a header that is only being repeated. */
    return later->names.hash != best->names.hash &&
           best->first_row.numbers < best->first_row.filled;
}

/* A header is a row without numbers just above a row with some, or above a row of units. */
static candidate_t search(csv_rows_t *rows)
{
    candidate_t best = {0};
    outline_t above[2] = {{0}};
    for (size_t count = 0; count < MAX_ROWS_TO_SEARCH && csv_rows_next(rows); count++) {
        const outline_t row = outline_of(rows);
        if (holds_values(&row) && above[0].line != 0) {
            const bool has_units = above[1].filled >= above[0].filled && above[1].line != 0 &&
                                   !above[0].names_ticks && 2 * above[0].units >= above[0].filled;
            const candidate_t found = {above[has_units], has_units ? above[0] : (outline_t){0},
                                       row};
            if (best.names.line == 0 || is_better(&found, &best))
                best = found;
        }
        above[1] = holds_values(&row) ? (outline_t){0} : above[0];
        above[0] = holds_values(&row) ? (outline_t){0} : row;
    }
    return best;
}

/* The wrong separator leaves numbers joined, or splits them at their decimal commas. */
static size_t score(const candidate_t *candidate)
{
    const size_t numbers = candidate->first_row.numbers;
    if (candidate->first_row.width <= candidate->names.width)
        return 2 * numbers;
    return candidate->names.width > 1 ? numbers : 1;
}

bool csv_header_find(csv_header_t *header, FILE *file, const char *name, fault_t *fault)
{
    size_t best_score = 0;
    fault_t reading = {0};
    for (const char *separator = "\t;|,"; *separator != '\0'; separator++) {
        csv_rows_t rows;
        csv_rows_open(&rows, file, *separator);
        const candidate_t found = search(&rows);
        if (score(&found) > best_score) {
            best_score = score(&found);
            *header = (csv_header_t){*separator, found.names.line, found.units.line};
        }
        if (rows.problem != NULL)
            fault_set(&reading, VERDICT_ERROR, "line %zu: %s", rows.line, rows.problem);
        csv_rows_close(&rows);
    }
    return best_score != 0 ||
           FAIL(fault, "%s: not a replay, a trace or a telemetry CSV: %s", name,
                reading.verdict != VERDICT_OK ? reading.text
                                              : "there is no row of names with numbers under it");
}
