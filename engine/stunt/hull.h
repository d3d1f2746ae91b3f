/* A car's hull is a few spheres. They keep it out of the track, the fence and other cars. */
#ifndef ENGINE_STUNT_HULL_H
#define ENGINE_STUNT_HULL_H

#include "engine/stunt/collision_query.h"
#include "engine/stunt/rigid_body.h"

/* No part of a car gets further than this from where its centre began a tick. */
enum { HULL_REACH = CENTIMETRES(260) };

/* The speeds at which the hull hit things. */
typedef struct {
    speed_t below; /* with its floor, as in a landing */
    speed_t elsewhere;
    bool is_overhead; /* something has struck the roof */
    bool is_wet;
} impact_t;

/* Each adds to the impact. */
void hull_collide_with_world(rigid_t *body, impact_t *impact, const nearby_faces_t *nearby,
                             const world_t *world);
void hull_collide_with_car(rigid_t bodies[2], impact_t *impact, const kilos_t masses[2]);

#endif
