/* A race that the AI drives behind the title, the menu and the lobby. Nothing of it is kept. */
#ifndef CLI_GAME_DEMO_RACE_H
#define CLI_GAME_DEMO_RACE_H

#include "cli/game/game_session.h"
#include "engine/drivers/ai.h"
#include "lib/clock/pace.h"
#include "lib/race/request.h"

/* Zero it, and start it. */
typedef struct {
    setup_t setup;
    state_t before, state;
    ai_t ais[MAX_CARS];
    pace_t pace;
    uint32_t started_count;
} demo_race_t;

/* Starts from the green light, where the music comes in. On a fault the last race restarts. */
bool demo_race_start(demo_race_t *demo, game_session_t *game, const race_request_t *request,
                     fault_t *fault);

/* A race on the usual track, each time on another stage. */
void demo_race_start_next(demo_race_t *demo, game_session_t *game);

void demo_race_free(demo_race_t *demo, game_session_t *game);

/* Shows one frame, with the game's overlay. Returns false once the race is over. */
bool demo_race_show(demo_race_t *demo, game_session_t *game, view_t view);

/* The same as a backdrop, which goes from one race to the next. */
void demo_race_show_endless(demo_race_t *demo, game_session_t *game);

#endif
