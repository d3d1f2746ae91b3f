/* Inputs as a tape holds them; and whole tapes and traces, for ports. */
#ifndef FORMATS_REPLAY_TAPE_H
#define FORMATS_REPLAY_TAPE_H

#include "engine/race/tape_format.h"
#include "formats/io/output.h"
#include "formats/replay/replay.h"

/* One tick's inputs, packed as on a tape. */
void tape_add_tick(bytes_t *tape, const input_t inputs[], int32_t cars);
void tape_take_tick(cursor_t *tape, input_t inputs[], int32_t cars);

/* Each writes a replay that is at tick 0 as far as `last_tick`, or as far as it is sound. */
void trace_write(output_t *output, replay_t *replay, int64_t last_tick, fault_t *fault);

/* Of `request`, it takes the numbers from TAPE_FRAME_INTERVAL on. */
void tape_write(output_t *output, replay_t *replay, int64_t last_tick,
                const uint32_t request[TAPE_HEADER_NUMBERS], fault_t *fault);

#endif
