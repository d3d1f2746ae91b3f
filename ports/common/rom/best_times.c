#include "ports/common/rom/best_times.h"

typedef struct {
    millis_t times[MODE_COUNT * ROM_MOST_STAGES * ROM_MOST_CARS];
    uint32_t checksum;
} best_times_t;

/* Each machine's linker script sets this much aside. */
_Static_assert(sizeof(best_times_t) <= 1024, "the best times have no room");
extern best_times_t rom_best_times;

static uint32_t checksum(void)
{
    uint32_t sum = 0x42455354;
    for (size_t i = 0; i < COUNT_OF(rom_best_times.times); i++)
        sum += (sum << 5) + (uint32_t)rom_best_times.times[i];
    return sum;
}

static millis_t *place_of(const rom_menu_t *menu)
{
    const int32_t *choices = menu->choices;
    const int32_t course = choices[CHOICE_MODE] * ROM_MOST_STAGES + choices[CHOICE_STAGE];
    return &rom_best_times.times[course * ROM_MOST_CARS + choices[CHOICE_CAR]];
}

void rom_best_times_start(void)
{
    if (rom_best_times.checksum == checksum())
        return;
    for (size_t i = 0; i < COUNT_OF(rom_best_times.times); i++)
        rom_best_times.times[i] = 0;
    rom_best_times.checksum = checksum();
}

millis_t rom_best_time(const rom_menu_t *menu)
{
    return *place_of(menu);
}

void rom_best_time_set(const rom_menu_t *menu, millis_t time)
{
    *place_of(menu) = time;
    rom_best_times.checksum = checksum();
}
