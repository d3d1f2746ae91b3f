/* The kinds of scenery that a road track brings with it. Their meshes are in its words, and are
 * used in place. chicane-replay(5) specifies them. */
#ifndef ENGINE_TRACK_OWN_OBJECTS_H
#define ENGINE_TRACK_OWN_OBJECTS_H

#include "engine/art/mesh.h"
#include "engine/track/stunt_world.h"

/* A console's ROM has only the built-in art. */
enum { HAS_OWN_OBJECTS = HAS_STUNTS };

enum {
    FIRST_OWN_ART = 0x4000, /* the art id of a track's first object */
    MAX_OWN_OBJECTS = 32,
    OBJECT_NAME_WORDS = 64,
    MAX_OBJECT_METRES = 100, /* along each axis, and off the ground */
    MAX_OBJECT_RADIUS = 5 * MAX_OBJECT_METRES * METRE / 2,
    MIN_OBJECT_SIZE = CENTIMETRES(5), /* along its longest axis */
};

/* Each object begins with this. Its vertices, corners, faces and nodes follow. */
typedef struct {
    uint16_t name[OBJECT_NAME_WORDS];
    uint16_t role; /* from ROLE_PROP to ROLE_SPAN */
    uint16_t collider, half_width_cm, half_depth_cm, shadow_cm;
    uint16_t step;
    uint16_t vertex_count, corner_count, face_count, node_count;
} object_header_t;

typedef struct {
    const object_header_t *header;
    art_t art; /* its name is in the header */
    mesh_t mesh;
} own_object_t;

typedef struct {
    int32_t count;
    uint64_t checksum; /* of the whole track, for caches of its art; 0 with no objects */
    own_object_t items[MAX_OWN_OBJECTS];
} own_objects_t;

/* Points `objects` into `words` and checks all of them. Returns what is wrong, or NULL. */
const char *own_objects_open(own_objects_t *objects, const uint16_t *words, size_t word_count);

static inline bool art_is_own(int32_t id)
{
    return HAS_OWN_OBJECTS && id >= FIRST_OWN_ART;
}

#endif
