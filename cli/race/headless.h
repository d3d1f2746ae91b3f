/* A race with no window, driven by the AI, a program or a file. */
#ifndef CLI_RACE_HEADLESS_H
#define CLI_RACE_HEADLESS_H

#include "cli/racing/run.h"

/* Here, or on the server that --connect names. `run` starts as zeros. */
void headless_race(const arguments_t *arguments, run_t *run, fault_t *fault);

#endif
