/* Stands in for the rest of this folder in a build without SDL2. */
#include "cli/window/entries.h"

static void refuse(fault_t *fault)
{
    fault_set(
        fault, VERDICT_ERROR,
        "cannot open a window: this build has no SDL2; install libsdl2-dev, then build again");
}

void window_play(const arguments_t *arguments, deck_t *deck, const pack_t *pack, int32_t car,
                 fault_t *fault)
{
    (void)arguments;
    (void)deck;
    (void)pack;
    (void)car;
    refuse(fault);
}

void window_race(const arguments_t *arguments, run_t *run, fault_t *fault)
{
    (void)arguments;
    (void)run;
    refuse(fault);
}

void window_edit(const arguments_t *arguments, fault_t *fault)
{
    (void)arguments;
    refuse(fault);
}

void window_watch_devices(const arguments_t *arguments, fault_t *fault)
{
    (void)arguments;
    refuse(fault);
}
