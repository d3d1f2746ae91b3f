/* Ghosts: one car's samples in a journal of their own. See chicane-ghost(5). */
#ifndef FORMATS_TELEMETRY_GHOST_H
#define FORMATS_TELEMETRY_GHOST_H

#include "engine/race/state.h"
#include "formats/journal/writer.h"

/* Add a row of sample_take for each tick. */
journal_writer_t *ghost_begin(output_t *output, const setup_t *setup, int32_t car,
                              int64_t first_tick);

/* `timing` is the car's own, at the last tick. */
bool ghost_finish(journal_writer_t *writer, const timing_t *timing, fault_t *fault);

/* The car and the tick of the replay that a ghost's first row came from. */
bool ghost_origin(const journal_header_t *header, int32_t *car, int64_t *first_tick);

#endif
