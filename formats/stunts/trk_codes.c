#include "formats/stunts/trk_grids.h"

#include <string.h>

/* Codes that follow one another, a model facing one way for each. */
typedef struct {
    uint8_t first;
    const char *facings, *model, *surface;
} code_range_t;

static const code_range_t terrains[] = {{0x01, "N", "water", NULL},
                                        {0x02, "NWSE", "shore", NULL},
                                        {0x06, "N", "hill", NULL},
                                        {0x07, "NWSE", "slope", NULL},
                                        {0x0B, "NWSE", "hill-tip", NULL},
                                        {0x0F, "NWSE", "hill-hollow", NULL},
                                        {0}};

static const code_range_t elements[] = {{0x01, "N", "start", NULL},
                                        {0x02, "NS", "parked-car", NULL},
                                        {0x04, "NE", "straight", NULL},
                                        {0x06, "NEWS", "right", NULL},
                                        {0x0A, "NEWS", "wide-right", NULL},
                                        {0x0E, "NE", "straight", "dirt"},
                                        {0x10, "NEWS", "right", "dirt"},
                                        {0x14, "NEWS", "wide-right", "dirt"},
                                        {0x18, "NE", "straight", "ice"},
                                        {0x1A, "NEWS", "right", "ice"},
                                        {0x1E, "NEWS", "wide-right", "ice"},
                                        {0x22, "NE", "raised", NULL},
                                        {0x24, "EWNS", "ramp", NULL},
                                        {0x28, "NESW", "bank-left-up", NULL},
                                        {0x2C, "NESW", "bank-right-up", NULL},
                                        {0x30, "NSEW", "banked", NULL},
                                        {0x34, "NEWS", "banked-right", NULL},
                                        {0x38, "EWNS", "bridge-ramp", NULL},
                                        {0x3C, "N", "chicane-right", NULL},
                                        {0x3D, "EN", "chicane-left", NULL},
                                        {0x3F, "E", "chicane-right", NULL},
                                        {0x40, "NE", "loop", NULL},
                                        {0x42, "NE", "tunnel", NULL},
                                        {0x44, "NE", "pipe", NULL},
                                        {0x46, "NSWE", "pipe-mouth", NULL},
                                        {0x4A, "N", "crossroads", NULL},
                                        {0x4B, "NWSE", "split-left", NULL},
                                        {0x4F, "NWSE", "split-right", NULL},
                                        {0x53, "NE", "pipe-hump", NULL},
                                        {0x55, "NE", "corkscrew", NULL},
                                        {0x57, "NWSE", "wide-split-left", NULL},
                                        {0x5B, "NWSE", "wide-split-right", NULL},
                                        {0x5F, "EWNS", "solid-ramp", NULL},
                                        {0x63, "NE", "solid-raised", NULL},
                                        {0x65, "NE", "overpass", NULL},
                                        {0x67, "NE", "span", NULL},
                                        {0x69, "NEWS", "raised-right", NULL},
                                        {0x6D, "NE", "highway", NULL},
                                        {0x6F, "NESW", "highway-mouth", NULL},
                                        {0x73, "NE", "slalom", NULL},
                                        {0x75, "NWSE", "spiral-right", NULL},
                                        {0x79, "NWSE", "spiral-left", NULL},
                                        {0x7D, "N", "crossroads", "dirt"},
                                        {0x7E, "NWSE", "split-left", "dirt"},
                                        {0x82, "NWSE", "split-right", "dirt"},
                                        {0x86, "NSEW", "start", "dirt"},
                                        {0x8A, "N", "crossroads", "ice"},
                                        {0x8B, "NWSE", "split-left", "ice"},
                                        {0x8F, "NWSE", "split-right", "ice"},
                                        {0x93, "NSEW", "start", "ice"},
                                        {0x97, "N", "palms", NULL},
                                        {0x98, "N", "cacti", NULL},
                                        {0x99, "N", "pines", NULL},
                                        {0x9A, "N", "tennis-court", NULL},
                                        {0x9B, "SNEW", "filling-station", NULL},
                                        {0x9F, "SNEW", "barn", NULL},
                                        {0xA3, "SNEW", "office", NULL},
                                        {0xA7, "SNEW", "windmill", NULL},
                                        {0xAB, "WESN", "ship", NULL},
                                        {0xAF, "SNEW", "diner", NULL},
                                        {0xB3, "SEW", "start", NULL},
                                        {0}};

