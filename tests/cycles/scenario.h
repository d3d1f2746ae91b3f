/* A race for the 68000 to run: prepare.c writes these as C, and cartridge.c plays them. */
#ifndef TESTS_CYCLES_SCENARIO_H
#define TESTS_CYCLES_SCENARIO_H

#include "engine/state/state.h"

extern const uint16_t scenario_track[];
extern const size_t scenario_track_words;
extern const int32_t scenario_setup[]; /* in the order of setup_layout */
extern const int16_t scenario_inputs[][4];
extern const ticks_t scenario_ticks;
extern const int32_t scenario_last_state[]; /* as the host computed it */

#endif
