/* The parts of a race's HUD. */
#ifndef ENGINE_HUD_HUD_H
#define ENGINE_HUD_HUD_H

#include "engine/hud/draw.h"
#include "engine/scene/builder.h"

enum { HUD_HEADLINE_Y = 68, HUD_DETAIL_Y = 83, HUD_MESSAGE_TICKS = SECONDS(3) };

static inline bool hud_blinks_on(ticks_t tick)
{
    return tick % 32 < 22;
}

/* Adds all that the frame's style shows, but for name tags. */
void hud_build(scene_t *scene, const frame_spec_t *spec, const scene_builder_t *builder);

/* The route map, or a bar of progress where there are no forks. */
void hud_add_map(scene_t *scene, const frame_spec_t *spec);

void hud_add_gaps(scene_t *scene, const frame_spec_t *spec);
void hud_add_name_tag(scene_t *scene, const ghost_frame_t *ghost, const sprite_t *car);

/* Start lights, banners and warnings. */
void hud_add_messages(scene_t *scene, const frame_spec_t *spec);

#endif
