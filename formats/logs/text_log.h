/* Another engine's log as rows of text under headings, whether it is CSV or JSON Lines. */
#ifndef FORMATS_LOGS_TEXT_LOG_H
#define FORMATS_LOGS_TEXT_LOG_H

#include "formats/io/line_reader.h"
#include "formats/journal/table.h"
#include "formats/logs/text_cell.h"

/* The key of JSON Lines whose object gives the units of the others. */
#define JSON_UNITS_KEY "_units"

typedef struct text_log text_log_t;

struct text_log {
    line_reader_t lines;
    table_t headings;    /* names and units alone; in JSON, any row may add to them */
    const char **cells;  /* of the current row, one for each heading */
    size_t line;         /* on which that row ends */
    bool lacks_line_end; /* so that its last cell may have been cut */
    bool is_json;
    cell_syntax_t *syntaxes; /* of each cell */

    /* Of a CSV. */
    char separator;
    size_t names_line;
    bool has_doubtful_header; /* in a table with text, it could be a row */

    /* Goes back to before the first row. */
    void (*rewind)(text_log_t *log);
    /* At the end it returns false, with a fault unless the file is whole. */
    bool (*advance)(text_log_t *log, fault_t *fault);
    void (*release)(text_log_t *log);
    void *reader;
};

/* Looks at the first lines, and leaves the reader among them. */
bool text_log_is_json(line_reader_t *lines);

/* Takes over the lines, and leaves them zeroed. Close the log whether or not this succeeds. */
bool text_log_open(text_log_t *log, line_reader_t *lines, fault_t *fault);
void text_log_close(text_log_t *log);

#define REFUSE_LINE(log, number, fault, format, ...) \
    FAIL(fault, "%s:%zu: " format, (log)->lines.name, number, __VA_ARGS__)
#define REFUSE_LOG_ROW(log, fault, ...) REFUSE_LINE(log, (log)->line, fault, __VA_ARGS__)

/* Says that the last row is as a program leaves it when it crashes, and returns false. */
bool text_log_cut_short(const text_log_t *log, fault_t *fault);

/* Fails for text of the current row that is too long, or is not UTF-8. */
bool text_log_check_text(const text_log_t *log, const char *text, size_t most_bytes,
                         fault_t *fault);

/* For the reader of each kind. */
bool text_log_add_heading(text_log_t *log, const char *name, fault_t *fault);
bool text_log_set_unit(text_log_t *log, size_t index, const char *unit, fault_t *fault);
bool csv_log_open(text_log_t *log, fault_t *fault);
void json_log_open(text_log_t *log);

#endif
