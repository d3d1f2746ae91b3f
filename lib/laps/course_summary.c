#include "lib/laps/course_summary.h"

#include "formats/io/memory.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const lap_t **laps;
    size_t count, capacity;
} lap_list_t;

typedef struct {
    double sum;
    size_t count;
} mean_t;

static void mean_add(mean_t *mean, double value)
{
    if (isnan(value))
        return;
    mean->sum += value;
    mean->count++;
}

static double mean_value(mean_t mean)
{
    return mean.count > 0 ? mean.sum / (double)mean.count : NAN;
}

static lap_list_t list_counted_laps(const outing_set_t *set, const course_t *course)
{
    lap_list_t list = {0};
    for (size_t i = 0; i < set->count; i++) {
        const outing_t *outing = set->outings[i];
        for (size_t j = 0; j < outing->lap_count; j++) {
            if (outing->laps[j].course != course || !lap_counts(&outing->laps[j]))
                continue;
            list.laps =
                memory_grow(list.laps, &list.capacity, list.count + 1, sizeof(const lap_t *));
            list.laps[list.count++] = &outing->laps[j];
        }
    }
    return list;
}

static int by_time(const void *first, const void *second)
{
    const millis_t a = *(const millis_t *)first;
    const millis_t b = *(const millis_t *)second;
    return (a > b) - (a < b);
}

static void sum_up_times(course_summary_t *summary, const lap_list_t *list)
{
    millis_t *times = memory_zeroed(list->count, sizeof *times);
    mean_t mean = {0};
    summary->best = list->laps[0];
    for (size_t i = 0; i < list->count; i++) {
        times[i] = list->laps[i]->time_ms;
        mean_add(&mean, times[i]);
        if (times[i] < summary->best->time_ms)
            summary->best = list->laps[i];
    }
    qsort(times, list->count, sizeof *times, by_time);
    const size_t middle = list->count / 2;
    summary->median_ms =
        (millis_t)lround(((double)times[list->count - 1 - middle] + times[middle]) / 2);
    summary->mean_ms = (millis_t)lround(mean_value(mean));
    double squares = 0;
    for (size_t i = 0; i < list->count; i++)
        squares += pow(times[i] - mean_value(mean), 2);
    if (list->count > 1)
        summary->deviation_ms = (millis_t)lround(sqrt(squares / (double)(list->count - 1)));
    memory_free(times);
}

static void find_ideal_lap(course_summary_t *summary, const lap_list_t *list)
{
    int64_t sum = 0;
    bool has_all = summary->course->sector_count > 0;
    for (size_t sector = 0; sector < summary->course->sector_count; sector++) {
        millis_t *best = &summary->best_sectors_ms[sector];
        for (size_t i = 0; i < list->count; i++) {
            const millis_t time = lap_sector_time(list->laps[i], sector);
            if (time != NO_TIME && (*best == NO_TIME || time < *best))
                *best = time;
        }
        has_all = has_all && *best != NO_TIME;
        sum += *best;
    }
    /* A lap that lacks a split can be quicker than the sectors of the rest. */
    summary->ideal_ms =
        has_all && sum < summary->best->time_ms ? (millis_t)sum : summary->best->time_ms;
}

static bool is_from_standstill(const lap_t *lap)
{
    return lap->outing->is_race && lap == lap->outing->laps;
}

/* A standing start says nothing of how the first corner was driven, unless every lap has one. */
static section_summary_t sum_up_section(course_section_t section, const lap_list_t *list)
{
    bool skips_starts = false;
    for (size_t i = 0; i < list->count && section.from_m == 0; i++)
        skips_starts = skips_starts || !is_from_standstill(list->laps[i]);
    section_summary_t summary = {.section = section};
    millis_t least = 0;
    mean_t time = {0};
    mean_t brake = {0};
    mean_t lowest = {0};
    mean_t throttle = {0};
    for (size_t i = 0; i < list->count; i++) {
        if (skips_starts && is_from_standstill(list->laps[i]))
            continue;
        const millis_t time_ms = lap_section_time(list->laps[i], section);
        const cornering_t cornering = lap_cornering(list->laps[i], section);
        if (summary.quickest == NULL || time_ms < least) {
            least = time_ms;
            summary.quickest = list->laps[i];
        }
        mean_add(&time, time_ms);
        mean_add(&brake, cornering.brake_m);
        mean_add(&lowest, cornering.lowest_mps);
        mean_add(&throttle, cornering.throttle_m);
    }
    summary.mean_loss_ms = (millis_t)lround(mean_value(time) - least);
    summary.mean =
        (cornering_t){mean_value(brake), mean_value(lowest), mean_value(throttle), false};
    return summary;
}

static int by_loss(const void *first, const void *second)
{
    const section_summary_t *a = first;
    const section_summary_t *b = second;
    if (a->mean_loss_ms != b->mean_loss_ms)
        return a->mean_loss_ms > b->mean_loss_ms ? -1 : 1;
    return (a->section.corner > b->section.corner) - (a->section.corner < b->section.corner);
}

course_summary_t course_summary_make(const outing_set_t *set, const course_t *course)
{
    const lap_list_t list = list_counted_laps(set, course);
    course_summary_t summary = {.course = course,
                                .counted_laps = list.count,
                                .mean_ms = NO_TIME,
                                .median_ms = NO_TIME,
                                .deviation_ms = NO_TIME,
                                .ideal_ms = NO_TIME};
    for (size_t sector = 0; sector < MAX_SECTORS; sector++)
        summary.best_sectors_ms[sector] = NO_TIME;
    if (list.count == 0)
        return summary;
    sum_up_times(&summary, &list);
    find_ideal_lap(&summary, &list);
    summary.section_count = course_section_count(course);
    summary.sections = memory_zeroed(summary.section_count, sizeof *summary.sections);
    for (size_t i = 0; i < summary.section_count; i++)
        summary.sections[i] = sum_up_section(course_section(course, i), &list);
    qsort(summary.sections, summary.section_count, sizeof *summary.sections, by_loss);
    memory_free(list.laps);
    return summary;
}

void course_summary_free(course_summary_t *summary)
{
    memory_free(summary->sections);
}
