#ifndef PORTS_COMMON_ROM_SCREENS_H
#define PORTS_COMMON_ROM_SCREENS_H

#include "ports/common/rom/snapshot.h"

/* Adds the title, the menu, the pause's message or the results to a scene that has no HUD. */
void rom_add_screen(scene_t *scene, const rom_snapshot_t *snapshot, const setup_t *setup);

#endif
