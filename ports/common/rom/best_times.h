/* The best time for each choice in the menu. They outlast a reset, in memory that is not cleared.
 */
#ifndef PORTS_COMMON_ROM_BEST_TIMES_H
#define PORTS_COMMON_ROM_BEST_TIMES_H

#include "ports/common/rom/menu.h"

/* Clears them if they are only what the memory held when the power came on. */
void rom_best_times_start(void);

/* As on the host, the gearbox does not set times apart. 0 is none. */
millis_t rom_best_time(const rom_menu_t *menu);
void rom_best_time_set(const rom_menu_t *menu, millis_t time);

#endif
