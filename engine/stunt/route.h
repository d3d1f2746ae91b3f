/* The route as a chain of straight steps, each from one point of a lane to the next. */
#ifndef ENGINE_STUNT_ROUTE_H
#define ENGINE_STUNT_ROUTE_H

#include "engine/track/stunt_world.h"

typedef struct {
    int32_t piece, step;
} route_mark_t;

typedef struct {
    vector_t at, up;
    length_t room;
} waypoint_t;

typedef struct {
    waypoint_t from, to;
    vector_t direction;
    length_t length;
    bool is_gap;
} route_step_t;

static inline int32_t route_step_count(const route_piece_t *piece)
{
    return piece->points.count - 1 + piece->jumps;
}

/* Where a step begins. One past a piece's last step, it is where the piece ends. */
waypoint_t route_point(const world_t *world, route_mark_t mark);

route_step_t route_step(const world_t *world, route_mark_t mark);

/* Each returns false, and leaves the mark, where the route ends. Branch 0 is the short way. */
bool route_advance(const world_t *world, route_mark_t *mark, size_t branch);
bool route_retreat(const world_t *world, route_mark_t *mark);

/* The lap distance at a share of the way along a step. A lane's steps count as equal. */
length_t route_distance(const world_t *world, route_mark_t mark, ratio_t share);

/* The step of the shortest way that a lap distance is in. It goes on from `mark`. */
waypoint_t route_seek(const world_t *world, route_mark_t *mark, length_t distance);

static inline length_t route_lap_length(const world_t *world)
{
    return long_word_length(world->header->lap_length);
}

/* The first step past the start line. */
static inline route_mark_t route_start(const world_t *world)
{
    return (route_mark_t){world->pieces[0].next[0] != NO_PIECE ? world->pieces[0].next[0] : 0, 0};
}

#endif
