/* Where a race's world lies in other axes, such as a log's. */
#ifndef FORMATS_TRACK_WORLD_PLACEMENT_H
#define FORMATS_TRACK_WORLD_PLACEMENT_H

#include "formats/track/dvec3.h"

/* It is turned anticlockwise from above, and then moved. */
typedef struct {
    double turn_rad;
    dvec3_t origin_m;
} placement_t;

static inline dvec3_t placement_to_world(const placement_t *placement, dvec3_t point)
{
    const dvec3_t at = dvec3_sub(point, placement->origin_m);
    const double cosine = cos(placement->turn_rad);
    const double sine = sin(placement->turn_rad);
    return (dvec3_t){at.x * cosine - at.z * sine, at.y, at.x * sine + at.z * cosine};
}

#endif
