/* A compiled stunt track: tiles on a grid, the models that they show, and the route through them.
 * Like the rest of a track it is 16-bit words, used in place; chicane-replay(5) specifies it.
 * X is east, Y up and Z south, from the grid's north-west corner. */
#ifndef ENGINE_TRACK_STUNT_WORLD_H
#define ENGINE_TRACK_STUNT_WORLD_H

#include "engine/math/vector.h"

/* A console's ROM is built without stunts, and then links none of their code. */
#ifdef WITHOUT_STUNTS
enum { HAS_STUNTS = false };
#else
enum { HAS_STUNTS = true };
#endif

#define WORDS_OF(type) (sizeof(type) / sizeof(uint16_t))

enum {
    CELL_METRES = 64,
    CELL_LENGTH = CELL_METRES * METRE,
    LEVEL_METRES = 28,
    MODEL_UNIT = METRE / 128, /* of the lengths in a model */
    HEIGHT_UNIT = METRE / 4,  /* of a tile's height */
    MAX_GRID_CELLS = 1500,
    MAX_MODEL_CELLS = 4,
    MAX_MODEL_METRES = 250,
    MAX_LEVELS = 100,
    MAX_CELL_TILES = 32,
    MAX_MODEL_FACES = 8192,
    MAX_LANE_POINTS = 512,
    MAX_MODEL_PROPS = 64,
    MAX_LAP_METRES = 120000,
    CLUSTER_FACES = 16,
    NO_PIECE = UINT16_MAX,
};

/* X(constant, name in a file). It decides a face's grip, and its colour unless it has its own. */
#define SURFACES(X)               \
    X(SURFACE_TARMAC, "tarmac")   \
    X(SURFACE_DIRT, "dirt")       \
    X(SURFACE_ICE, "ice")         \
    X(SURFACE_GRASS, "grass")     \
    X(SURFACE_WATER, "water")     \
    X(SURFACE_LINE, "line")       \
    X(SURFACE_KERB, "kerb")       \
    X(SURFACE_STONE, "stone")     \
    X(SURFACE_PAINTED, "painted") \
    X(SURFACE_UNSEEN, "unseen")

#define SURFACE_CONSTANT(constant, name) constant,
typedef enum { SURFACES(SURFACE_CONSTANT) SURFACE_COUNT } surface_kind_t;

static inline bool surface_is_land(surface_kind_t surface)
{
    return surface == SURFACE_GRASS || surface == SURFACE_WATER;
}

typedef struct {
    int16_t x, y, z;
} short_vector_t;

typedef struct {
    uint16_t high, low;
} long_word_t;

/* Flat and convex, and solid from both sides. A triangle repeats its last corner. */
typedef struct {
    uint16_t corners[4]; /* anticlockwise about the normal */
    short_vector_t normal;
    uint16_t surface;
    uint16_t colour[2]; /* of a painted one: red; then green << 8 | blue */
} tile_face_t;

/* A few faces, and the box around them. */
typedef struct {
    uint16_t first_face, face_count;
    short_vector_t low, high;
} cluster_t;

/* A piece of art. Cars hit only the unseen faces that go with it. */
typedef struct {
    uint16_t art, size_percent, turns;
    short_vector_t at;
} tile_prop_t;

typedef struct {
    uint16_t first, count;
} index_range_t;

enum { MESH_FINE, MESH_COARSE, MESH_COUNT };

/* Its origin is the middle of its floor. Cars touch the fine mesh. */
typedef struct {
    uint16_t width, depth; /* in cells */
    index_range_t clusters[MESH_COUNT];
    index_range_t props;
} tile_model_t;

typedef struct {
    uint16_t model;
    uint16_t x, z;          /* its north-west cell */
    uint16_t height, floor; /* its own, and that of the ground which its shadow falls on */
    uint16_t turns;         /* quarters, clockwise from above */
    uint16_t paving;        /* what its tarmac is made of */
    uint16_t first_piece;
} tile_t;

/* There is one for each cell of each tile, in order of Z and then X. */
typedef struct {
    uint16_t z, x, tile;
} cell_entry_t;

/* A point on the middle of a lane. */
typedef struct {
    short_vector_t at, up;
    uint16_t room; /* how far a driver may stray to either side */
} lane_point_t;

