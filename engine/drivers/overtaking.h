/* Picks a way through the other vehicles. */
#ifndef ENGINE_DRIVERS_OVERTAKING_H
#define ENGINE_DRIVERS_OVERTAKING_H

#include "engine/road/course.h"
#include "engine/state/state.h"

/* Lines run from -LINE_LIMIT, at the left edge of the road, to LINE_LIMIT. */
enum { LINE_LIMIT = 3 };

typedef struct {
    int32_t line;
    bool must_brake; /* it cannot get round what is in front */
} line_choice_t;

length_t line_offset(const cross_section_t *road, int32_t fork_side, int32_t line);

/* Weighs the gaps ahead against keeping the `present` line and taking the `preferred` one. */
line_choice_t line_choose(const setup_t *setup, const state_t *state, int32_t car,
                          int32_t fork_side, int32_t present, int32_t preferred);

#endif
