/* Replaces this process with another of the chicane-NAME programs, from the same folder. */
#ifndef CLI_OPTIONS_SUBPROGRAM_H
#define CLI_OPTIONS_SUBPROGRAM_H

#include "cli/options/options.h"

/* Passes on the arguments from argv[1]; argv[0] is this program's. Returns only on failure, having
 * reported it. */
void subprogram_run(const char *name, char *argv[]);

/* The same for a command of one file that needs a window, so that other commands load no SDL. */
verdict_t subprogram_run_command(const char *name, const arguments_t *arguments);

#endif
