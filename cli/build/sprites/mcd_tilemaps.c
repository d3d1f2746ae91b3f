/* Tilemaps for the scroll planes: the sky, the skylines and the cockpit. */
#include "cli/build/sprites/mcd.h"
#include "ports/32x/model/art.h"

#include <stdio.h>
#include <string.h>

enum { MOST_CELLS = 512 };

typedef struct {
    int32_t columns, rows, tile_count;
    uint16_t names[MOST_CELLS];
    uint16_t tiles[MOST_CELLS][TILE_WORDS];
} tiling_t;

static uint16_t name_for(tiling_t *tiling, const image_t *image, int32_t x, int32_t y)
{
    enum { HALF_TURN = 2 << STAMP_ROTATION_SHIFT };
    static const uint16_t orientations[] = {0, STAMP_FLIP, STAMP_FLIP | HALF_TURN, HALF_TURN};
    static const uint16_t blank[TILE_WORDS];
    uint16_t *words = tiling->tiles[tiling->tile_count];
    for (int32_t flips = NAME_FLIP_X | NAME_FLIP_Y; flips >= 0; flips -= NAME_FLIP_X) {
        cut_cells(words, image, x, y, TILE_SIDE, orientations[flips / NAME_FLIP_X]);
        for (int32_t i = 0; i < tiling->tile_count; i++) {
            if (memcmp(words, tiling->tiles[i], sizeof blank) == 0)
                return (uint16_t)(flips | i);
        }
    }
    return memcmp(words, blank, sizeof blank) == 0 ? TILEMAP_GAP : (uint16_t)tiling->tile_count++;
}

/* Frees the image. */
static void tile(tiling_t *tiling, image_t image)
{
    tiling->columns = (image.width + TILE_SIDE - 1) / TILE_SIDE;
    tiling->rows = (image.height + TILE_SIDE - 1) / TILE_SIDE;
    tiling->tile_count = 0;
    require_at_most("cells in a tilemap", (int64_t)tiling->columns * tiling->rows, MOST_CELLS - 1);
    for (int32_t i = 0; i < tiling->columns * tiling->rows; i++)
        tiling->names[i] = name_for(tiling, &image, i % tiling->columns * TILE_SIDE,
                                    i / tiling->columns * TILE_SIDE);
    image_free(&image);
}

static void print_tiling(const tiling_t *tiling)
{
    printf("{%d,%d,%d,", (int)tiling->columns, (int)tiling->rows, (int)tiling->tile_count);
    print_words(tiling->names, (size_t)tiling->columns * (size_t)tiling->rows);
    print_words((const uint16_t *)tiling->tiles, (size_t)tiling->tile_count * TILE_WORDS);
    puts("},");
}

/* It is drawn in the 32X's sky inks, which `inks` turns into this machine's. */
static image_t render_backdrop(int32_t art, int32_t size_percent, const uint8_t inks[SKY_INK_COUNT])
{
    mesh_view_t camera = mesh_view_of_backdrop(art);
    camera.scale = camera.scale * size_percent / 100;
    const image_t image = mesh_render(
        &camera, &(ink_palette_t){mars_sky_base_colours, SKY_INK_COUNT, .is_backdrop = true});
    for (int32_t i = 0; i < image.width * image.height; i++)
        image.inks[i] = inks[image.inks[i]];
    return image;
}

/* Pastes a piece along the bottom of a strip that wraps, and frees it. */
static void paste_on_strip(const image_t *strip, image_t piece, int32_t x)
{
    for (int32_t turn = -1; turn <= 1; turn++)
        image_paste(strip, &piece, x - piece.foot_x + turn * strip->width,
                    strip->height - piece.foot_y);
    image_free(&piece);
}

/* As large as its rows and tiles allow. */
static void print_skyline(int32_t art, bool is_near)
{
    const uint8_t shade = is_near ? MCD_SKY_NEAR_SHADE : MCD_SKY_FAR_SHADE;
    const uint8_t middle = is_near ? MCD_SKY_NEAR_SHADE : MCD_SKY_FAR;
    const uint8_t lit = is_near ? MCD_SKY_NEAR : MCD_SKY_FAR;
    const uint8_t inks[SKY_INK_COUNT] = {
        0, shade, middle, lit, MCD_SKY_SNOW, MCD_SKY_SNOW, MCD_SKY_WINDOW, MCD_SKY_SUN};
    static tiling_t tiling;
    const int32_t width = is_near ? MAP_SIDE / 2 : MAP_SIDE;
    int32_t size_percent = is_near ? 76 : 112;
    do {
        size_percent -= 4;
        image_t main_piece = render_backdrop(art, size_percent, inks);
        const image_t strip =
            image_new(width, (main_piece.foot_y + TILE_SIDE - 1) / TILE_SIDE * TILE_SIDE);
        if (!is_near)
            paste_on_strip(&strip,
                           render_backdrop(art == ART_VOLCANOES ? ART_MOUNTAINS : art,
                                           size_percent * 2 / 3, inks),
                           width / 2 + 8);
        paste_on_strip(&strip, main_piece, 0);
        tile(&tiling, strip);
    } while (tiling.rows > (is_near ? NEAR_ROWS : FAR_ROWS) ||
             tiling.tile_count > (is_near ? NEAR_TILES : FAR_TILES));
    print_tiling(&tiling);
}

