/* Finds the corners of a course from how its reference lap was driven. A corner is where the car
 * pulls a good part of its usual grip sideways, so the scale is the track's own. */
#ifndef LIB_OUTING_CORNER_FINDER_H
#define LIB_OUTING_CORNER_FINDER_H

#include "lib/outing/outing.h"

/* From the path, else from the sideways acceleration, else from the dips in speed. */
void corners_find(course_t *course);

#endif
