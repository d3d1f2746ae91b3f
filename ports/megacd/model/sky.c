/* The sky's three layers, which are made of tiles and change only with the stage. */
#include "engine/math/random.h"
#include "ports/megacd/model/painter.h"

const theme_t *mcd_sky_theme(const theme_blend_t *sky, ratio_t *presence)
{
    /* Neither shows for a while, so that no picture has the one when the other's tiles arrive. */
    const ratio_t from_middle = abs32(2 * sky->share - ONE);
    *presence = sky->from == sky->to ? ONE : max32(0, from_middle + (from_middle >> 2) - ONE / 4);
    return sky->share < ONE / 2 ? sky->from : sky->to;
}

const mcd_tilemap_t *mcd_skyline(const theme_t *theme, bool is_near)
{
    static const mcd_tilemap_t none = {0};
    const uint32_t index = (uint32_t)(is_near ? theme->near_art : theme->far_art) - ART_MOUNTAINS;
    if (index >= SKYLINES)
        return &none;
    return is_near ? &mcd_art.near_skylines[index] : &mcd_art.far_skylines[index];
}

static bool is_clear(uint16_t names[][PLANE_CELLS], const mcd_tilemap_t *tilemap, int32_t column)
{
    for (int32_t row = 0; row < tilemap->rows; row++) {
        for (int32_t i = 0; i < tilemap->columns; i++) {
            if (names[row][(column + i) & (PLANE_CELLS - 1)] != 0)
                return false;
        }
    }
    return true;
}

static void paste(uint16_t names[][PLANE_CELLS], const mcd_tilemap_t *tilemap, int32_t column,
                  int32_t first_tile)
{
    const uint16_t *name = tilemap->names;
    for (int32_t row = 0; row < tilemap->rows; row++) {
        for (int32_t i = 0; i < tilemap->columns; i++, name++)
            names[row][(column + i) & (PLANE_CELLS - 1)] =
                *name != TILEMAP_GAP ? (uint16_t)(*name + first_tile) : 0;
    }
}

static void place_sky_object(mcd_painter_t *painter, int32_t which, int32_t column,
                             ratio_t altitude)
{
    const mcd_tilemap_t *sky_object = &mcd_art.sky_objects[which];
    uint16_t(*names)[PLANE_CELLS] = &painter->sky_names[fixed_mul(
        UPPER_ROWS + 1 - sky_object->rows, ONE - 1 - min32(altitude, ONE - 1))];
    int32_t first_tile = VRAM_SKY_OBJECTS;
    for (int32_t i = 0; i < which; i++)
        first_tile += mcd_art.sky_objects[i].tile_count;
    if (is_clear(names, sky_object, column))
        paste(names, sky_object, column, first_tile);
}

static void arrange_sky_objects(mcd_painter_t *painter, const theme_t *theme)
{
    enum { CLOUDS = 12, CLOUD_STRIDE = 27, STAR_FIELDS = 48, STAR_STRIDE = 23, SUN_COLUMN = 6 };
    if (theme->sun_art == ART_SUN || theme->sun_art == ART_MOON)
        place_sky_object(painter, theme->sun_art == ART_SUN ? SKY_SUN : SKY_MOON, SUN_COLUMN,
                         PERCENT(theme->sun_height_percent));
    for (int32_t i = 0; i * 100 < CLOUDS * theme->cloud_percent && i < CLOUDS; i++)
        place_sky_object(painter, i % 3 == 0 ? SKY_CLOUD : SKY_WISP,
                         SUN_COLUMN + (i + 1) * CLOUD_STRIDE,
                         i % 3 == 0 ? ONE / 3 + random_at(i, 1) / 2 : random_at(i, 2));
    for (int32_t i = 0; i * 100 < STAR_FIELDS * theme->stars_percent && i < STAR_FIELDS; i++)
        place_sky_object(painter, SKY_STARS, i * STAR_STRIDE, random_at(i, 3));
}

/* It stands on the last of its layer's rows. */
static void place_skyline(mcd_painter_t *painter, const mcd_tilemap_t *skyline, int32_t end_row,
                          int32_t first_tile)
{
    for (int32_t column = 0; column < PLANE_CELLS && skyline->columns != 0;
         column += skyline->columns)
        paste(&painter->sky_names[end_row - NAMES_UPPER - skyline->rows], skyline, column,
              first_tile);
    dma_queue_add(&painter->upload.hidden, first_tile * TILE_WORDS, skyline->tiles,
                  skyline->tile_count * TILE_WORDS);
}

void mcd_paint_sky(mcd_painter_t *painter)
{
    ratio_t presence = 0;
    const theme_t *theme = mcd_sky_theme(&painter->scene->sky, &presence);
    if (theme == painter->sky_theme)
        return;
    painter->sky_theme = theme;
    for (size_t row = 0; row < SKY_ROWS; row++) {
        for (size_t column = 0; column < PLANE_CELLS; column++)
            painter->sky_names[row][column] = 0;
    }
    arrange_sky_objects(painter, theme);
    place_skyline(painter, mcd_skyline(theme, false), NAMES_FAR + FAR_ROWS, VRAM_FAR);
    place_skyline(painter, mcd_skyline(theme, true), NAMES_NEAR + NEAR_ROWS, VRAM_NEAR);
    dma_queue_add(&painter->upload.hidden, mcd_names_at(NAMES_UPPER),
                  (const uint16_t *)painter->sky_names, SKY_ROWS * PLANE_CELLS);
}
