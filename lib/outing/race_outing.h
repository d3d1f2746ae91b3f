/* The outing of a car in one of our own races. */
#ifndef LIB_OUTING_RACE_OUTING_H
#define LIB_OUTING_RACE_OUTING_H

#include "lib/outing/outing.h"

/* Fills in an outing from its ghost. On a road, every lap of a stage lies in the same place. */
void race_outing_fill(outing_t *outing);

/* Fills in what the track says of a course: its name, length and corners. */
void race_course_fill(course_t *course, const setup_t *setup);

#endif
