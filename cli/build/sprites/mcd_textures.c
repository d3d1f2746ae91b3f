/* The ground's textures. A row is a metre of road. The coarsest levels are in the far colours,
 * which fades the ground with depth at no cost. */
#include "cli/build/sprites/mcd.h"
#include "engine/math/random.h"

static uint8_t land_at(int32_t level, int32_t u, int32_t row)
{
    enum { PERIOD = 64, TUFT_TEXELS = 8 };
    if (level == LAND_LEVELS - 1)
        return MCD_GROUND_FAR_LAND;
    /* Tufts lie thicker in every other band, and each level has the same ones. */
    const ratio_t chance =
        random_at((u << level) % (PERIOD << level / 2) / TUFT_TEXELS * TEXTURE_ROWS + row, 7);
    if (chance < (row < TEXTURE_ROWS / 2 ? PERCENT(42) : PERCENT(6)) >> level / 2)
        return MCD_GROUND_DARK_LAND;
    return level == LAND_LEVELS - 2 ? MCD_GROUND_FAR_LAND : MCD_GROUND_LAND;
}

/* `out` is the texel's distance from the middle, at the finest level; it is `size` wide there. */
static uint8_t road_at(int32_t out, int32_t size, int32_t row)
{
    enum {
        KERB = 12,
        SHOULDER = 20,
        EDGE_LINE = ROAD_HALF_TEXELS - 5,
        LANE_LINE = ROAD_HALF_TEXELS / 3,
        MARKED_SIZE = 4
    };
    const int32_t middle = out + size / 2;
    if (middle >= ROAD_HALF_TEXELS + KERB + SHOULDER)
        return 0;
    if (middle >= ROAD_HALF_TEXELS + KERB)
        return MCD_GROUND_SHOULDER;
    if (middle >= ROAD_HALF_TEXELS)
        return size <= 2 * MARKED_SIZE && row / 4 % 2 != 0 ? MCD_GROUND_LINE : MCD_GROUND_KERB;
    if (size > MARKED_SIZE)
        return MCD_GROUND_FAR_ROAD;
    const int32_t half_line = max32(1, size / 2);
    if ((size < MARKED_SIZE && middle >= EDGE_LINE - half_line && middle < EDGE_LINE + half_line) ||
        (row < 6 && middle >= LANE_LINE - half_line && middle < LANE_LINE + half_line))
        return MCD_GROUND_LINE;
    /* Streaks where the tyres run. */
    const bool is_in_track =
        abs32(middle - 12) < 4 || abs32(middle - 52) < 4 || abs32(middle - 76) < 4;
    return size <= 2 && is_in_track &&
                   random_at(middle / 2 * TEXTURE_ROWS + row / 2, 9) < PERCENT(12)
               ? MCD_GROUND_DARK_ROAD
               : MCD_GROUND_ROAD;
}

static uint8_t other_road_ink(uint8_t ink)
{
    if (ink == MCD_GROUND_SHOULDER)
        return MCD_GROUND_OTHER_LAND;
    return ink == MCD_GROUND_ROAD || ink == MCD_GROUND_DARK_ROAD || ink == MCD_GROUND_FAR_ROAD
               ? MCD_GROUND_OTHER_ROAD
               : ink;
}

static uint8_t water_at(int32_t u, int32_t row)
{
    enum { PERIOD = 32 };
    const int32_t foam = FOAM_WIDTH * WATER_TEXELS_PER_METRE / METRE + (row % 8 < 3);
    if (u < foam)
        return MCD_GROUND_LINE;
    const bool is_ripple = random_at(u % PERIOD / 4 * TEXTURE_ROWS + row, 3) < PERCENT(10);
    return u < SHALLOWS_WIDTH * WATER_TEXELS_PER_METRE / METRE - row % 4 || is_ripple
               ? MCD_GROUND_SHALLOWS
               : MCD_GROUND_WATER;
}

void draw_textures(const image_t maps[])
{
    const image_t *roads = &maps[MAP_ROADS];
    for (int32_t i = 0; i < MAP_SIDE * TEXTURE_ROWS; i++) {
        const int32_t u = i % MAP_SIDE;
        const int32_t row = i / MAP_SIDE;
        const int32_t out = u < MAP_SIDE / 2 ? MAP_SIDE / 2 - 1 - u : u - MAP_SIDE / 2;
        for (int32_t level = 0; level < LAND_LEVELS; level++)
            image_set(&maps[MAP_LAND], u, level * TEXTURE_ROWS + row, land_at(level, u, row));
        for (int32_t level = 0; level < ROAD_LEVELS; level++) {
            const uint8_t ink = road_at(out << level, 1 << level, row);
            image_set(roads, u, (ROAD_TEXTURE_OWN + level) * TEXTURE_ROWS + row, ink);
            image_set(roads, u, (ROAD_TEXTURE_OTHER + level) * TEXTURE_ROWS + row,
                      other_road_ink(ink));
        }
        image_set(roads, u, ROAD_TEXTURE_WATER * TEXTURE_ROWS + row, water_at(u, row));
        image_set(roads, u, ROAD_TEXTURE_OTHER_LAND * TEXTURE_ROWS + row, MCD_GROUND_OTHER_LAND);
    }
}
