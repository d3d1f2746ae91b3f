/* What the computer's driver remembers on a stunt track. */
#ifndef ENGINE_DRIVERS_STUNT_AI_H
#define ENGINE_DRIVERS_STUNT_AI_H

#include "engine/drivers/speed_plan.h"
#include "engine/state/state.h"

/* Zero it to begin. */
typedef struct {
    racing_line_t line;
    speed_t speeds[RACING_LINE_POINTS];
    int32_t point;     /* the last that it has passed */
    ticks_t plan_tick; /* 0 before the first plan */
    number_t resets;   /* at that tick */
    ticks_t stuck_ticks;
    length_t swerve; /* from the line, to pass another car */
} stunt_ai_t;

#endif
