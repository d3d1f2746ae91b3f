/* The observations sent to a bot, and the inputs that it sends back: see chicane-pipe(5). */
#ifndef FORMATS_TELEMETRY_BOT_PROTOCOL_H
#define FORMATS_TELEMETRY_BOT_PROTOCOL_H

#include "engine/state/state.h"
#include "formats/io/fault.h"

#include <stdio.h>

/* Writes one line, and flushes it. Returns false if the write fails. */
bool bot_write_observation(FILE *file, const setup_t *setup, const state_t *state, int32_t car);

/* Reads one line that is not empty, and counts the lines. At the end it returns false, with no
 * fault. */
bool bot_read_input(input_t *input, FILE *file, int64_t *line, fault_t *fault);

#endif
