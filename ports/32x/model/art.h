/* The 32X's baked art. A texel is a byte, of twice its ink, so that it is an offset in a table of
 * words. Ink 0 is transparent, and the rest index a table of base colours. */
#ifndef PORTS_32X_MODEL_ART_H
#define PORTS_32X_MODEL_ART_H

#include "engine/art/font.h"
#include "ports/common/model/atlas.h"

/* An object's inks, in the order of mars_base_colours. */
enum {
    INK_LIT = 1,
    INK_GLOWING = INK_LIT + 36,
    INK_LAMP = INK_GLOWING + 8,
    INK_THEMED = INK_LAMP + 1,
    INK_PAINTED = INK_THEMED + 10,
    INK_COUNT = INK_PAINTED + 5,
    THEMED_INKS = INK_PAINTED - INK_THEMED,
};

/* The backdrop's, in the order of mars_sky_base_colours. */
enum { SKY_INK_SHADE = 1, SKY_INK_WINDOW = SKY_INK_SHADE + 5, SKY_INK_CAP, SKY_INK_COUNT };

/* A glyph's. Its data is bytes that each hold two, the left one times GLYPH_INK_COUNT. Its rows
 * come twice: to start at an even pixel, and then at an odd one. */
enum { GLYPH_INK_OUTLINE = 1, GLYPH_INK_TOP, GLYPH_INK_BOTTOM, GLYPH_INK_COUNT };
enum { MOST_GLYPH_WORDS = 16 }; /* across */

extern const pigment_t mars_base_colours[INK_COUNT];
extern const pigment_t mars_sky_base_colours[SKY_INK_COUNT];

_Static_assert(2 * INK_COUNT <= INT8_MAX, "an SH-2 loads a byte as signed");

/* A bitmap's data is where its rows are in `texels`. Each row keeps two runs, so that the gap under
 * an arch costs nothing. A run says where it begins and ends, in pairs of texels; one that is not
 * there has equal ends. Its offset is from the bitmap's data to where the row's first texel would
 * be, with the high byte first. All three are signed, and have their biases taken off. A clear
 * texel lies on each side of a run's own. */
enum { RUN_FIRST, RUN_END, RUN_OFFSET, RUN_BYTES = 4, ROW_BYTES = 2 * RUN_BYTES };
enum { RUN_END_BIAS = 128, RUN_OFFSET_BIAS = 0x7000 };

/* Just before a bitmap's rows come the sides of the largest box in it that has nothing clear, also
 * in pairs of texels. */
enum { SOLID_LEFT, SOLID_TOP, SOLID_RIGHT, SOLID_END, SOLID_BYTES };

enum { MARS_FONTS = 5 };

/* Tables from an object's inks to the palette. There are two for each of these: the stage's own
 * foliage and stone, or a next stage's; lamps off or on; and a hue of paint, or the followed
 * car's. */
enum { NEXT_THEMES = 2, OWN_PAINT = PAINT_HUES };

/* Each table comes twice: with its colours in the high byte, for even pixels, and in the low. */
typedef struct {
    uint16_t sides[2][INK_COUNT];
} mars_ink_table_t;

typedef struct {
    mars_ink_table_t clear, hazy;
} mars_remap_t;

/* The backdrop's. Each skyline is followed by its hazy form. */
enum { SKY_TABLE_FAR = 0, SKY_TABLE_NEAR = 2, SKY_TABLE_CLOUD = 4, SKY_TABLE_SUN, SKY_TABLES };

typedef struct {
    atlas_t atlas;
    const uint8_t *texels;
    mars_remap_t remaps[1 + NEXT_THEMES][2][PAINT_HUES + 1];
    mars_ink_table_t sky_tables[SKY_TABLES];
    struct {
        int32_t height; /* and the advance, in pixels */
        const atlas_bitmap_t *glyphs;
    } fonts[MARS_FONTS];
} mars_art_t;

extern const mars_art_t mars_art;

static inline const uint8_t *mars_bitmap_rows(const placed_bitmap_t *placed)
{
    const atlas_t *own = placed_own_atlas(placed);
    const uint8_t *texels = own != NULL ? own->own_data : mars_art.texels;
    return &texels[placed->bitmap->data];
}

#endif
