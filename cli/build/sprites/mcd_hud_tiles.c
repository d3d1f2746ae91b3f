/* The HUD's tiles. */
#include "cli/build/sprites/glyphs.h"
#include "cli/build/sprites/mcd.h"

#include <stdio.h>

static void fill(const image_t *image, const int32_t box[4], uint8_t ink)
{
    for (int32_t y = box[1]; y < box[3]; y++) {
        for (int32_t x = box[0]; x < box[2]; x++)
            image_set(image, x, y, ink);
    }
}

static image_t small_symbol(int32_t symbol)
{
    static const glyph_style_t style = {5,    6, 2, 1, MCD_ANY_BRIGHT, MCD_ANY_BRIGHT, MCD_ANY_DARK,
                                        false};
    if (symbol < GLYPH_COUNT)
        return glyph_render(&style, symbol);
    const image_t image = image_new(TILE_SIDE, TILE_SIDE);
    const uint8_t ink =
        symbol == SYMBOL_DIM_BAR || symbol == SYMBOL_DIM_RULE ? MCD_ANY_DARK : MCD_ANY_BRIGHT;
    if (symbol >= SYMBOL_RULE) {
        fill(&image, (int32_t[4]){0, 3, 8, 6}, ink);
    } else {
        fill(&image, (int32_t[4]){0, 1, 2, 7}, ink);
        fill(&image, (int32_t[4]){4, 1, 6, 7}, ink);
    }
    glyph_add_edge(&image, MCD_ANY_DARK, false);
    return image;
}

static image_t large_symbol(int32_t symbol)
{
    enum { SIDE = 2 * TILE_SIDE };
    static const glyph_style_t style = {10,           11,  3, 3, MCD_ANY_BRIGHT, MCD_ANY_BRIGHT,
                                        MCD_ANY_DARK, true};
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

static void print_set(const char *field, int32_t count, int32_t side,
                      image_t (*draw)(int32_t symbol))
{
    static uint16_t words[SMALL_HUD_TILES * 4 * TILE_WORDS];
    const size_t each = (size_t)(side * side / 4);
    for (int32_t symbol = 0; symbol < count; symbol++) {
        image_t image = draw(symbol);
        image_pack_cells(&words[(size_t)symbol * each], &image, 0, 0, side);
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
