/* What helps a driver round a stunt track: a small map, and the way back to the route. */
#ifndef LIB_UI_ROUTE_AIDS_H
#define LIB_UI_ROUTE_AIDS_H

#include "lib/render/overlay.h"

enum { ROUTE_MAP_SIDE = 44, MAX_ROUTE_MAP_LINES = 1024 };

/* The route from above, with north up. Zero it to begin. */
typedef struct {
    bool is_made;
    uint32_t checksum; /* of its world */
    vector_t middle;
    length_t span;
    int32_t lines[MAX_ROUTE_MAP_LINES][4]; /* from its middle, in HUD_PIXEL units */
    size_t line_count;
} route_map_t;

/* Does nothing if it is of this world already. */
void route_map_make(route_map_t *map, const world_t *world);

/* The map of a frame's track, with its top left at a point in the HUD's pixels. The people's cars
 * are the frame's and those after it. */
void route_map_show(overlay_t *overlay, route_map_t *map, const frame_spec_t *spec, int32_t people,
                    overlay_point_t corner);

/* Whether a car has left the route, or is going the wrong way. If so, `turn` is the way to go,
 * clockwise from where its driver looks. */
bool route_find_way_back(const setup_t *setup, const state_t *state, int32_t car, angle_t *turn);

/* Its middle is in the HUD's pixels. It points up for a turn of 0. */
void route_arrow_show(overlay_t *overlay, overlay_point_t middle, angle_t turn);

#endif
