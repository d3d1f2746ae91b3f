/* Says how far along its course a lap is at each sample. */
#ifndef LIB_OUTING_ALIGNMENT_H
#define LIB_OUTING_ALIGNMENT_H

#include "lib/outing/lap_path.h"

/* A course's reference lap, as paths if it has positions. */
typedef struct {
    const course_t *course;
    lap_path_t coarse, fine;
} aligner_t;

/* Sets the course's length, unless that is known. */
aligner_t aligner_make(course_t *course);
void aligner_free(aligner_t *aligner);

/* By the source's own distances, else by place, else by distance from speed, else by time. */
void aligner_measure(const aligner_t *aligner, lap_t *lap);

/* Whether the positions of two outings can be compared. */
bool outings_share_places(const outing_t *a, const outing_t *b);

#endif
