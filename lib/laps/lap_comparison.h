/* Two drives compared by place on the road, lap against lap. Every difference is B's time less A's,
 * in whole milliseconds, so the parts add up to the whole exactly. */
#ifndef LIB_LAPS_LAP_COMPARISON_H
#define LIB_LAPS_LAP_COMPARISON_H

#include "lib/laps/course_sections.h"
#include "lib/outing/outing_set.h"

/* A lap is chosen by its number, as BEST_LAP, or not at all. */
enum { NO_LAP_CHOSEN = -1 };

/* One lap of each. They are of different courses only where two races took different forks. */
typedef struct {
    const lap_t *laps[2];
    bool is_whole;
    double driven_m[2]; /* the same share of each course, which both drove */
    millis_t times_ms[2];
} lap_pair_t;

/* Zero it to begin, and free it whether or not it could be made. */
typedef struct {
    const outing_t *outings[2];
    lap_pair_t *pairs;
    size_t pair_count, pair_capacity;
    millis_t times_ms[2];
    bool is_of_races; /* paired lap by lap, rather than one lap chosen from each */
    bool is_whole;    /* the times are of two finished races, or of two whole laps */
} lap_comparison_t;

/* With no lap chosen, two races are paired lap by lap; anything else gives its best. */
bool lap_comparison_of_two(lap_comparison_t *comparison, const outing_t *const outings[2],
                           const int32_t numbers[2], fault_t *fault);

/* A side with no lap chosen has the best of the other laps of the course, and A the better. */
bool lap_comparison_of_one(lap_comparison_t *comparison, const outing_t *outing,
                           const int32_t numbers[2], fault_t *fault);

/* Each outing gives a lap, by default its best. A is the quickest of those, and B the next. */
bool lap_comparison_of_many(lap_comparison_t *comparison, const outing_set_t *set,
                            const int32_t numbers[], fault_t *fault);

void lap_comparison_free(lap_comparison_t *comparison);

static inline bool lap_pair_shares_course(const lap_pair_t *pair)
{
    return pair->laps[0]->course == pair->laps[1]->course;
}

/* Whether both have a time for a sector, which counts from 0. */
bool lap_pair_split(const lap_pair_t *pair, size_t sector, millis_t times_ms[2]);

typedef struct {
    course_section_t section; /* of B's course; it has no corner if A's is another */
    millis_t times_ms[2];
    cornering_t cornering[2];
} pair_section_t;

/* The sections cover as much as both drove. */
size_t lap_pair_section_count(const lap_pair_t *pair);
pair_section_t lap_pair_section(const lap_pair_t *pair, size_t index);

#endif
