/* Where the objects beside the road stand. The simulation and the scene both ask here, so what is
 * seen is what can be hit. */
#ifndef ENGINE_ROAD_SCENERY_H
#define ENGINE_ROAD_SCENERY_H

#include "engine/road/course.h"

typedef struct {
    const scenery_row_t *row;
    length_t distance;
    length_t reach; /* from the edge of the road to the object's centre */
    int32_t side;
    ratio_t chance; /* differs from object to object, to vary their looks */
} prop_t;

enum { MAX_PROPS_PER_SIDE = MAX_SCENERY_ROWS };

/* Rows that cannot matter to the caller, to be left out unplaced. In track units. */
typedef struct {
    int32_t furthest_offset, least_half_depth;
} scenery_filter_t;

/* Lists the objects on one side of a segment of a body's stage. Returns how many there are. */
int32_t scenery_beside(prop_t props[MAX_PROPS_PER_SIDE], const setup_t *setup, const body_t *body,
                       int32_t index, int32_t side, const scenery_filter_t *filter);

#endif
