/* A stunt track that is laid along the line that a logged car drove. */
#ifndef LIB_STAGING_STAGED_WORLD_H
#define LIB_STAGING_STAGED_WORLD_H

#include "lib/staging/road_fitting.h"

/* The route depends on the outing and the stretch alone, so ghosts of one log share it. */
typedef struct {
    const outing_t *outing;
    const lap_t *lap; /* whose stretch it is, if every lap takes that way; otherwise NULL */
    double from_s, to_s;
} route_source_t;

/* Zero it to begin. */
typedef struct {
    const char *file;
    road_plan_t plan;
    placement_t placement; /* of the world in the log's axes */
    int32_t width, depth;  /* in cells */
    bool is_lapped;        /* the route is one lap of the log's course */
    size_t line_station;   /* where the route's distances count from */
    size_t lap_steps;      /* from there to the finish */
    track_t track;

    /* A track that came with the log has no plan and no placement. */
    bool is_own_track;
    double lift_m; /* of its heights over the log's */
} staged_world_t;

/* Lays the route, and so settles the placement. */
bool staged_world_plan(staged_world_t *world, const route_source_t *source, fault_t *fault);

/* Fits the roads to paths that have been placed, and makes the track. */
bool staged_world_build(staged_world_t *world, const path_span_t spans[], size_t count,
                        const char *name, fault_t *fault);

void staged_world_free(staged_world_t *world);

static inline bool staged_world_is_circuit(const staged_world_t *world)
{
    return world->track.world.header->goal == NO_PIECE;
}

static inline double staged_world_lap_m(const staged_world_t *world)
{
    return (double)world->lap_steps * world->plan.roads->spacing_m;
}

/* How far past the line a place on the route is. On an open road, it is negative before it. */
static inline double staged_world_distance_m(const staged_world_t *world, const road_place_t *place)
{
    return ((double)place->station + place->share - (double)world->line_station) *
           world->plan.roads->spacing_m;
}

/* The piece and the step of the route at such a distance. */
void staged_world_mark(const staged_world_t *world, double distance_m, route_state_t *route);

#endif
