#ifndef CLI_DIFF_DIFF_H
#define CLI_DIFF_DIFF_H

#include "cli/common/easel.h"
#include "formats/series/comparison.h"

/* The whole of --laps. */
verdict_t diff_laps(const arguments_t *arguments);

/* `is_whole` unless a file was cut short. */
void diff_print_text(const comparison_t *comparison, series_t *const sides[2], bool is_whole);

/* `comparison` is NULL if a file would not open. `message` is NULL unless there is a fault. */
void diff_print_json(const comparison_t *comparison, verdict_t verdict, const char *message);

/* Whether both sides hold states, and at least one a track to draw them on. */
bool diff_can_draw(series_t *const sides[2], fault_t *fault);

/* Draws the first states that differ, side by side, into the file that --output names. */
bool diff_draw(const comparison_t *comparison, series_t *const sides[2], easel_t *easel,
               const arguments_t *arguments, fault_t *fault);

#endif
