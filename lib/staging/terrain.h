/* Land that rises from the plain to carry a plan's roads, and never covers one. */
#ifndef LIB_STAGING_TERRAIN_H
#define LIB_STAGING_TERRAIN_H

#include "lib/staging/road_plan.h"

/* Heights at the corners of squares, each of which is two triangles. Some are below the plain. */
typedef struct {
    int32_t square_metres;
    int32_t west, north, width, depth; /* in squares, and no more than the roads need */
    struct terrain_corner *corners;
} terrain_t;

/* It slopes down to the plain within `reach_m` of the roads. */
terrain_t terrain_make(const road_plan_t *plan, int32_t square_metres, double reach_m);
void terrain_free(terrain_t *terrain);

/* These count squares from the world's corner. A square is cut from north-west to south-east. */
dvec3_t terrain_corner(const terrain_t *terrain, int32_t x, int32_t z);

/* Of the land or the plain, whichever is higher. */
double terrain_height(const terrain_t *terrain, dvec3_t point);

#endif
