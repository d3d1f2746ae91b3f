/* The tables that fade an object with depth, and that repaint a vehicle. */
#include "cli/build/sprites/mcd.h"

#include <stdio.h>

/* The inks that other vehicles are painted in, from dark to light. */
static const uint8_t liveries[FADE_SETS - FADES_OF_OWN_PAINT][3] = {
    {CAR_PAINT, CAR_PAINT + 1, CAR_PAINT + 2}, {CAR_SILVER, CAR_WHITE, CAR_WHITE},
    {CAR_SLATE, CAR_SILVER, CAR_SILVER},       {CAR_NAVY, CAR_BLUE, CAR_BLUE},
    {CAR_SLATE, CAR_NAVY, CAR_NAVY},           {CAR_TAN, CAR_YELLOW, CAR_YELLOW},
    {CAR_SLATE, CAR_GREEN, CAR_GREEN},         {CAR_TAN, MCD_ANY_BRIGHT, MCD_ANY_BRIGHT},
};

/* Haze lightens the darkest inks first. */
static uint8_t paler(int32_t set, uint8_t ink)
{
    static const uint8_t props[PALETTE_INKS] = {[PROP_FOLIAGE] = PROP_FOLIAGE + 1,
                                                [PROP_STONE] = PROP_STONE + 1,
                                                [PROP_BROWN] = PROP_STONE,
                                                [MCD_ANY_DARK] = PROP_STONE};
    static const uint8_t cars[PALETTE_INKS] = {
        [CAR_PAINT] = CAR_PAINT + 1, [MCD_ANY_DARK] = CAR_SLATE};
    const uint8_t *table = set < FADES_OF_OWN_PAINT ? props : cars;
    return table[ink] != 0 ? table[ink] : ink;
}

static uint8_t faded(int32_t set, int32_t level, uint8_t ink, bool is_odd)
{
    const uint8_t haze = set == FADES_OF_SKY ? PROP_SKY_HAZE : PROP_GROUND_HAZE;
    if (ink == 0 || (is_odd && (level == FADE_MESH || level == FADE_FAINT)))
        return 0;
    if (level == FADE_FAINT || (is_odd && level == FADE_HAZY))
        return haze;
    if (set >= FADES_OF_OWN_PAINT && ink < CAR_WHITE)
        ink = liveries[set - FADES_OF_OWN_PAINT][ink - CAR_PAINT];
    else if (set > FADES_OF_OWN_PAINT && ink == CAR_LAMP)
        ink = MCD_ANY_BRIGHT; /* the lamp's own ink shows the followed car's brakes */
    return level >= FADE_PALE ? paler(set, ink) : ink;
}

static int32_t set_for(colour_t paint)
{
    enum { SETS = COUNT_OF(liveries) };
    pigment_t bases[SETS] = {{0}};
    for (size_t i = 1; i < SETS; i++)
        bases[i] = (pigment_t)PLAIN_PIGMENT(mcd_car_base_colours[liveries[i][1]].colour);
    return FADES_OF_OWN_PAINT + ink_palette_nearest(&(ink_palette_t){bases, .count = SETS}, paint);
}

void print_fades(void)
{
    static uint8_t tables[FADE_SETS * FADE_LEVELS * 2 * 256];
    for (int32_t i = 0; i < (int32_t)sizeof tables; i++) {
        const int32_t set = i / 512 / FADE_LEVELS;
        const int32_t level = i / 512 % FADE_LEVELS;
        const bool is_odd_row = i / 256 % 2;
        tables[i] = (uint8_t)(faded(set, level, (uint8_t)(i >> 4 & 15), is_odd_row) << 4 |
                              faded(set, level, (uint8_t)(i & 15), !is_odd_row));
    }
    fputs(".fades = ", stdout);
    print_bytes(tables, sizeof tables);
    fputs(".paint_fades = {", stdout);
    for (uint32_t hue = 0; hue < PAINT_HUES; hue++)
        printf("%d,", (int)set_for(hue_paint(hue)));
    puts("},");
}
