/* Turns keys, which are only up or down, into the analog input that a race records. */
#ifndef ENGINE_DRIVERS_KEYS_H
#define ENGINE_DRIVERS_KEYS_H

#include "engine/race/input.h"

typedef struct {
    bool left, right, throttle, brake;
    number_t buttons;
} keys_t;

/* The input that follows `last` after one tick with these keys held. */
input_t keys_input(const input_t *last, const keys_t *keys);

#endif
