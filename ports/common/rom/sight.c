#include "ports/common/rom/sight.h"

#include "engine/scene/hud_draw.h"
#include "ports/common/rom/cargo.h"

void sight_copy(sight_t *to, const sight_t *from, const setup_t *setup)
{
    to->activity = from->activity;
    to->view = from->view;
    to->is_paused = from->is_paused;
    to->state.race = from->state.race;
    for (int32_t car = 0; car < setup->event.cars; car++) {
        to->state.cars[car] = from->state.cars[car];
        to->state.road.cars[car] = from->state.road.cars[car];
    }
    __builtin_memcpy(to->state.road.traffic, from->state.road.traffic,
                     sizeof to->state.road.traffic);
}

void sight_build_scene(scene_t *scene, const sight_t *sight, const setup_t *setup)
{
    const bool is_title = sight->activity == ACTIVITY_TITLE;
    scene_build(scene, &(shot_t){setup, &sight->state, &sight->state, .view = sight->view,
                                 .car = cargo.car,
                                 .hud.is_hidden = is_title || sight->is_paused || cargo.hides_hud});
    if (sight->is_paused)
        hud_text(scene, HUD_MIDDLE, 0, 68, 18, INK_WHITE, "PAUSED");
    if (!is_title)
        return;
    hud_text(scene, HUD_MIDDLE, 0, 44, 32, INK_GOLD, "CHICANE");
    if (sight->state.race.tick % 64 < 44)
        hud_text(scene, HUD_MIDDLE, 0, 96, 7, INK_WHITE, "PRESS START");
    if (cargo.is_game)
        hud_text(scene, HUD_MIDDLE, 0, 218, 5, INK_CYAN, "A BRAKE   B ACCELERATE   C VIEW");
}