enum { FIRST_INVALID = 0xB6, STRAIGHT = 0x04 };

static trk_tile_t look_up(const code_range_t *ranges, uint8_t code)
{
    for (; ranges->model != NULL; ranges++) {
        if (code >= ranges->first && (size_t)(code - ranges->first) < strlen(ranges->facings))
            return (trk_tile_t){ranges->model, ranges->facings[code - ranges->first],
                                ranges->surface};
    }
    return (trk_tile_t){0};
}

trk_tile_t trk_terrain(uint8_t terrain)
{
    return look_up(terrains, terrain);
}

static bool ends_with(const char *model, const char *ending)
{
    return model != NULL && strlen(model) >= strlen(ending) &&
           strcmp(model + strlen(model) - strlen(ending), ending) == 0;
}

trk_footprint_t trk_footprint(uint8_t element)
{
    static const struct {
        uint8_t first, last;
        trk_footprint_t footprint;
    } large[] = {{0x0A, 0x0D, {2, 2}}, {0x14, 0x17, {2, 2}}, {0x1E, 0x21, {2, 2}},
                 {0x34, 0x37, {2, 2}}, {0x3C, 0x3F, {2, 2}}, {0x40, 0x40, {1, 2}},
                 {0x41, 0x41, {2, 1}}, {0x55, 0x55, {1, 2}}, {0x56, 0x56, {2, 1}},
                 {0x57, 0x5E, {2, 2}}, {0x69, 0x6C, {2, 2}}, {0x75, 0x7C, {2, 2}}};
    for (size_t i = 0; i < sizeof large / sizeof *large; i++) {
        if (element >= large[i].first && element <= large[i].last)
            return large[i].footprint;
    }
    return (trk_footprint_t){1, 1};
}

uint8_t trk_filler(int east, int south)
{
    return south == 0 ? 0xFF : (east == 0 ? 0xFE : 0xFD);
}

bool trk_is_slope(uint8_t terrain)
{
    return ends_with(trk_terrain(terrain).model, "slope");
}

bool trk_is_hollow(uint8_t terrain)
{
    return ends_with(trk_terrain(terrain).model, "hollow");
}

trk_tile_t trk_element(uint8_t element, uint8_t terrain)
{
    /* The game takes a code that means nothing for a straight. */
    const trk_tile_t tile = look_up(
        elements, element >= FIRST_INVALID && element < TRK_FIRST_FILLER ? STRAIGHT : element);
    const trk_tile_t ground = trk_terrain(terrain);
    const trk_footprint_t footprint = trk_footprint(element);
    if (!trk_is_slope(terrain) || tile.model == NULL || footprint.width * footprint.depth > 1)
        return tile;
    /* On a slope there is only a road up it, or a ramp that leaves the hilltop level. */
    const bool is_in_line =
        (strchr("NS", tile.facing) != NULL) == (strchr("NS", ground.facing) != NULL);
    if (is_in_line && ends_with(tile.model, "straight"))
        return (trk_tile_t){"slope-road", ground.facing, tile.surface};
    if (is_in_line && ends_with(tile.model, "ramp") && tile.facing != ground.facing)
        return (trk_tile_t){"bridgehead", tile.facing, NULL};
    return (trk_tile_t){0};
}

unsigned trk_high_corners(uint8_t terrain)
{
    static const uint8_t corners[TRK_LAST_TERRAIN + 1] = {
        [TRK_HILLTOP] = 15, 3, 5, 12, 10, 1, 4, 8, 2, 7, 13, 14, 11};
    return corners[terrain];
}
