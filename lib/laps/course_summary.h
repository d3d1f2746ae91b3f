/* What many laps of one course have to say: the ideal lap, consistency, and where time goes. */
#ifndef LIB_LAPS_COURSE_SUMMARY_H
#define LIB_LAPS_COURSE_SUMMARY_H

#include "lib/laps/course_sections.h"
#include "lib/outing/outing_set.h"

/* Statistics are of these laps alone. */
static inline bool lap_counts(const lap_t *lap)
{
    return lap->kind == LAP_WHOLE && !lap->is_pit && lap->distances_m != NULL;
}

typedef struct {
    course_section_t section;
    const lap_t *quickest; /* through this section */
    millis_t mean_loss_ms; /* against that */
    cornering_t mean;      /* each of the laps that have one */
} section_summary_t;

/* Where no lap counts, the times are NO_TIME and there are no sections. */
typedef struct {
    const course_t *course;
    size_t counted_laps;
    const lap_t *best;
    millis_t mean_ms, median_ms;
    millis_t deviation_ms; /* the sample's standard deviation, which needs two laps */
    millis_t best_sectors_ms[MAX_SECTORS];
    millis_t ideal_ms;           /* their sum */
    section_summary_t *sections; /* the greatest loss first */
    size_t section_count;
} course_summary_t;

/* The set must have been measured. */
course_summary_t course_summary_make(const outing_set_t *set, const course_t *course);
void course_summary_free(course_summary_t *summary);

#endif
