#ifndef CLI_DIFF_DIFF_H
#define CLI_DIFF_DIFF_H

#include "cli/options/options.h"
#include "lib/compare/comparison_reports.h"
#include "lib/laps/lap_analysis.h"

/* The whole of --laps. */
verdict_t diff_laps(const arguments_t *arguments);

void diff_print_laps(const lap_analysis_t *analysis);
void diff_print_text(const file_groups_t *groups);

#endif
