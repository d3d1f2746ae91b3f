/* What each kind of world supplies to build a scene, and the parts that they share. */
#ifndef ENGINE_SCENE_BUILDER_H
#define ENGINE_SCENE_BUILDER_H

#include "engine/scene/frame_spec.h"

typedef struct {
    /* Fills in the camera, the ground, the sprites and the backdrop. */
    void (*build)(scene_t *scene, const frame_spec_t *spec);
    /* Shows a warning in place of the HUD's messages, and returns whether it did. May be NULL. */
    bool (*add_warning)(scene_t *scene, const frame_spec_t *spec);
} scene_builder_t;

enum {
    SHADOW_OPACITY = PERCENT(36),
    VEHICLE_SHADOW_OPACITY = PERCENT(62), /* any lighter, and a car seems to hover */
    SHADOW_COLOUR = 0x0A0A28,
    SMOKE_COLOUR = 0xF0F0F4,
};

/* Things fade in over the last quarter of their range. */
static inline ratio_t distance_fade(length_t z, length_t range)
{
    return fixed_share(range - z, range >> 2);
}

/* `lift` is how far the car has bounced off the ground. */
void scene_add_cockpit(scene_t *scene, const frame_spec_t *spec, length_t lift);

void scene_add_backdrop(scene_t *scene);

#endif
