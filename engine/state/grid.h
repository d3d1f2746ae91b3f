/* Where each car starts, on either kind of track. */
#ifndef ENGINE_STATE_GRID_H
#define ENGINE_STATE_GRID_H

#include "engine/state/setup.h"

enum { GRID_STEPS_TO_EDGE = 12, GRID_STEPS_PER_LANE = 8 };

typedef struct {
    int16_t row;    /* ahead of car 0 */
    int16_t across; /* to the right, in steps */
} grid_slot_t;

/* With `players_start_level`, up to four stand side by side, and the rest in a row behind. */
grid_slot_t grid_slot(const event_t *event, int32_t car, bool players_start_level);

#endif
