/* What the tools print about files and races: JSON for scripts, and summaries for people. */
#ifndef CLI_OUTPUT_PRINT_VALUES_H
#define CLI_OUTPUT_PRINT_VALUES_H

#include "formats/replay/summary_json.h"
#include "lib/race/session.h"

/* Prints an object on one line, and releases it. */
void json_print_line(FILE *file, json_t *object);

/* A line for each car, in the order of finishing. */
void print_standings(FILE *file, const setup_t *setup, const summary_t *summary);

typedef struct {
    char text[24];
} time_text_t;

/* "1:02.500" */
time_text_t time_text(int64_t time_ms);

/* Each is a `report_result` for race_settings_t. */
void race_result_print_json(const race_session_t *session, const fault_t *fault);
void race_result_say(const race_session_t *session, const fault_t *fault);

#endif
