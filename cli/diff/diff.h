#ifndef CLI_DIFF_DIFF_H
#define CLI_DIFF_DIFF_H

#include "cli/options/options.h"
#include "lib/compare/comparison.h"

/* The whole of --laps. */
verdict_t diff_laps(const arguments_t *arguments);

/* `is_whole` unless a file was cut short. */
void diff_print_text(const comparison_t *comparison, series_t *const sides[2], bool is_whole);

#endif
