/* All that the tools ask of a window. A build without SDL2 has these from absent.c. */
#ifndef CLI_WINDOW_ENTRIES_H
#define CLI_WINDOW_ENTRIES_H

#include "cli/common/deck.h"
#include "cli/common/options.h"
#include "cli/racing/run.h"
#include "formats/ghost/pack.h"

void window_play(const arguments_t *arguments, deck_t *deck, const pack_t *pack, int32_t car,
                 fault_t *fault);

/* From the title screen, unless the options name a race. `run` starts as zeros. */
void window_race(const arguments_t *arguments, run_t *run, fault_t *fault);

/* For the arguments of `track edit`. */
void window_edit(const arguments_t *arguments, fault_t *fault);

/* Prints each device, and each control that moves, until a signal comes. */
void window_watch_devices(const arguments_t *arguments, fault_t *fault);

#endif