/* A quarter of it, mirrored both ways, so that it takes a quarter of the tiles. */
static image_t sun(void)
{
    enum { HALF = 3 * TILE_SIDE };
    static const uint8_t inks[SKY_INK_COUNT] = {0,           MCD_SKY_SUN, MCD_SKY_SUN,
                                                MCD_SKY_SUN, MCD_SKY_SUN, MCD_SKY_SUN};
    image_t whole = render_backdrop(ART_SUN, 90, inks);
    const image_t image = image_new(2 * HALF, 2 * HALF);
    for (int32_t i = 0; i < 4 * HALF * HALF; i++) {
        const int32_t x = abs32(2 * (i % (2 * HALF)) + 1 - 2 * HALF) / 2;
        const int32_t y = abs32(2 * (i / (2 * HALF)) + 1 - 2 * HALF) / 2;
        image.inks[i] =
            x * x + y * y < HALF * HALF ? image_at(&whole, whole.foot_x + x, whole.foot_y + y) : 0;
    }
    image_free(&whole);
    return image;
}

static image_t moon(void)
{
    enum { RADIUS = 12 };
    static const uint8_t inks[SKY_INK_COUNT] = {0,           MCD_SKY_SNOW, MCD_SKY_SUN,
                                                MCD_SKY_SUN, MCD_SKY_SUN,  MCD_SKY_SUN};
    image_t image = render_backdrop(ART_MOON, 100, inks);
    image_reframe(&image, image.foot_x - RADIUS, image.foot_y - RADIUS, 2 * RADIUS, 2 * RADIUS);
    for (int32_t i = 0; i < 4 * RADIUS * RADIUS; i++) {
        const int32_t x = 2 * (i % (2 * RADIUS) - RADIUS) + 1;
        const int32_t y = 2 * (i / (2 * RADIUS) - RADIUS) + 1;
        if (x * x + y * y > (2 * RADIUS - 2) * (2 * RADIUS - 2))
            image.inks[i] = 0;
    }
    return image;
}

static image_t stars(void)
{
    const image_t image = image_new(3 * TILE_SIDE, TILE_SIDE);
    image_set(&image, 2, 1, MCD_SKY_SUN);
    image_set(&image, 19, 6, MCD_SKY_SNOW);
    return image;
}

static void print_sky_objects(void)
{
    static const uint8_t cloud_inks[SKY_INK_COUNT] = {
        0, MCD_SKY_CLOUD_SHADE, MCD_SKY_CLOUD, MCD_SKY_CLOUD, MCD_SKY_CLOUD, MCD_SKY_CLOUD};
    static tiling_t tiling;
    const image_t images[SKY_OBJECTS] = {render_backdrop(ART_CLOUD, 86, cloud_inks),
                                         render_backdrop(ART_CLOUD, 52, cloud_inks), sun(), moon(),
                                         stars()};
    int32_t tile_count = 0;
    puts(".sky_objects = {");
    for (size_t i = 0; i < SKY_OBJECTS; i++) {
        tile(&tiling, images[i]);
        print_tiling(&tiling);
        tile_count += tiling.tile_count;
    }
    puts("},");
    require_at_most("tiles of clouds, sun and stars", tile_count, SKY_OBJECT_TILES);
}

/* Its left half is mirrored, which halves its tiles. */
static void print_cockpit(void)
{
    enum { TOP = BONNET_ROW * TILE_SIDE };
    static tiling_t tiling;
    const mesh_view_t camera = mesh_view_of_cockpit();
    const ink_palette_t inks = mcd_inks_for(ART_COCKPIT);
    image_t image = mesh_render(&camera, &inks);
    image_reframe(&image, image.foot_x - CONSOLE_WIDTH / 2, image.foot_y - COCKPIT_FOOT_LINE + TOP,
                  CONSOLE_WIDTH, CONSOLE_HEIGHT - TOP);
    for (int32_t i = 0; i < image.width * image.height; i++) {
        const int32_t x = i % image.width;
        const int32_t y = i / image.width;
        if (x >= CONSOLE_WIDTH / 2)
            image.inks[i] = image_at(&image, CONSOLE_WIDTH - 1 - x, y);
        else if (image.inks[i] == 0 && TOP + y >= DASH_ROW * TILE_SIDE)
            image.inks[i] = MCD_ANY_DARK;
    }
    tile(&tiling, image);
    require_at_most("tiles of cockpit", tiling.tile_count, CAR_TILES);
    fputs(".cockpit = ", stdout);
    print_tiling(&tiling);
}

void print_tilemaps(void)
{
    for (int32_t is_near = 0; is_near < 2; is_near++) {
        printf(".%s_skylines = {\n", is_near ? "near" : "far");
        for (int32_t i = 0; i < SKYLINES; i++)
            print_skyline(ART_MOUNTAINS + i, is_near);
        puts("},");
    }
    print_sky_objects();
    print_cockpit();
}
