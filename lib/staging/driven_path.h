/* Where a logged car was at any time: a smooth curve through its fixes, without their noise. */
#ifndef LIB_STAGING_DRIVEN_PATH_H
#define LIB_STAGING_DRIVEN_PATH_H

#include "formats/track/world_placement.h"
#include "lib/outing/outing.h"
#include "lib/staging/smoothing.h"

/* Points that are further apart than this are a reset, and the car did not drive between them. */
#define PATH_JUMP_M 3.0

/* A satellite's altitude is too rough to follow, so on the Earth a path is level. */
typedef struct {
    double first_s;
    size_t count;
    dvec3_t *points; /* a tick apart */
} driven_path_t;

/* Beyond the ends of the log, the car runs on for a moment and then stands. */
driven_path_t driven_path_make(const outing_t *outing, double from_s, double to_s);
void driven_path_free(driven_path_t *path);

/* From the log's axes into the world's. */
void driven_path_place(driven_path_t *path, const placement_t *placement);

/* The nearest point to a time. */
size_t driven_path_index(const driven_path_t *path, double time_s);

/* In m/s. A reset has none. */
dvec3_t driven_path_velocity(const driven_path_t *path, size_t index);

#endif
