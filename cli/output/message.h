/* What the tools say on standard error, and how they end. */
#ifndef CLI_OUTPUT_MESSAGE_H
#define CLI_OUTPUT_MESSAGE_H

#include "formats/io/fault.h"

#include <stdio.h>

/* Call first. `name` goes before each message: "chicane race". */
void message_start(const char *name);

/* Writes one line, with anything in it that could drive a terminal spelt out. */
void print_line(FILE *file, const char *format, ...) PRINTF_LIKE(2, 3);

void message_say(const char *format, ...) PRINTF_LIKE(1, 2);

/* Says what a fault is, if there is one, and returns the worse of its verdict and `so_far`. */
verdict_t message_report(const fault_t *fault, verdict_t so_far);

_Noreturn void usage_error(const char *format, ...) PRINTF_LIKE(1, 2);

/* The exit status for a verdict, once standard output is known to have been written. */
int message_finish(verdict_t verdict);

#endif
