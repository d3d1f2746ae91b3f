/* A replay that can be played at any speed and in either direction. */
#ifndef CLI_COMMON_DECK_H
#define CLI_COMMON_DECK_H

#include "formats/replay/reel.h"
#include "formats/replay/replay.h"
#include "lib/clock/pace.h"

typedef struct {
    replay_t *replay;
    reel_t *reel;
    ticks_t last_tick;
    pace_t pace;
    int32_t speed_step; /* 0 is the true speed */
    bool is_paused, is_reversed;
} deck_t;

/* Reads the whole replay. An incomplete one plays, and leaves a fault. Close the deck
 * either way. */
bool deck_open(deck_t *deck, const char *path, fault_t *fault);
void deck_close(deck_t *deck);

/* From 0.1 to 16. */
double deck_speed(const deck_t *deck);
void deck_change_speed(deck_t *deck, int32_t steps);

/* Goes to the nearest place that there is. */
void deck_seek(deck_t *deck, double tick);

/* Pauses at the next whole tick in a direction. */
void deck_step(deck_t *deck, int32_t direction);

/* Playing from the end starts again. */
void deck_toggle_pause(deck_t *deck);

/* Plays up to a time of the clock, a little faster or slower by `trim`. It pauses at either end. */
void deck_advance(deck_t *deck, double now_s, double trim);

/* The state of a tick, and the one after it if there is one. */
void deck_states(const deck_t *deck, ticks_t tick, state_t states[2]);

#endif
