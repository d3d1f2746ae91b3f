/* A race that the AI drives behind the title, the menu and the lobby. Nothing of it is kept. */
#ifndef CLI_WINDOW_DEMO_H
#define CLI_WINDOW_DEMO_H

#include "cli/window/cabinet.h"
#include "engine/drivers/ai.h"
#include "lib/clock/pace.h"

/* Zero it, and start it. */
typedef struct {
    setup_t setup;
    state_t before, state;
    ai_t ais[MAX_CARS];
    pace_t pace;
    uint32_t attractions;
} demo_t;

/* The race that some options name, from the green light, where the music comes in. On a fault the
 * last race starts again. */
bool demo_start(demo_t *demo, cabinet_t *cabinet, const arguments_t *arguments, fault_t *fault);

/* A race on the usual track, each time on another stage. */
void demo_attract(demo_t *demo, cabinet_t *cabinet);

void demo_free(demo_t *demo, cabinet_t *cabinet);

/* Shows one frame, with the cabinet's overlay. Returns false once the race is over. */
bool demo_show(demo_t *demo, cabinet_t *cabinet, view_t view);

#endif
