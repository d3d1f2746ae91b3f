/* The HUD's tiles. */
#include "cli/build/sprites/mcd.h"

#include <stdio.h>
#include <string.h>

/* The outline is what shows white text against a cloud. A cell has no room for the top of it, nor
 * for the left of a wide letter's. */
static image_t small_glyph(int32_t glyph)
{
    const bool is_wide = strchr("GMW", FIRST_GLYPH + glyph) != NULL;
    const glyph_style_t style = {4 + is_wide,    6,           2, 1, MCD_ANY_BRIGHT,
                                 MCD_ANY_BRIGHT, MCD_ANY_DARK};
    image_t whole = glyph_render(&style, glyph);
    const image_t cell = image_new(TILE_SIDE, TILE_SIDE);
    image_paste(&cell, &whole, -is_wide, -1);
    image_free(&whole);
    return cell;
}

static image_t small_symbol(int32_t symbol)
{
    if (symbol < GLYPH_COUNT)
        return small_glyph(symbol);
    const image_t image = image_new(TILE_SIDE, TILE_SIDE);
    const uint8_t ink =
        symbol == SYMBOL_DIM_BAR || symbol == SYMBOL_DIM_RULE ? MCD_ANY_DARK : MCD_ANY_BRIGHT;
    for (int32_t i = 0; i < TILE_SIDE * TILE_SIDE; i++) {
        const int32_t y = i / TILE_SIDE;
        if (symbol >= SYMBOL_RULE ? y >= 3 && y < 6 : y >= 1 && y < 7 && i % 4 < 2)
            image.inks[i] = ink;
    }
    glyph_add_edge(&image, MCD_ANY_DARK, false);
    return image;
}

static image_t large_symbol(int32_t symbol)
{
    enum { SIDE = 2 * TILE_SIDE };
    static const glyph_style_t style = {10, 11, 3, 3, MCD_ANY_BRIGHT, MCD_ANY_BRIGHT, MCD_ANY_DARK};
    static const uint8_t lamps[] = {MCD_ANY_BRIGHT, CAR_GREEN, CAR_SLATE};
    if (symbol < GLYPH_COUNT)
        return glyph_render(&style, symbol);
    const image_t image = image_new(SIDE, SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t x = 2 * (i % SIDE) + 1 - SIDE;
        const int32_t y = 2 * (i / SIDE) + 1 - SIDE;
        image.inks[i] =
            x * x + y * y < (SIDE - 2) * (SIDE - 2) ? lamps[symbol - SYMBOL_RED_LAMP] : 0;
    }
    glyph_add_edge(&image, MCD_ANY_DARK, true);
    return image;
}

static void print_set(const char *field, int32_t count, uint32_t side,
                      image_t (*draw)(int32_t symbol))
{
    static uint16_t words[SMALL_HUD_TILES * 4 * TILE_WORDS];
    const size_t each = side * side / 4;
    for (int32_t symbol = 0; symbol < count; symbol++) {
        image_t image = draw(symbol);
        cut_cells(&words[(size_t)symbol * each], &image, 0, 0, side, 0);
        image_free(&image);
    }
    printf(".%s = ", field);
    print_words(words, (size_t)count * each);
}

void print_hud_tiles(void)
{
    print_set("small_font", SMALL_HUD_TILES, TILE_SIDE, small_symbol);
    print_set("large_font", LARGE_HUD_TILES, 2 * TILE_SIDE, large_symbol);
}
