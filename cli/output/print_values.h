/* What the tools print about files and races: JSON for scripts, and summaries for people. */
#ifndef CLI_OUTPUT_PRINT_VALUES_H
#define CLI_OUTPUT_PRINT_VALUES_H

#include "formats/io/time_text.h"
#include "formats/replay/summary_json.h"
#include "lib/race/session.h"

/* Prints an object on one line, and releases it. */
void json_print_line(FILE *file, json_t *object);

/* The same where its real numbers are measures, so that 162.3 is not 162.30000000000001. */
void json_print_measures(FILE *file, json_t *object);

/* A line for each car, in the order of finishing. */
void print_standings(FILE *file, const setup_t *setup, const summary_t *summary);

/* Each is a `report_result` for race_settings_t. */
void race_result_print_json(const race_session_t *session, const fault_t *fault);
void race_result_say(const race_session_t *session, const fault_t *fault);

#endif
