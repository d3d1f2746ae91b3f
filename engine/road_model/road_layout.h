/* The road near the followed car, laid out in space. The origin is the start of the car's stage. */
#ifndef ENGINE_ROAD_MODEL_ROAD_LAYOUT_H
#define ENGINE_ROAD_MODEL_ROAD_LAYOUT_H

#include "engine/road/course.h"
#include "engine/scene/scene.h"

enum { MAX_STATIONS = 400, LEVEL_LAND = 90 * METRE };

/* The land beside a road is level at first, and then slopes to its rim. */
typedef struct {
    vector_t middle;       /* of the road on that side */
    length_t level, width; /* from there */
    length_t rim_y;
} roadside_land_t;

/* Its height so far out, beside a road that is at `road_y`. `out` is within its width. */
static inline length_t roadside_land_height(const roadside_land_t *land, length_t road_y,
                                            length_t out)
{
    if (out <= land->level)
        return road_y;
    return road_y + scale_by(land->rim_y - road_y, out - land->level, land->width - land->level);
}

/* A line across the road, where a segment begins. */
typedef struct {
    body_t mark;
    int32_t legs;   /* stage ends passed since the race began */
    length_t along; /* from the car */
    vector_t place;
    int32_t heading; /* in 1/CURVATURE_ONE of a radian */
    vector_t right;
    cross_section_t road;
    ratio_t relief;           /* how much of their height hills have here */
    roadside_land_t sides[2]; /* left and right */
    bool is_last;             /* the next is not joined to it */
} station_t;

typedef struct {
    const setup_t *setup;
    body_t body; /* the followed car's */
    length_t range;
    bool has_hills; /* otherwise all lies on the plain */
    int32_t count;
    station_t stations[MAX_STATIONS];
} road_layout_t;

/* A place on the road, or beside it. */
typedef struct {
    vector_t place;
    basis_t basis; /* along the road and its slope */
    angle_t heading;
} road_pose_t;

/* Fills in the stations, given the other fields and how many stage ends the car has passed. */
void road_layout_trace(road_layout_t *layout, int32_t legs);

/* `past` is up to a segment's length, and the station must not be a last one. */
road_pose_t road_layout_pose(const station_t *station, length_t past, length_t offset);

/* The station that a body has last passed, of those laid out; or NULL. */
const station_t *road_layout_find(const road_layout_t *layout, const body_t *body);

/* Of the road that is nearest to a place. */
length_t road_layout_height(const road_layout_t *layout, vector_t place);

/* Lists the stations that begin a segment, from the car's outward. Returns how many. */
int32_t road_layout_order(const road_layout_t *layout, uint16_t order[MAX_STATIONS]);

#endif
