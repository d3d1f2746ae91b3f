/* What the tools print about files: JSON for scripts, and a race's summary for people. */
#ifndef CLI_COMMON_REPORT_H
#define CLI_COMMON_REPORT_H

#include "formats/io/fault.h"
#include "formats/io/json.h"
#include "formats/journal/journal.h"
#include "formats/replay/summary.h"

json_t *json_tick(int64_t tick); /* null for NO_TICK */

/* An object with `file`, `status` and, if there is a fault, `message`. */
json_t *json_verdict(const char *path, const fault_t *fault);

typedef struct {
    const char *key;
    json_t *value;
} member_t;

void json_add_members(json_t *object, const member_t members[], size_t count);

/* The race as one of its cars had it. */
void json_add_race(json_t *object, const setup_t *setup, const summary_t *summary, int32_t car);

/* Prints an object on one line, and releases it. */
void json_print_line(FILE *file, json_t *object);

/* A line for each car, in the order of finishing. */
void print_standings(FILE *file, const setup_t *setup, const summary_t *summary);

typedef struct {
    char text[24];
} time_text_t;

/* "1:02.500" */
time_text_t time_text(int64_t time_ms);

#endif
