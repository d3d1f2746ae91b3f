/* Drives a race with no window: by the AI, a bot (another program) or a script. */
#ifndef LIB_RACE_HEADLESS_H
#define LIB_RACE_HEADLESS_H

#include "lib/playback/progress_listener.h"
#include "lib/race/bot_thread.h"
#include "lib/race/session.h"

/* Fill in the first group, and zero the rest. */
typedef struct {
    race_session_t *session;
    bot_pipes_t bot; /* for DRIVER_PIPE */
    fault_t *fault;

    int32_t car;
    /* The furthest that the car has got, and when. Laps count from 1. */
    number_t lap;
    length_t distance;
    ticks_t tick;
} headless_driver_t;

/* Call it each tick. A trial has no countdown, so an AI stuck at a stunt would try for days. */
bool headless_ai_gives_up(headless_driver_t *headless);

/* Drives a session that has begun until it is over. Returns false if a step failed. */
bool headless_drive(headless_driver_t *headless, progress_listener_t progress);

#endif
