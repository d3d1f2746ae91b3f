#include "formats/logs/text_log.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <string.h>

/* Either kind may have a few lines of the other's look above its rows. */
bool text_log_is_json(line_reader_t *lines)
{
    enum { MOST_LINES = 200, MOST_BYTES = 1 << 20, FEW_LINES = 8 };
    size_t count = 0;
    size_t objects = 0;
    line_reader_rewind(lines);
    while (count < (lines->bytes_read > MOST_BYTES ? FEW_LINES : MOST_LINES) &&
           line_reader_next(lines, &(fault_t){0})) {
        const char *text = lines->line + strspn(lines->line, " \t");
        const char first = *text;
        /* JSON of another shape is best refused by its own reader. */
        if (count == 0 &&
            (strcmp(text, "{") == 0 || strcmp(text, "[") == 0 || strncmp(text, "[{", 2) == 0))
            return true;
        count += first != '\0' && first != '#';
        objects += first == '{';
    }
    return objects != 0 && 2 * objects >= count;
}

bool text_log_open(text_log_t *log, line_reader_t *lines, fault_t *fault)
{
    *log = (text_log_t){.lines = *lines};
    *lines = (line_reader_t){0};
    log->is_json = text_log_is_json(&log->lines);
    if (log->is_json)
        json_log_open(log);
    return log->is_json || csv_log_open(log, fault);
}

void text_log_close(text_log_t *log)
{
    if (log->release != NULL)
        log->release(log);
    memory_free(log->reader);
    memory_free(log->cells);
    memory_free(log->syntaxes);
    table_free(&log->headings);
    line_reader_close(&log->lines);
}

bool text_log_cut_short(const text_log_t *log, fault_t *fault)
{
    return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s:%zu: the last row was cut short", log->lines.name,
                   log->line);
}

bool text_log_check_text(const text_log_t *log, const char *text, size_t most_bytes, fault_t *fault)
{
    if (!text_is_utf8(text))
        return REFUSE_LOG_ROW(log, fault, "'%.80s' is not UTF-8 text; save it in UTF-8", text);
    return strlen(text) <= most_bytes ||
           REFUSE_LOG_ROW(log, fault, "'%.80s' is longer than the limit of %zu bytes", text,
                          most_bytes);
}

bool text_log_add_heading(text_log_t *log, const char *name, fault_t *fault)
{
    if (log->headings.count == MAX_LOG_COLUMNS)
        return REFUSE_LOG_ROW(log, fault,
                              "more columns than the limit of %d, beside the frame and the entity",
                              MAX_LOG_COLUMNS - 2);
    if (!text_log_check_text(log, name, MAX_COLUMN_NAME_BYTES, fault))
        return false;
    column_t heading = {.numerator = 1, .denominator = 1};
    memcpy(heading.name, name, strlen(name) + 1);
    const size_t capacity = log->headings.capacity;
    table_add(&log->headings, &heading);
    if (log->headings.capacity != capacity) {
        log->cells = memory_resize(log->cells, log->headings.capacity * sizeof *log->cells);
        log->syntaxes =
            memory_resize(log->syntaxes, log->headings.capacity * sizeof *log->syntaxes);
    }
    log->syntaxes[log->headings.count - 1] = log->is_json ? SYNTAX_JSON : SYNTAX_CSV;
    log->cells[log->headings.count - 1] = "";
    return true;
}

bool text_log_set_unit(text_log_t *log, size_t index, const char *unit, fault_t *fault)
{
    if (!text_log_check_text(log, unit, MAX_UNIT_BYTES, fault))
        return false;
    memcpy(log->headings.columns[index].unit, unit, strlen(unit) + 1);
    return true;
}
