/* The computer's driver on a stunt track. It plans a line and its speeds, and then holds
 * to them. */
#ifndef ENGINE_DRIVERS_STUNT_AI_H
#define ENGINE_DRIVERS_STUNT_AI_H

#include "engine/drivers/speed_plan.h"
#include "engine/race/state.h"

enum { STUNT_THINKING_TICKS = 2 }; /* from one call to the next */

/* Zero it to begin. */
typedef struct {
    outlook_t outlook;
    speed_t speeds[OUTLOOK_POSTS];
    int32_t post;      /* the last that it has passed */
    ticks_t plan_tick; /* 0 before the first plan */
    number_t resets;   /* at that tick */
    ticks_t stuck_ticks;
    length_t swerve; /* from the line, to pass another car */
} stunt_ai_t;

/* Leaves the buttons for the caller, but for a reset. */
input_t stunt_ai_drive(stunt_ai_t *ai, const temper_t *temper, const setup_t *setup,
                       const state_t *state, int32_t car);

#endif
