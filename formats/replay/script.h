/* Inputs files, which script a race: see chicane-inputs(5). */
#ifndef FORMATS_REPLAY_SCRIPT_H
#define FORMATS_REPLAY_SCRIPT_H

#include "engine/race/car.h"
#include "formats/io/fault.h"

#include <stdio.h>

typedef struct {
    ticks_t tick;
    int8_t steer;
    uint8_t throttle, brake, buttons;
} cue_t;

/* One car's rows. */
typedef struct {
    cue_t *cues;
    size_t count, capacity;
    size_t played;
} script_part_t;

typedef struct {
    script_part_t parts[MAX_CARS];
    ticks_t last_tick;
} script_t;

/* Free the script whether or not this succeeds. */
bool script_load(script_t *script, const char *path, int32_t car_count, fault_t *fault);
void script_free(script_t *script);

/* A car's input at a tick. Ticks must not go back. */
input_t script_input(script_t *script, int32_t car, ticks_t tick);

void script_print_header(FILE *file, int32_t car_count);
void script_print_row(FILE *file, int32_t car_count, ticks_t tick, int32_t car,
                      const input_t *input);

#endif
