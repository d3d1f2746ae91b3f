#ifndef CLI_REPLAY_COMMANDS_H
#define CLI_REPLAY_COMMANDS_H

#include "cli/options/options.h"

#include <stdio.h>

verdict_t replay_info(const arguments_t *arguments);
verdict_t replay_verify(const arguments_t *arguments);
verdict_t replay_rank(const arguments_t *arguments);
verdict_t replay_search(const arguments_t *arguments);
verdict_t replay_inputs(const arguments_t *arguments);
verdict_t replay_state(const arguments_t *arguments);
verdict_t replay_strip(const arguments_t *arguments);
verdict_t replay_expand(const arguments_t *arguments);
verdict_t replay_cut(const arguments_t *arguments);
verdict_t replay_repair(const arguments_t *arguments);
verdict_t replay_import(const arguments_t *arguments);

/* Reads one replay and prints what it finds. If there is a fault already, it only prints that. */
typedef void file_reporter_t(FILE *out, const char *path, const arguments_t *arguments,
                             fault_t *fault);

/* Prints in the order of the files, writes any --junit, and returns the worst verdict. */
verdict_t per_file_report_run(const arguments_t *arguments, wanted_files_t wanted,
                              file_reporter_t *report_file);

#endif
