#ifndef CLI_COMMON_STAGE_OPTION_H
#define CLI_COMMON_STAGE_OPTION_H

#include "engine/road/track.h"
#include "formats/io/fault.h"

/* The index of the stage that --stage gives, by its name or its number from 1. */
bool stage_find(number_t *stage, const track_t *track, const char *text, fault_t *fault);

#endif
