/* What `info` and `verify` share: going through many replays on all cores. */
#ifndef CLI_REPLAY_SURVEY_H
#define CLI_REPLAY_SURVEY_H

#include "cli/common/options.h"

#include <stdio.h>

/* Reads one replay and prints what it finds. If there is a fault already, it only prints that. */
typedef void surveyor_t(FILE *out, const char *path, const arguments_t *arguments, fault_t *fault);

/* Prints in the order of the files, writes --junit if it was given, and returns the
 * worst verdict. */
verdict_t survey_run(const arguments_t *arguments, surveyor_t *survey_one);

#endif
