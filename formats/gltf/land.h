/* The road, its verges and its scenery, as glTF nodes. */
#ifndef FORMATS_GLTF_LAND_H
#define FORMATS_GLTF_LAND_H

#include "engine/race/pose.h"
#include "formats/gltf/gltf.h"

/* The ground that the cars covered, in segments from the start line. */
typedef struct {
    int32_t first_segment, last_segment;
    number_t routes[MAX_CARS];
} journey_t;

/* Each returns one node that holds it all. */
int land_add(gltf_t *gltf, const setup_t *setup, const journey_t *journey);
int land_add_world(gltf_t *gltf, const track_t *track);

#endif
