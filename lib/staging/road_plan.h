/* The roads of a staged world, as stations along the lines that were driven. The first road is the
 * route. The others are wherever else a car went, such as the pit lane. */
#ifndef LIB_STAGING_ROAD_PLAN_H
#define LIB_STAGING_ROAD_PLAN_H

#include "lib/staging/smoothing.h"

#define STATION_SPACING_M 2.0 /* or as near as divides a road evenly */

enum { ROAD_LEFT, ROAD_RIGHT };

typedef struct {
    dvec3_t at, ahead, up, right;
    double extents_m[2]; /* of the tarmac, to either side */
    double curvature;    /* 1/m; positive bends right */
    size_t road;
    size_t next_in_cell; /* from 1 */
} plan_station_t;

typedef struct {
    size_t first, count; /* among the stations */
    double spacing_m;
    bool is_loop;
} plan_road_t;

/* Zero it to begin. */
typedef struct {
    plan_station_t *stations;
    size_t station_count, station_capacity;
    plan_road_t *roads;
    size_t road_count, road_capacity;
    size_t *cells;        /* a hash table of the first station in each, from 1 */
    bool ignores_heights; /* of the places that it is asked about */
} road_plan_t;

/* A place, as seen from a road. */
typedef struct {
    size_t station; /* the one before it */
    double share;   /* of the way to the next */
    dvec3_t at, ahead, up;
    double offset_m, height_m; /* right of the road's line, and above it */
    double overrun_m;          /* past an end */
    double room_m;             /* to the nearer edge; negative off the road */
} road_place_t;

/* Takes two or more points that are evenly spaced. */
void road_plan_add(road_plan_t *plan, const dvec3_t points[], size_t count, bool is_loop,
                   double half_width_m);
void road_plan_free(road_plan_t *plan);

/* So many stations on from one: round a loop, or else no further than its road's end. */
size_t road_plan_step(const road_plan_t *plan, size_t station, ptrdiff_t steps);

static inline size_t plan_road_step_count(const plan_road_t *road)
{
    return road->count - !road->is_loop;
}

/* Goes along a station's road for as long as that leads nearer to a point. */
road_place_t road_plan_follow(const road_plan_t *plan, size_t station, dvec3_t point);

/* The same, but if that is off the road, it looks for another that has the point on it. */
road_place_t road_plan_locate(const road_plan_t *plan, size_t station, dvec3_t point,
                              dvec3_t heading);

/* How far below a point there is tarmac, other than that of a station and its neighbours; or
 * INFINITY. What is a little above it counts. */
double road_plan_drop(const road_plan_t *plan, size_t station, dvec3_t point);

/* A point across a station: `beyond_m` outside one edge of its tarmac. */
dvec3_t plan_station_edge(const plan_station_t *station, int side, double beyond_m);

#endif
