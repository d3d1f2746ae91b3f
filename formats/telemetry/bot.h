/* What a program that drives is told, and what it answers: see chicane-pipe(5). */
#ifndef FORMATS_TELEMETRY_BOT_H
#define FORMATS_TELEMETRY_BOT_H

#include "engine/race/state.h"
#include "formats/io/fault.h"

#include <stdio.h>

/* Writes one line, and sends it. Returns false if nobody is listening. */
bool bot_tell(FILE *file, const setup_t *setup, const state_t *state, int32_t car);

/* Reads one line that is not empty, and counts the lines. At the end it returns false, with no
 * fault. */
bool bot_listen(input_t *input, FILE *file, int64_t *line, fault_t *fault);

/* The part of that line from the last of the car's keys to the last of the traffic. */
void bot_tell_of_stunts(FILE *file, const setup_t *setup, const state_t *state, int32_t car);

#endif
