#ifndef LIB_RACE_STAGE_H
#define LIB_RACE_STAGE_H

#include "engine/track/track.h"
#include "formats/io/fault.h"

/* The index of a stage, by its name or its number from 1. */
bool stage_find(number_t *stage, const track_t *track, const char *text, fault_t *fault);

#endif
