/* The hills of a road, where a log's altitude can be trusted. */
#ifndef LIB_STAGING_ROAD_HEIGHTS_H
#define LIB_STAGING_ROAD_HEIGHTS_H

#include "lib/staging/road_line.h"

/* Gives a line that was traced from an outing its heights, or else makes it level and returns
 * false. `lap` is the one that a loop was traced from. */
bool road_line_find_heights(road_line_t *line, const outing_t *outing, const lap_t *lap);

#endif
