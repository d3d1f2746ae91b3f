/* The HUD's tiles. */
#include "cli/build/sprites/mcd.h"
#include "cli/build/sprites/type.h"

#include <stdio.h>

static void fill(const image_t *image, const int32_t box[4], uint8_t ink)
{
    for (int32_t y = box[1]; y < box[3]; y++) {
        for (int32_t x = box[0]; x < box[2]; x++)
            image_set(image, x, y, ink);
    }
}

static image_t small_mark(int32_t mark)
{
    static const face_t face = {5, 6, 2, 1, ANY_BRIGHT, ANY_BRIGHT, ANY_DARK, false};
    if (mark < GLYPH_COUNT)
        return type_glyph(&face, mark);
    const image_t image = image_new(TILE_SIDE, TILE_SIDE);
    const uint8_t ink = mark == MARK_DIM_BAR || mark == MARK_DIM_RULE ? ANY_DARK : ANY_BRIGHT;
    if (mark >= MARK_RULE) {
        fill(&image, (int32_t[4]){0, 3, 8, 6}, ink);
    } else {
        fill(&image, (int32_t[4]){0, 1, 2, 7}, ink);
        fill(&image, (int32_t[4]){4, 1, 6, 7}, ink);
    }
    type_add_edge(&image, ANY_DARK, false);
    return image;
}

static image_t large_mark(int32_t mark)
{
    enum { SIDE = 2 * TILE_SIDE };
    static const face_t face = {10, 11, 3, 3, ANY_BRIGHT, ANY_BRIGHT, ANY_DARK, true};
    static const uint8_t lamps[] = {ANY_BRIGHT, CAR_GREEN, CAR_SLATE};
    if (mark < GLYPH_COUNT)
        return type_glyph(&face, mark);
    const image_t image = image_new(SIDE, SIDE);
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        const int32_t x = 2 * (i % SIDE) + 1 - SIDE;
        const int32_t y = 2 * (i / SIDE) + 1 - SIDE;
        image.inks[i] = x * x + y * y < (SIDE - 2) * (SIDE - 2) ? lamps[mark - MARK_RED_LAMP] : 0;
    }
    type_add_edge(&image, ANY_DARK, true);
    return image;
}

static void print_set(const char *field, int32_t count, int32_t side, image_t (*draw)(int32_t mark))
{
    static uint16_t words[SMALL_MARKS * 4 * TILE_WORDS];
    const size_t each = (size_t)(side * side / 4);
    for (int32_t mark = 0; mark < count; mark++) {
        image_t image = draw(mark);
        image_pack_cells(&words[(size_t)mark * each], &image, 0, 0, side);
        image_free(&image);
    }
    printf(".%s = ", field);
    print_words(words, (size_t)count * each);
}

void print_marks(void)
{
    print_set("small_type", SMALL_MARKS, TILE_SIDE, small_mark);
    print_set("large_type", LARGE_MARKS, 2 * TILE_SIDE, large_mark);
}
