/* The 32X's art. A cartridge has room for many angles, each at five sizes. */
#include "cli/build/sprites/print_c.h"
#include "ports/32x/model/painter.h"
#include "ports/32x/model/texel_store.h"

#include <stdio.h>

enum { SIZES = 5, MOST_TEXEL_BYTES = 3 << 20 };

#define VIEW(viewpoint, yaw, roll, percent)         \
    {                                               \
        SEEN_##viewpoint, yaw, roll, percent, SIZES \
    }
#define SEEN(viewpoint, yaw) VIEW(viewpoint, yaw, 0, 100)
#define SPUN(yaw) VIEW(CHASING, yaw, 0, 75)
#define ROLLED(roll) VIEW(CHASING, 20, roll, 75)

static const vehicle_view_t racers[] = {
    SEEN(CHASING, 0),  SEEN(CHASING, 3),  SEEN(CHASING, 7), SEEN(CHASING, 11), SEEN(CHASING, 17),
    SEEN(CHASING, 26), SPUN(45),          SPUN(67),         SPUN(90),          SPUN(112),
    SPUN(135),         SPUN(157),         SPUN(180),        ROLLED(30),        ROLLED(60),
    ROLLED(90),        ROLLED(120),       ROLLED(150),      ROLLED(179),       SEEN(RAISED, 0),
    SEEN(RAISED, 5),   SEEN(RAISED, 11),  SEEN(RAISED, 22), SEEN(RAISED, 45),  SEEN(RAISED, 90),
    SEEN(RAISED, 135), SEEN(RAISED, 180), SEEN(AHEAD, 0),   SEEN(AHEAD, 9),    SEEN(AHEAD, 18),
    SEEN(AHEAD, 30),   SEEN(AFAR, 0),     SEEN(AFAR, 8),    SEEN(AFAR, 18),    {0},
};

static const vehicle_view_t traffic[] = {
    SPUN(0),
    SPUN(20),
    SPUN(36),
    SEEN(RAISED, 0),
    SEEN(RAISED, 16),
    SEEN(AHEAD, 0),
    SEEN(AHEAD, 9),
    SEEN(AHEAD, 18),
    SEEN(AHEAD, 30),
    SEEN(AFAR, 0),
    SEEN(AFAR, 8),
    SEEN(AFAR, 18),
    {0},
};

static ink_palette_t inks_for(int32_t art)
{
    if (art >= ART_CLOUD && art <= ART_ISLANDS)
        return (ink_palette_t){mars_sky_base_colours, SKY_INK_COUNT, .is_backdrop = true};
    return (ink_palette_t){mars_base_colours, .count = INK_COUNT};
}

static atlas_bitmap_t store_image(texel_store_t *store, const image_t *image)
{
    uint32_t data = 0;
    require_at_most("32X bitmaps that do not fit", !texel_store_add(store, image, &data), 0);
    return bitmap_of(image, data);
}

static atlas_bitmap_t store_glyph(texel_store_t *store, const image_t *image)
{
    const size_t start = store->count;
    require_at_most("bytes of 32X art",
                    (int64_t)start + (int64_t)image->height * (image->width + 2), MOST_TEXEL_BYTES);
    require_at_most("words across a glyph", (image->width + 2) / 2, MOST_GLYPH_WORDS);
    for (int32_t shift = 0; shift < 2; shift++) {
        for (int32_t y = 0; y < image->height; y++) {
            for (int32_t x = -shift; x <= image->width - shift; x += 2)
                store->bytes[store->count++] =
                    (uint8_t)(image_at(image, x, y) * GLYPH_INK_COUNT + image_at(image, x + 1, y));
        }
    }
    return bitmap_of(image, (uint32_t)start);
}

static void print_fonts(texel_store_t *store)
{
    static const int32_t shapes[MARS_FONTS][3] = {
        {6, 1, 1}, {8, 2, 1}, {10, 2, 2}, {14, 3, 3}, {18, 4, 4}};
    puts(".fonts = {");
    for (size_t i = 0; i < MARS_FONTS; i++) {
        const int32_t height = shapes[i][0];
        const int32_t width = height * GLYPH_WIDTH / GLYPH_HEIGHT;
        const glyph_style_t style = {
            width,         height,           shapes[i][1],     shapes[i][2],
            GLYPH_INK_TOP, GLYPH_INK_BOTTOM, GLYPH_INK_OUTLINE};
        atlas_bitmap_t bitmaps[GLYPH_COUNT];
        for (int32_t glyph = 0; glyph < GLYPH_COUNT; glyph++) {
            image_t image = glyph_render(&style, glyph);
            image_trim(&image);
            bitmaps[glyph] = store_glyph(store, &image);
            image_free(&image);
        }
        printf("{%d,", (int)height);
        print_bitmaps(bitmaps, GLYPH_COUNT);
        puts("},");
    }
    puts("},");
}

