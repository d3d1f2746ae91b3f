#include "ports/common/rom/menu.h"

#include "ports/common/rom/pad.h"

rom_menu_t rom_menu_usual(void)
{
    return (rom_menu_t){.choices = {[CHOICE_MODE] = MODE_ARCADE,
                                    [CHOICE_CAR] = rom_offers.usual_car,
                                    [CHOICE_TUNE] = TUNE_SEA_BREEZE}};
}

static int32_t way_of(uint32_t pressed, uint32_t back, uint32_t on)
{
    return ((pressed & on) != 0) - ((pressed & back) != 0);
}

static int32_t wrapped(int32_t value, int32_t count)
{
    if (value < 0)
        return count - 1;
    return value < count ? value : 0;
}

bool rom_menu_press(rom_menu_t *menu, uint32_t pressed, const track_t *track)
{
    const int32_t counts[CHOICE_COUNT] = {[CHOICE_MODE] = MODE_COUNT,
                                          [CHOICE_STAGE] = track->header->stage_count,
                                          [CHOICE_CAR] = rom_offers.car_count,
                                          [CHOICE_GEARS] = 2,
                                          [CHOICE_TUNE] = TUNE_NONE + 1};
    const int32_t way = way_of(pressed, PAD_LEFT, PAD_RIGHT);
    menu->cursor = (rom_choice_t)wrapped((int32_t)menu->cursor + way_of(pressed, PAD_UP, PAD_DOWN),
                                         CHOICE_COUNT);
    menu->choices[menu->cursor] = wrapped(menu->choices[menu->cursor] + way, counts[menu->cursor]);
    return way != 0;
}

void rom_menu_apply(const rom_menu_t *menu, setup_t *setup)
{
    const rom_car_t *car = &rom_offers.cars[menu->choices[CHOICE_CAR]];
    const number_t seed = setup->event.seed;
    entrant_t *player = &setup->entrants[0];
    setup->event = rom_offers.modes[menu->choices[CHOICE_MODE]].event;
    setup->event.stage = menu->choices[CHOICE_STAGE];
    setup->event.seed = seed;
    player->chassis = car->chassis;
    __builtin_memcpy(player->gears, car->gears, sizeof player->gears);
    player->trim = car->trim;
    player->trim.manual = menu->choices[CHOICE_GEARS];
}
