/* What `info` and `verify` share: going through many replays on all cores. */
#ifndef CLI_REPLAY_PER_FILE_REPORT_H
#define CLI_REPLAY_PER_FILE_REPORT_H

#include "cli/options/options.h"

#include <stdio.h>

/* Reads one replay and prints what it finds. If there is a fault already, it only prints that. */
typedef void file_reporter_t(FILE *out, const char *path, const arguments_t *arguments,
                             fault_t *fault);

/* Prints in the order of the files, writes --junit if it was given, and returns the
 * worst verdict. */
verdict_t per_file_report_run(const arguments_t *arguments, file_reporter_t *report_file);

#endif