static void fill_table(uint8_t *table, int32_t count, int32_t first_colour)
{
    for (int32_t i = 0; i < count; i++)
        table[i] = (uint8_t)(first_colour + i);
}

static void print_ink_table(const uint8_t colours[], size_t count)
{
    fputs("{{", stdout);
    for (int32_t shift = 8; shift >= 0; shift -= 8) {
        fputs("{", stdout);
        for (size_t ink = 0; ink < count; ink++)
            printf("%d,", colours[ink] << shift);
        fputs("},", stdout);
    }
    puts("}},");
}

static void print_remap(int32_t theme, bool has_lamps_on, uint32_t hue)
{
    uint8_t clear[INK_COUNT];
    uint8_t hazy[INK_COUNT];
    fill_table(clear, INK_COUNT, 0);
    fill_table(hazy, INK_COUNT, 0);
    fill_table(&hazy[INK_LIT], INK_GLOWING - INK_LIT, COLOUR_HAZY_LIT);
    fill_table(&hazy[INK_THEMED], THEMED_INKS, COLOUR_HAZY_THEMED);
    if (theme > 0) {
        fill_table(&clear[INK_THEMED], THEMED_INKS, COLOUR_NEXT_THEMES + (theme - 1) * THEMED_INKS);
        fill_table(&hazy[INK_THEMED], THEMED_INKS, COLOUR_NEXT_THEMES + (theme - 1) * THEMED_INKS);
    }
    if (has_lamps_on)
        clear[INK_LAMP] = hazy[INK_LAMP] = COLOUR_LAMP_ON;
    /* Any other paint has no colours of its own, and takes the nearest. */
    const ink_palette_t inks = {mars_base_colours, .count = INK_GLOWING};
    const tints_t tints = {hue_paint(hue), .light = COLOUR_WHITE};
    for (size_t ink = INK_PAINTED; ink < INK_COUNT && hue != OWN_PAINT; ink++) {
        const uint8_t nearest =
            ink_palette_nearest(&inks, pigment_colour(&mars_base_colours[ink], &tints));
        clear[ink] = clear[nearest];
        hazy[ink] = hazy[nearest];
    }
    puts("{");
    print_ink_table(clear, INK_COUNT);
    print_ink_table(hazy, INK_COUNT);
    puts("},");
}

static void print_remaps(void)
{
    for (int32_t i = 0; i < (1 + NEXT_THEMES) * 2; i++) {
        printf(".remaps[%d][%d] = {\n", (int)(i / 2), (int)(i % 2));
        for (uint32_t hue = 0; hue <= OWN_PAINT; hue++)
            print_remap(i / 2, i % 2 != 0, hue);
        puts("},");
    }
}

static void print_sky_tables(void)
{
    puts(".sky_tables = {");
    for (int32_t table = 0; table < SKY_TABLES; table++) {
        uint8_t colours[SKY_INK_COUNT] = {
            [SKY_INK_WINDOW] = COLOUR_FAR_WINDOW, [SKY_INK_CAP] = COLOUR_SUN + 1};
        /* Clouds and the sun have two shades. */
        const int32_t first = table == SKY_TABLE_CLOUD ? COLOUR_CLOUD : COLOUR_SUN;
        for (int32_t shade = 0; shade < SKY_SHADES; shade++)
            colours[SKY_INK_SHADE + shade] =
                (uint8_t)(table < SKY_TABLE_CLOUD ? COLOUR_SKYLINES + table * SKY_SHADES + shade
                                                  : first + min32(shade, 1));
        print_ink_table(colours, SKY_INK_COUNT);
    }
    puts("},");
}

void bake_32x(void)
{
    static const sprite_config_t config = {racers, traffic, MARS_PROP_LIMITS,
                                           .has_backgrounds = true, .inks_for = inks_for};
    static sprite_set_t set;
    static uint8_t texels[MOST_TEXEL_BYTES];
    texel_store_t store = {texels, 0, sizeof texels};
    static atlas_bitmap_t bitmaps[MOST_IMAGES];
    sprite_set_make(&set, &config);
    for (int32_t i = 0; i < set.image_count; i++)
        bitmaps[i] = store_image(&store, &set.images[i]);
    puts("#include \"ports/32x/model/art.h\"\nconst mars_art_t mars_art = {");
    print_atlas(&set, bitmaps);
    print_remaps();
    print_sky_tables();
    print_fonts(&store);
    printf("/* %zu bytes */ .texels = ", store.count);
    print_bytes(store.bytes, store.count);
    puts("};");
}
