#ifndef PORTS_PROBE_TAPE_H
#define PORTS_PROBE_TAPE_H

#include "engine/race/tape_format.h"

/* Functions that return text return what is wrong, or NULL. */
const char *tape_read_header(uint32_t header[TAPE_HEADER_NUMBERS]);

/* `setup` is zeroed; `words` has room for the track and must outlive it. */
const char *tape_read_setup(setup_t *setup, const uint32_t header[TAPE_HEADER_NUMBERS],
                            uint16_t words[]);

/* Returns false at the end, with a problem unless the tape ends between two ticks. */
bool tape_read_inputs(input_t inputs[], int32_t car_count, const char **problem);

#endif
