/* The faces around one place, and what a ray or a sphere meets among them. Positions here are from
 * that place. The plain that everything stands on counts as a face. */
#ifndef ENGINE_STUNT_COLLISION_QUERY_H
#define ENGINE_STUNT_COLLISION_QUERY_H

#include "engine/track/stunt_world.h"

enum { MAX_NEARBY_FACES = 256 };

typedef struct {
    vector_t corners[4], normal;
    vector_t low, high;
    surface_kind_t surface;
} solid_face_t;

typedef struct {
    length_t plain_y;
    const world_t *world; /* NULL unless `faces` cannot hold them all, and each query must search */
    vector_t place;
    size_t count;
    solid_face_t faces[MAX_NEARBY_FACES];
} nearby_faces_t;

typedef struct {
    length_t distance; /* along the ray, or from the sphere's centre */
    vector_t normal;   /* toward where it came from */
    surface_kind_t surface;
} surface_hit_t;

/* Unless it `keeps_all`, faces past MAX_NEARBY_FACES are left out. */
void nearby_gather(nearby_faces_t *nearby, const world_t *world, vector_t place, length_t reach,
                   bool keeps_all);

/* Each finds the nearest hit, if there is one within the length or the radius. */
bool nearby_cast(surface_hit_t *hit, const nearby_faces_t *nearby, vector_t from,
                 vector_t direction, length_t length);
bool nearby_overlap(surface_hit_t *hit, const nearby_faces_t *nearby, vector_t centre,
                    length_t radius);

/* For one long ray, from a place in the world. */
bool world_cast(surface_hit_t *hit, const world_t *world, vector_t from, vector_t direction,
                length_t length);

#endif
