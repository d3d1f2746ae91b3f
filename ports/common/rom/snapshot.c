#include "ports/common/rom/snapshot.h"

#include "engine/hud/draw.h"
#include "ports/common/rom/race_data.h"

void rom_snapshot_copy(rom_snapshot_t *to, const rom_snapshot_t *from, const setup_t *setup)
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

void rom_snapshot_build_scene(scene_t *scene, const rom_snapshot_t *snapshot, const setup_t *setup)
{
    const bool is_title = snapshot->activity == ROM_ACTIVITY_TITLE;
    scene_build(scene, &(frame_spec_t){setup, &snapshot->state, &snapshot->state,
                                       .view = snapshot->view, .car = rom_race.car,
                                       .hud.is_hidden =
                                           is_title || snapshot->is_paused || rom_race.hides_hud});
    if (snapshot->is_paused)
        hud_text(scene, HUD_MIDDLE, 0, 68, 18, INK_WHITE, "PAUSED");
    if (!is_title)
        return;
    hud_text(scene, HUD_MIDDLE, 0, 44, 32, INK_GOLD, "CHICANE");
    if (snapshot->state.race.tick % 64 < 44)
        hud_text(scene, HUD_MIDDLE, 0, 96, 7, INK_WHITE, "PRESS START");
    if (rom_race.is_game)
        hud_text(scene, HUD_MIDDLE, 0, 218, 5, INK_CYAN, "A BRAKE   B ACCELERATE   C VIEW");
}
