#include "ports/common/rom/snapshot.h"

#include "ports/common/rom/screens.h"

void rom_snapshot_copy(rom_snapshot_t *to, const rom_snapshot_t *from, const setup_t *setup)
{
    to->activity = from->activity;
    to->view = from->view;
    to->is_paused = from->is_paused;
    to->menu = from->menu;
    to->state.race = from->state.race;
    for (int32_t car = 0; car < setup->event.cars; car++) {
        to->state.cars[car] = from->state.cars[car];
        to->state.road.cars[car] = from->state.road.cars[car];
    }
    __builtin_memcpy(to->state.road.traffic, from->state.road.traffic,
                     sizeof to->state.road.traffic);
}

void rom_snapshot_apply_choices(const rom_snapshot_t *snapshot, setup_t *setup)
{
    if (!rom_race.is_game)
        return;
    const rom_menu_t menu =
        snapshot->activity == ROM_ACTIVITY_TITLE ? rom_menu_usual() : snapshot->menu;
    rom_menu_apply(&menu, setup);
}

void rom_snapshot_build_scene(scene_t *scene, const rom_snapshot_t *snapshot, const setup_t *setup)
{
    const bool has_screen = rom_snapshot_plain_tick(snapshot) < 0;
    scene_build(scene, &(frame_spec_t){setup, &snapshot->state, &snapshot->state,
                                       .view = snapshot->view, .car = rom_race.car,
                                       .hud.is_hidden = has_screen || rom_race.hides_hud});
    if (has_screen)
        rom_add_screen(scene, snapshot, setup);
}
