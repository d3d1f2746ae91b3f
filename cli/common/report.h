/* What the tools print about files: JSON for scripts, and a race's summary for people. */
#ifndef CLI_COMMON_REPORT_H
#define CLI_COMMON_REPORT_H

#include "formats/io/fault.h"
#include "formats/journal/table.h"
#include "formats/replay/summary.h"

#include <jansson.h>

/* Bytes that are not UTF-8 become U+FFFD. NULL becomes null. */
json_t *json_text(const char *text);

json_t *json_tick(int64_t tick); /* null if negative */
json_t *json_column_value(const column_t *column, int64_t stored);

/* An object with `file`, `status` and, if there is a fault, `message`. */
json_t *json_verdict(const char *path, const fault_t *fault);

void json_add_race(json_t *object, const setup_t *setup, const summary_t *summary);

/* Prints an object on one line, and releases it. */
void json_print_line(json_t *object);

typedef struct {
    char text[24];
} time_text_t;

/* "1:02.500" */
time_text_t time_text(int64_t time_ms);

#endif
