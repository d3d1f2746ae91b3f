/* A road track or a stunt track, with its scenery, as glTF nodes. */
#ifndef FORMATS_GLTF_TRACK_NODES_H
#define FORMATS_GLTF_TRACK_NODES_H

#include "engine/race/geometry.h"
#include "formats/gltf/gltf.h"

/* The part of the road that the cars drove, in segments from the start line. */
typedef struct {
    int32_t first_segment, last_segment;
    number_t routes[MAX_CARS];
} driven_extent_t;

/* Each returns one node that holds it all. */
int gltf_add_road(gltf_t *gltf, const setup_t *setup, const driven_extent_t *extent);
int gltf_add_world(gltf_t *gltf, const track_t *track);

#endif
