/* The Mega-CD's baked art. Every ink (an index into a palette) has a fixed meaning, so that one set
 * of stamps serves all stages, and only the palettes change. */
#ifndef PORTS_MEGACD_MODEL_ART_H
#define PORTS_MEGACD_MODEL_ART_H

#include "engine/art/font.h"
#include "ports/common/model/atlas.h"
#include "ports/megacd/model/asic.h"
#include "ports/megacd/model/vdp.h"

enum { PALETTE_SKY, PALETTE_GROUND, PALETTE_SCENERY, PALETTE_VEHICLES, PALETTES };

/* Every palette ends with these two, so that any of them can colour the HUD. */
enum { MCD_ANY_DARK = 14, MCD_ANY_BRIGHT };

/* The first is never drawn by a tile, but can be the backdrop. */
enum {
    MCD_SKY_HORIZON,
    MCD_SKY_ZENITH = 4,
    MCD_SKY_FAR_SHADE,
    MCD_SKY_FAR,
    MCD_SKY_SNOW,
    MCD_SKY_NEAR_SHADE,
    MCD_SKY_NEAR,
    MCD_SKY_CLOUD_SHADE,
    MCD_SKY_CLOUD,
    MCD_SKY_SUN,
    MCD_SKY_WINDOW
};

/* "Other" is the branch of a fork that the camera is not on. */
enum {
    MCD_GROUND_LAND = 1,
    MCD_GROUND_DARK_LAND,
    MCD_GROUND_ROAD,
    MCD_GROUND_DARK_ROAD,
    MCD_GROUND_LINE,
    MCD_GROUND_KERB,
    MCD_GROUND_SHOULDER,
    MCD_GROUND_WATER,
    MCD_GROUND_SHALLOWS,
    MCD_GROUND_FAR_LAND,
    MCD_GROUND_FAR_ROAD,
    MCD_GROUND_OTHER_LAND,
    MCD_GROUND_OTHER_ROAD
};

/* A stunt track has other uses for some of those. */
enum {
    MCD_GROUND_STONE = MCD_GROUND_SHOULDER,
    MCD_GROUND_DARK_STONE = MCD_GROUND_SHALLOWS,
    MCD_GROUND_SKYLINE = MCD_GROUND_FAR_LAND,
    MCD_GROUND_ICE = MCD_GROUND_FAR_ROAD,
    MCD_GROUND_DIRT = MCD_GROUND_OTHER_LAND,
    MCD_GROUND_YELLOW = MCD_GROUND_OTHER_ROAD
};

enum {
    PROP_FOLIAGE = 1,
    PROP_STONE = 4,
    PROP_WHITE = 7,
    PROP_GREY,
    PROP_BROWN,
    PROP_RED,
    PROP_BLUE,
    PROP_GROUND_HAZE,
    PROP_SKY_HAZE
};

enum {
    CAR_PAINT = 1,
    CAR_WHITE = 4,
    CAR_SILVER,
    CAR_SLATE,
    CAR_NAVY,
    CAR_BLUE,
    CAR_YELLOW,
    CAR_GREEN,
    CAR_LAMP,
    CAR_HAZE,
    CAR_TAN
};

extern const pigment_t mcd_prop_base_colours[PALETTE_INKS];
extern const pigment_t mcd_car_base_colours[PALETTE_INKS];

/* Word RAM, in words. The stamps come first, since a stamp's number is its address. */
enum {
    IMAGE_TILES = 808,
    JOB_TRACES = 256,
    MOST_MAPS = 15,
    WORD_RAM_IMAGE = WORD_RAM_WORDS - IMAGE_TILES * TILE_WORDS,
    WORD_RAM_TRACES = WORD_RAM_IMAGE - 2 * JOB_TRACES * TRACE_WORDS,
    WORD_RAM_MAPS = WORD_RAM_TRACES / MAP_WORDS * MAP_WORDS - (MOST_MAPS + 1) * MAP_WORDS,
    /* The last map and the last stamps are a stunt track's floor. */
    FLOOR_MAP = MOST_MAPS,
    FLOOR_STAMPS = MAP_WORDS,
    MOST_STAMPS = WORD_RAM_MAPS / STAMP_WORDS - FLOOR_STAMPS,
    FLOOR_STAMP = MOST_STAMPS,
};

