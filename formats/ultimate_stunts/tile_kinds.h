/* What each of Ultimate Stunts' tiles is, by its name. A track holds no geometry. */
#ifndef FORMATS_ULTIMATE_STUNTS_TILE_KINDS_H
#define FORMATS_ULTIMATE_STUNTS_TILE_KINDS_H

#include <stdbool.h>
#include <stdint.h>

/* Clockwise, as a tile's facing is. */
enum { SIDE_NORTH, SIDE_EAST, SIDE_SOUTH, SIDE_WEST, SIDE_COUNT };

enum { QUARTERS_PER_LEVEL = 4 };

typedef enum {
    LAND_NONE,
    LAND_FLAT,
    LAND_SLOPE,
    LAND_TIP,
    LAND_BARE_TIP, /* the next three are half a tile each, cut from corner to corner */
    LAND_FOOT,
    LAND_HALF_FLAT,
    LAND_TUNNEL_MOUTH,
    LAND_TRENCH,
    LAND_LEDGE,
    LAND_LEDGE_RIGHT,
    LAND_LEDGE_LEFT,
    LAND_LEDGE_FOOT,
    LAND_LEDGE_FOOT_RIGHT,
    LAND_LEDGE_FOOT_LEFT,
    LAND_WATER,
    LAND_WATER_SIDE,
    LAND_WATER_CORNER,
    LAND_WATER_BEND,
    LAND_KIND_COUNT,
} land_kind_t;

typedef enum {
    LANES_NONE,
    LANES_PART, /* of a road that another tile places */
    LANES_STRAIGHT,
    LANES_LEFT,
    LANES_RIGHT,
    LANES_SPLIT_LEFT,
    LANES_SPLIT_RIGHT,
    LANES_CROSSING,
    LANES_LONG, /* these have several cells */
    LANES_WIDE_LEFT,
    LANES_WIDE_RIGHT,
    LANES_CHICANE_LEFT,
    LANES_CHICANE_RIGHT,
    LANES_KIND_COUNT,
} lanes_kind_t;

typedef struct {
    const char *name;
    land_kind_t land;
    const char *scenery; /* a model, or NULL */
    const char *road;    /* the same */
    lanes_kind_t lanes;
    int32_t entry_side;            /* of the unturned tile, where our model begins */
    int32_t entry_quarters, climb; /* in quarters of a level, above the tile and then to its exit */
    const char *raised_road;       /* a model with its road a level up, for use above the plain */
} tile_kind_t;

typedef struct {
    char name[64]; /* without its folder and extension */
    const tile_kind_t *kind;
    const char *surface; /* NULL for tarmac */
    bool is_guessed, is_start, is_finish;
} ultimate_model_t;

/* From a line such as "tiles/corner-ice.conf:s 2". */
ultimate_model_t ultimate_model_from_line(const char *line);

#endif
