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
void hud_add_ranking(scene_t *scene, const frame_spec_t *spec);

/* Names over ghosts. They keep clear of all that is in the HUD by then. */
void hud_add_labels(scene_t *scene, const frame_spec_t *spec);

enum { HUD_NAME_CHARACTERS = 10 };

/* Paler than the paint, and most for one with little green, which would be lost in its outline. */
static inline hud_ink_t hud_ink_of_paint(colour_t paint)
{
    const ratio_t darkness = fixed_share(UINT8_MAX - (int32_t)colour_green(paint), UINT8_MAX);
    return (hud_ink_t){colour_mix(paint, COLOUR_WHITE, PERCENT(45) + darkness / 4),
                       colour_mix(paint, COLOUR_WHITE, darkness * 2 / 5)};
}

void hud_add_titles(scene_t *scene, const frame_spec_t *spec);

/* Enlarges so many items, for a picture that is wide and low. The rest move down to make room. */
void hud_enlarge(scene_t *scene, int32_t count);

/* Start lights, banners and warnings. */
void hud_add_messages(scene_t *scene, const frame_spec_t *spec);

#endif
