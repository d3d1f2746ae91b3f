/* Computer drivers. They live outside the state and their inputs are recorded like a person's, so
 * they can change without breaking a replay. */
#ifndef ENGINE_DRIVERS_AI_H
#define ENGINE_DRIVERS_AI_H

#include "engine/drivers/stunt_ai.h"

typedef enum {
    AI_PLANNER, /* looks ahead, passes traffic and picks forks by the seed */
    AI_CLASSIC, /* follows the bends, is blind to traffic and always takes the same route */
    AI_AMATEUR, /* a planner whose skill, form and line go by the seed */
} ai_kind_t;

typedef struct {
    ai_kind_t kind;
    int32_t car;
    uint32_t route;     /* bit n is set to go right at fork n */
    ratio_t aggression; /* the share of the car's steering that it will spend on a bend */
    speed_t top_speed;
    int32_t line;     /* the one that it is making for: see overtaking.h */
    int32_t habit;    /* an amateur's leaning to one side, in lines */
    ticks_t reaction; /* how late an amateur starts */
    input_t input;
#ifndef WITHOUT_STUNTS
    stunt_ai_t stunt;
#endif
} ai_t;

/* How the computer drives in one kind of world. */
typedef struct {
    ticks_t thinking_ticks; /* from one call of `drive` to the next */
    /* Leaves the gears to the caller. */
    input_t (*drive)(ai_t *ai, const setup_t *setup, const state_t *state);
} ai_driver_t;

extern const ai_driver_t road_ai_driver, stunt_ai_driver;

void ai_start(ai_t *ai, ai_kind_t kind, const setup_t *setup, int32_t car);

/* The input for the tick that follows `state`. Call it once for every tick. */
input_t ai_drive(ai_t *ai, const setup_t *setup, const state_t *state);

#endif
