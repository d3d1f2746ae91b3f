/* Which laps a report opens with, and how finely it holds each, within a budget. */
#ifndef LIB_LAPS_REPORT_PLAN_H
#define LIB_LAPS_REPORT_PLAN_H

#include "lib/laps/lap_analysis.h"

/* The values that a report may hold of the traces, and as many again of logs' own channels. Each
 * takes about two bytes. */
enum { REPORT_BUDGET = 2000000 };

typedef enum { REPORT_TRACES, REPORT_CHANNELS, REPORT_PART_COUNT } report_part_t;

typedef struct {
    const lap_t *lap;
    size_t pick; /* 1 for the reference that it opens with, then 2 and so on; or 0 */
    /* Evenly spaced from the line to as far as it reached: 0, or at least 2. */
    size_t points[REPORT_PART_COUNT];
    size_t full_points; /* what those would be with no budget */
} planned_lap_t;

/* One for each lap of each outing, in order. The caller frees them. */
planned_lap_t *report_plan(const lap_analysis_t *analysis, size_t budget);

static inline double planned_distance_m(const planned_lap_t *plan, report_part_t part, size_t point)
{
    return plan->lap->reached_m * ((double)point / (double)(plan->points[part] - 1));
}

#endif
