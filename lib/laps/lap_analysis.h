/* All that `diff --laps` and the report have to say of a set of outings. */
#ifndef LIB_LAPS_LAP_ANALYSIS_H
#define LIB_LAPS_LAP_ANALYSIS_H

#include "lib/laps/course_summary.h"
#include "lib/laps/lap_comparison.h"

/* Zero it, add to its set, and measure it. Then make its comparison, if it is to have one. */
typedef struct {
    outing_set_t set;
    course_summary_t *summaries; /* one for each of the set's courses */
    lap_comparison_t comparison;
} lap_analysis_t;

void lap_analysis_measure(lap_analysis_t *analysis);

/* For one outing: its best lap against the next, if it has two. Fails only if it has no lap at all,
 * nor part of one. */
bool lap_analysis_compare_if_any(lap_analysis_t *analysis, fault_t *fault);

/* That of the course with the quickest lap that counts, or NULL. */
const course_summary_t *lap_analysis_quickest(const lap_analysis_t *analysis);

void lap_analysis_free(lap_analysis_t *analysis);

/* "whole", "pit", "out" or "cut_off". */
const char *lap_kind_name(const lap_t *lap);

#endif
