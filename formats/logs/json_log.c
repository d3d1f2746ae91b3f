/* The rows of JSON Lines: see chicane-telemetry(5). */
#include "formats/io/memory.h"
#include "formats/logs/json_flatten.h"
#include "formats/logs/text_log.h"

#include <string.h>

typedef struct {
    json_flattener_t flattener;
    bool has_had_object, is_surveyed;
    size_t value_count;  /* in the current row */
    size_t next_heading; /* the likeliest, since keys mostly keep their order */
    uint64_t total_values, total_cells;
    fault_t *fault;
} json_log_t;

/* Tells a key that a row lacks from one that is null. */
static const char missing[] = "";

static bool find_heading(text_log_t *log, const char *name, size_t *index)
{
    json_log_t *json = log->reader;
    const table_t *headings = &log->headings;
    *index = json->next_heading;
    if (*index >= headings->count || strcmp(headings->columns[*index].name, name) != 0) {
        const int found = table_find(headings, name);
        *index = found >= 0 ? (size_t)found : headings->count;
    }
    json->next_heading = *index + 1;
    if (*index < headings->count)
        return true;
    if (!text_log_add_heading(log, name, json->fault))
        return false;
    log->cells[*index] = missing;
    return true;
}

static bool take_value(void *context, const char *path, const char *value, bool is_string)
{
    static const char units[] = JSON_UNITS_KEY ".";
    text_log_t *log = context;
    json_log_t *json = log->reader;
    const bool is_unit = *path == *units && strncmp(path, units, strlen(units)) == 0;
    size_t index = 0;
    if (!find_heading(log, is_unit ? path + strlen(units) : path, &index))
        return false;
    if (is_unit)
        return text_log_set_unit(log, index, value, json->fault);
    if (log->cells[index] != missing)
        return REFUSE_LOG_ROW(log, json->fault,
                              "the key '%s' is there twice; letter case makes no difference", path);
    log->cells[index] = value;
    log->syntaxes[index] = is_string ? SYNTAX_JSON_STRING : SYNTAX_JSON;
    json->value_count++;
    return true;
}

/* What is left of a damaged row is not a title. */
static bool may_pass_over(const json_log_t *json, const char *line)
{
    const char first = line[strspn(line, " \t")];
    return first == '\0' || first == '#' ||
           (!json->has_had_object && strpbrk(line, "\"{}[]") == NULL);
}

static bool read_row(text_log_t *log, json_log_t *json, fault_t *fault)
{
    const line_reader_t *lines = &log->lines;
    const json_flattener_t *flattener = &json->flattener;
    json->has_had_object = true;
    json->next_heading = 0;
    json->fault = fault;
    for (size_t i = 0; i < log->headings.count; i++)
        log->cells[i] = missing;
    if (json_flatten(&json->flattener, lines->line, lines->size))
        return true;
    if (flattener->problem == NULL)
        return false;
    /* It ran out of text, perhaps in the middle of a word. */
    if (lines->lacks_line_end && *lines->line == '{' && strpbrk(flattener->next, ",]}") == NULL)
        return text_log_cut_short(log, fault);
    return FAIL(fault, "%s:%zu:%td: not JSON Lines: %s", lines->name, log->line,
                flattener->next - lines->line + 1, flattener->problem);
}

/* Every row has a cell for every key, so keys that are ids would cost the square of their number.
 */
static bool check_density(const text_log_t *log, json_log_t *json, fault_t *fault)
{
    enum { FREE_CELLS = 1 << 23, MOST_CELLS_PER_VALUE = 200 };
    json->total_values += json->value_count;
    json->total_cells += log->headings.count;
    return json->total_cells <= FREE_CELLS + MOST_CELLS_PER_VALUE * json->total_values ||
           REFUSE_LOG_ROW(log, fault,
                          "there are %zu keys, and rows have under one in %d of them; log an "
                          "entity's id as a value, and not as a key",
                          log->headings.count, MOST_CELLS_PER_VALUE);
}

static bool advance(text_log_t *log, fault_t *fault)
{
    json_log_t *json = log->reader;
    for (json->value_count = 0; json->value_count == 0;) {
        if (!line_reader_next(&log->lines, fault))
            return false;
        log->line = log->lines.number;
        if (!may_pass_over(json, log->lines.line) && !read_row(log, json, fault))
            return false;
    }
    return json->is_surveyed || check_density(log, json, fault);
}

static void start_rows(text_log_t *log)
{
    json_log_t *json = log->reader;
    line_reader_rewind(&log->lines);
    json->is_surveyed = json->has_had_object;
    json->has_had_object = false;
}

static void release(text_log_t *log)
{
    bytes_free(&((json_log_t *)log->reader)->flattener.values);
}

void json_log_open(text_log_t *log)
{
    json_log_t *json = log->reader = memory_zeroed(1, sizeof *json);
    json->flattener = (json_flattener_t){.take = take_value, .context = log};
    log->rewind = start_rows;
    log->advance = advance;
    log->release = release;
    start_rows(log);
}
