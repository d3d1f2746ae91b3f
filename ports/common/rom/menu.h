/* What a player chooses before a race. */
#ifndef PORTS_COMMON_ROM_MENU_H
#define PORTS_COMMON_ROM_MENU_H

#include "engine/state/timing.h"
#include "ports/common/rom/race_data.h"

typedef enum {
    CHOICE_MODE,
    CHOICE_STAGE,
    CHOICE_CAR,
    CHOICE_GEARS, /* 1 is manual */
    CHOICE_TUNE,
    CHOICE_COUNT
} rom_choice_t;

typedef struct {
    int32_t choices[CHOICE_COUNT];
    rom_choice_t cursor;
    millis_t best_time; /* with these choices, before the race that is shown; or 0 */
} rom_menu_t;

/* What `chicane race` would choose, and so what the title's demonstration has. */
rom_menu_t rom_menu_usual(void);

/* Acts on the buttons that have just gone down. Returns whether a choice changed. */
bool rom_menu_press(rom_menu_t *menu, uint32_t pressed, const track_t *track);

/* Changes an open setup into the one that is chosen, but for its seed. */
void rom_menu_apply(const rom_menu_t *menu, setup_t *setup);

static inline bool rom_is_record(const timing_t *timing, millis_t best_time)
{
    return timing->status == STATUS_FINISHED &&
           (best_time == 0 || timing_result(timing) < best_time);
}

#endif