enum { MAP_LAND, MAP_ROADS, MAP_FIRST_SPRITES };

/* The ground's textures lie one under another, each STRIPE_PERIOD long. Each level of detail has
 * half as many texels across a metre as the one before. */
enum {
    TEXTURE_ROWS = 16,
    LAND_LEVELS = 4,
    LAND_TEXELS_PER_METRE = 8,
    ROAD_LEVELS = 6,
    ROAD_HALF_TEXELS = 96,
    ROAD_TEXTURE_OWN = 0,
    ROAD_TEXTURE_OTHER = ROAD_LEVELS,
    ROAD_TEXTURE_WATER = 2 * ROAD_LEVELS, /* from the shore out */
    ROAD_TEXTURE_OTHER_LAND,
    WATER_TEXELS_PER_METRE = 2,
};

/* A bitmap's data is its map and its corner there, a byte each. Its `extra` is its greatest zoom.
 * Each also has a mask for each band of its rows, with a bit for each part of its width that is
 * drawn. */
enum { BITMAP_BANDS = 8, BITMAP_PARTS = 16 };

/* A fade table turns two pixels into two others. Even and odd rows have one each, to dither. */
enum { FADE_NONE, FADE_MESH, FADE_PALE, FADE_HAZY, FADE_FAINT, FADE_LEVELS };
enum { FADES_OF_GROUND, FADES_OF_SKY, FADES_OF_OWN_PAINT, FADE_SETS = FADES_OF_OWN_PAINT + 8 };

/* Tile numbers in `names` are relative to its own first tile. */
typedef struct {
    int16_t columns, rows, tile_count;
    const uint16_t *names, *tiles;
} mcd_tilemap_t;

enum { TILEMAP_GAP = 0xFFFF }; /* the name of a cell with nothing in it */

enum { SKY_CLOUD, SKY_WISP, SKY_SUN, SKY_MOON, SKY_STARS, SKY_OBJECTS };
enum { SKY_OBJECT_TILES = 64, FAR_TILES = 108, NEAR_TILES = 48, CAR_TILES = 112 };
enum { UPPER_ROWS = 7, FAR_ROWS = 6, NEAR_ROWS = 3, SKYLINES = ART_ISLANDS + 1 - ART_MOUNTAINS };

/* The cockpit's rows on the screen: the bonnet is over the ground, and the dash replaces it. */
enum { BONNET_ROW = 18, DASH_ROW = 21, DASH_ROWS = CONSOLE_HEIGHT / TILE_SIDE - DASH_ROW };

/* The HUD's shapes follow the glyphs: small ones, and large. */
enum { SYMBOL_BAR = GLYPH_COUNT, SYMBOL_DIM_BAR, SYMBOL_RULE, SYMBOL_DIM_RULE, SMALL_HUD_TILES };
enum { SYMBOL_RED_LAMP = GLYPH_COUNT, SYMBOL_GREEN_LAMP, SYMBOL_DIM_LAMP, LARGE_HUD_TILES };

typedef struct {
    atlas_t atlas;
    const uint16_t (*masks)[BITMAP_BANDS];
    const uint8_t *fades;                    /* by set, level and row, 256 bytes each */
    uint8_t paint_fades[PAINT_HUES];         /* the set that gives a vehicle the nearest colour */
    const uint16_t *small_font, *large_font; /* a tile for each glyph; and four */
    mcd_tilemap_t far_skylines[SKYLINES], near_skylines[SKYLINES], sky_objects[SKY_OBJECTS],
        cockpit;
} mcd_art_t;

extern const mcd_art_t mcd_art;

/* These go to Word RAM. They are apart so that a ROM can then use the stamps' room again. */
extern const uint16_t mcd_stamps[], mcd_maps[];
extern const int32_t mcd_stamp_count, mcd_map_count;

/* Whether the art has the vehicles' palette. */
static inline bool mcd_is_vehicle(int32_t art)
{
    return art <= ART_STEERING_WHEEL || art == ART_NEEDLE;
}

#endif
