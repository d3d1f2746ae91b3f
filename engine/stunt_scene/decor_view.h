/* Adding decor that has been laid out to a scene. */
#ifndef ENGINE_STUNT_SCENE_DECOR_VIEW_H
#define ENGINE_STUNT_SCENE_DECOR_VIEW_H

#include "engine/stunt_scene/build.h"
#include "engine/stunt_scene/decor_layout.h"

enum { SEEN_THROUGH = PERCENT(25) }; /* how much is left of what is in front of the followed car */

typedef struct {
    scene_t *scene;
    const world_t *world;
    const theme_t *theme;
    const landscape_t *landscape;
    length_t range;
    vector_t up;    /* from the camera */
    vector_t sight; /* from the camera to the followed car, in the world */
    int32_t car_count;
    vector_t cars[MAX_CARS];
} decor_viewer_t;

void decor_show_props(const decor_viewer_t *viewer, const decor_cell_t *cell);
void decor_show_beam(const decor_viewer_t *viewer, const decor_beam_t *beam);
void decor_show_patch(const decor_viewer_t *viewer, colour_t own_colour, vector_t centre);
void decor_show_sea(const decor_viewer_t *viewer);

/* What takes the last eighth of a list fades, so that nothing pops as the list fills. */
static inline ratio_t decor_room_left(int32_t count, int32_t capacity)
{
    return fixed_share(capacity - count, capacity / 8 + 1);
}

#endif
