/* A course cut into its corners, and how a lap drove each. */
#ifndef LIB_LAPS_COURSE_SECTIONS_H
#define LIB_LAPS_COURSE_SECTIONS_H

#include "lib/outing/outing.h"

/* A corner, with the way in and the straight that follows. The sections of a course cover it. */
typedef struct {
    const corner_t *corner; /* NULL on a course that has none */
    double from_m, to_m;
} course_section_t;

size_t course_section_count(const course_t *course);
course_section_t course_section(const course_t *course, size_t index);

/* Each number is NaN where there is none. */
typedef struct {
    double brake_m;          /* where it began to brake */
    double lowest_mps;       /* within the corner */
    double throttle_m;       /* where it was back on the throttle */
    bool has_stuck_throttle; /* by its log, so that place is judged from the speed */
} cornering_t;

/* Without TRACE_BRAKE or TRACE_THROTTLE, that place is judged from the speed. */
cornering_t lap_cornering(const lap_t *lap, course_section_t section);

static inline millis_t lap_section_time(const lap_t *lap, course_section_t section)
{
    return lap_time_at(lap, section.to_m) - lap_time_at(lap, section.from_m);
}

#endif
