/* What is printed when a race ends: JSON for scripts, or a summary for people. */
#ifndef CLI_OUTPUT_RACE_RESULT_H
#define CLI_OUTPUT_RACE_RESULT_H

#include "lib/race/session.h"

void race_result_print_json(const race_session_t *session, const fault_t *fault);
void race_result_say(const race_session_t *session, const fault_t *fault);

#endif
