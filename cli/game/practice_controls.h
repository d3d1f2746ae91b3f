/* The keys for practice in a race, and what the screen shows of it. */
#ifndef CLI_GAME_PRACTICE_CONTROLS_H
#define CLI_GAME_PRACTICE_CONTROLS_H

#include "cli/game/game_session.h"
#include "lib/practice/practice.h"

typedef struct {
    game_session_t *game;
    practice_t practice;
    int32_t slot; /* of the place to save or load, from 0 */
} practice_controls_t;

/* Returns whether it has used the event. */
bool practice_controls_handle(practice_controls_t *controls, const input_event_t *event);

/* Call it once a frame, after the events. */
void practice_controls_run_clock(practice_controls_t *controls, bool is_paused);

/* A tick that is driven at any other speed has no sound. */
bool practice_controls_in_real_time(const practice_controls_t *controls);

/* The mark, the clock and the saved places; and for a race that waits, "get ready". */
void practice_controls_show(practice_controls_t *controls);

#endif
