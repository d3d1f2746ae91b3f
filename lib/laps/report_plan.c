#include "lib/laps/report_plan.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"

#include <math.h>
#include <stdlib.h>

#define POINT_SPACING_M 2.0

enum { FEWEST_FULL_POINTS = 600, MOST_POINTS = 4000, FEWEST_THINNED_POINTS = 50 };

static size_t full_points(const lap_t *lap)
{
    if (lap->distances_m == NULL || lap->reached_m <= 0)
        return 0;
    const double whole =
        clamp_double(lap->course->length_m / POINT_SPACING_M, FEWEST_FULL_POINTS, MOST_POINTS);
    return 1 + (size_t)ceil(whole * fmin(lap->reached_m / lap->course->length_m, 1));
}

/* Of two races, each side's best lap of the first course that they share. */
static void choose_picks(const lap_t *picks[2], const lap_analysis_t *analysis)
{
    const lap_comparison_t *comparison = &analysis->comparison;
    picks[0] = analysis->set.course_count > 0 ? analysis->set.courses[0]->reference : NULL;
    picks[1] = NULL;
    for (size_t side = 0; side < 2 && comparison->pair_count > 0; side++) {
        const lap_t *first = comparison->pairs[0].laps[side];
        picks[side] = first;
        for (size_t i = 1; i < comparison->pair_count; i++) {
            const lap_t *lap = comparison->pairs[i].laps[side];
            if (lap_counts(lap) && lap->course == first->course &&
                lap->time_ms < picks[side]->time_ms)
                picks[side] = lap;
        }
    }
}

/* The picks, then the laps that count from the quickest, then the rest. */
static int by_importance(const void *first, const void *second)
{
    const planned_lap_t *a = *(planned_lap_t *const *)first;
    const planned_lap_t *b = *(planned_lap_t *const *)second;
    if ((a->pick != 0) != (b->pick != 0))
        return a->pick != 0 ? -1 : 1;
    if (lap_counts(a->lap) != lap_counts(b->lap))
        return lap_counts(a->lap) ? -1 : 1;
    if (a->lap->time_ms != b->lap->time_ms)
        return a->lap->time_ms < b->lap->time_ms ? -1 : 1;
    return (a > b) - (a < b);
}

static size_t series_count(const planned_lap_t *plan, report_part_t part)
{
    const outing_t *outing = plan->lap->outing;
    if (plan->full_points == 0)
        return 0;
    if (part == REPORT_CHANNELS)
        return outing->log != NULL ? outing->log->channel_count : 0;
    size_t count = 1; /* the time */
    for (size_t trace = 0; trace < TRACE_COUNT; trace++)
        count += outing->traces[trace] != NULL;
    return count;
}

/* If not all fits, the first laps stay as they are for half of the budget, and the others share the
 * rest evenly. Those that would then have too few points to be of use have none. */
static void share_budget(planned_lap_t *const order[], size_t count, report_part_t part,
                         size_t budget)
{
    uint64_t wanted = 0;
    uint64_t series_left = 0;
    for (size_t i = 0; i < count; i++) {
        wanted += (uint64_t)series_count(order[i], part) * order[i]->full_points;
        series_left += series_count(order[i], part);
    }
    uint64_t left = budget;
    for (size_t i = 0; i < count; i++) {
        const size_t series = series_count(order[i], part);
        if (series == 0)
            continue;
        uint64_t points = order[i]->full_points;
        if (wanted > budget && left < series * points + budget / 2) {
            const uint64_t even = left / series_left;
            const uint64_t share = even > FEWEST_THINNED_POINTS ? even : FEWEST_THINNED_POINTS;
            points = share < points ? share : points;
        }
        order[i]->points[part] = series * points <= left ? (size_t)points : 0;
        left -= (uint64_t)series * order[i]->points[part];
        series_left -= series;
    }
}

planned_lap_t *report_plan(const lap_analysis_t *analysis, size_t budget)
{
    const outing_set_t *set = &analysis->set;
    size_t count = 0;
    for (size_t i = 0; i < set->count; i++)
        count += set->outings[i]->lap_count;
    planned_lap_t *plans = memory_zeroed(count + 1, sizeof *plans);
    planned_lap_t **order = memory_zeroed(count + 1, sizeof(planned_lap_t *));
    const lap_t *picks[2];
    choose_picks(picks, analysis);
    size_t next = 0;
    for (size_t i = 0; i < set->count; i++) {
        for (size_t j = 0; j < set->outings[i]->lap_count; j++, next++) {
            const lap_t *lap = &set->outings[i]->laps[j];
            plans[next] = (planned_lap_t){.lap = lap, .full_points = full_points(lap)};
            if (lap == picks[0] || lap == picks[1])
                plans[next].pick = lap == picks[0] ? 1 : 2;
            order[next] = &plans[next];
        }
    }
    qsort(order, count, sizeof(planned_lap_t *), by_importance);
    share_budget(order, count, REPORT_TRACES, budget);
    share_budget(order, count, REPORT_CHANNELS, budget);
    memory_free(order);
    return plans;
}