/* One lane of one tile, as the route takes it. The first has the grid, and ends at the line. */
typedef struct {
    uint16_t tile;
    index_range_t points;
    uint16_t is_reversed;
    uint16_t next[2]; /* the shorter way first; either may be NO_PIECE */
    uint16_t previous;
    uint16_t restart; /* the piece that a reset goes back to */
    uint16_t next_in_tile;
    uint16_t jumps;       /* a gap follows it, and counts as part of it */
    long_word_t from, to; /* lap distances; on a longer branch they are squeezed to fit */
} route_piece_t;

/* X(type, name), in stored order. */
#define WORLD_LISTS(X)          \
    X(tile_model_t, models)     \
    X(cluster_t, clusters)      \
    X(tile_face_t, faces)       \
    X(short_vector_t, vertices) \
    X(tile_prop_t, props)       \
    X(lane_point_t, points)     \
    X(tile_t, tiles)            \
    X(cell_entry_t, occupants)  \
    X(route_piece_t, pieces)

#define WORLD_COUNT(type, name) uint16_t name;
#define WORLD_POINTER(type, name) const type *name;

typedef struct {
    uint16_t width, depth; /* in cells; a fence runs round them */
    uint16_t goal;         /* the piece after the finish line, or NO_PIECE for a circuit */
    long_word_t lap_length;
    struct {
        WORLD_LISTS(WORLD_COUNT)
    } counts;
} world_header_t;

typedef struct {
    const world_header_t *header; /* NULL in a road track */
    WORLD_LISTS(WORLD_POINTER)
    uint32_t checksum; /* tells one world from another, for whoever keeps what follows from it */
} world_t;

/* Points `world` into `words` and checks all of it. Returns what is wrong, or NULL. */
const char *world_open(world_t *world, const uint16_t *words, size_t word_count);

static inline length_t long_word_length(long_word_t stored)
{
    return (length_t)((uint32_t)stored.high << 16 | stored.low);
}

static inline vector_t vector_of(short_vector_t stored)
{
    return (vector_t){stored.x, stored.y, stored.z};
}

static inline short_vector_t vector_shortened(vector_t a)
{
    return (short_vector_t){(int16_t)a.x, (int16_t)a.y, (int16_t)a.z};
}

static inline vector_t vector_turned(vector_t a, int32_t turns)
{
    const vector_t half = turns & 2 ? (vector_t){-a.x, a.y, -a.z} : a;
    return turns & 1 ? (vector_t){-half.z, half.y, half.x} : half;
}

static inline vector_t tile_origin(const tile_t *tile, const tile_model_t *model)
{
    return (vector_t){tile->x * CELL_LENGTH +
                          (tile->turns & 1 ? model->depth : model->width) * (CELL_LENGTH / 2),
                      tile->height * HEIGHT_UNIT,
                      tile->z * CELL_LENGTH +
                          (tile->turns & 1 ? model->width : model->depth) * (CELL_LENGTH / 2)};
}

/* A point of a tile's model, from the tile's origin. */
static inline vector_t tile_offset(const tile_t *tile, short_vector_t point)
{
    return vector_turned(vector_times(vector_of(point), MODEL_UNIT, 1), tile->turns);
}

/* In its model's own units. */
static inline vector_box_t tile_face_box(const world_t *world, const tile_face_t *face)
{
    vector_t low = vector_of(world->vertices[face->corners[0]]);
    vector_t high = low;
    for (size_t i = 1; i < 4; i++) {
        low = vector_least(low, vector_of(world->vertices[face->corners[i]]));
        high = vector_most(high, vector_of(world->vertices[face->corners[i]]));
    }
    return (vector_box_t){low, high};
}

static inline surface_kind_t tile_surface(const tile_t *tile, const tile_face_t *face)
{
    const bool is_paved = face->surface == SURFACE_TARMAC || face->surface == SURFACE_LINE;
    return (surface_kind_t)(is_paved && tile->paving != SURFACE_TARMAC ? tile->paving
                                                                       : face->surface);
}

/* The first entry of a cell, or of the next cell that has one. */
size_t world_find_cell(const cell_entry_t occupants[], size_t count, int32_t x, int32_t z);

/* Goes through the tiles that have a cell in a box, once each. */
typedef struct {
    const world_t *world;
    int32_t west, north, east, south;
    size_t next;
} tile_search_t;

tile_search_t world_search(const world_t *world, vector_t centre, length_t reach);

/* Returns NULL after the last. */
const tile_t *world_next_tile(tile_search_t *search);

#endif
