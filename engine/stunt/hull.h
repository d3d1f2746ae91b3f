/* A car's hull is a few balls. They keep it out of the track, the fence and other cars. */
#ifndef ENGINE_STUNT_HULL_H
#define ENGINE_STUNT_HULL_H

#include "engine/stunt/nearby.h"
#include "engine/stunt/rigid.h"

/* No part of a car gets further than this from where its centre began a tick. */
enum { HULL_REACH = CENTIMETRES(260) };

/* How fast the hull struck things. */
typedef struct {
    speed_t below; /* with its floor, as in a landing */
    speed_t elsewhere;
    bool is_overhead; /* something has struck the roof */
    bool is_wet;
} blow_t;

/* Each adds to the blow. */
void hull_meet_world(rigid_t *body, blow_t *blow, const nearby_t *nearby, const world_t *world);
void hull_meet_car(rigid_t bodies[2], blow_t *blow, const kilos_t masses[2]);

#endif
