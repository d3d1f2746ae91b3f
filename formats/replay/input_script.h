/* Inputs files, which script a race: see chicane-inputs(5). */
#ifndef FORMATS_REPLAY_INPUT_SCRIPT_H
#define FORMATS_REPLAY_INPUT_SCRIPT_H

#include "engine/state/car_state.h"
#include "formats/io/fault.h"

#include <stdio.h>

typedef struct {
    ticks_t tick;
    int8_t steer;
    uint8_t throttle, brake, buttons;
} script_row_t;

/* One car's rows. */
typedef struct {
    script_row_t *rows;
    size_t count, capacity;
    size_t played;
} car_script_t;

typedef struct {
    car_script_t cars[MAX_CARS];
    ticks_t last_tick;
} script_t;

/* A row that names no car is for `own_car`. Free the script whether or not this succeeds. */
bool script_load(script_t *script, const char *path, int32_t car_count, int32_t own_car,
                 fault_t *fault);
void script_free(script_t *script);

/* A car's input at a tick. Ticks must not go back. */
input_t script_input(script_t *script, int32_t car, ticks_t tick);

void script_print_header(FILE *file, int32_t car_count);
void script_print_row(FILE *file, int32_t car_count, ticks_t tick, int32_t car,
                      const input_t *input);

#endif
