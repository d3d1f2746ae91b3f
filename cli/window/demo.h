/* A race that the AI drives behind the title and the menu. Nothing of it is kept. */
#ifndef CLI_WINDOW_DEMO_H
#define CLI_WINDOW_DEMO_H

#include "cli/common/pace.h"
#include "cli/window/cabinet.h"
#include "engine/drivers/ai.h"

/* Give it a prepared setup, and start it. */
typedef struct {
    setup_t setup;
    state_t before, state;
    ai_t ais[MAX_CARS];
    pace_t pace;
} demo_t;

/* From the green light, where the music comes in. */
void demo_start(demo_t *demo);

/* Shows one frame, with the cabinet's overlay. Returns false once the race is over. */
bool demo_show(demo_t *demo, cabinet_t *cabinet, view_t view);

#endif
