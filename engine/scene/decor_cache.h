/* Decor is what a stunt track shows but does not store: scenery, fields and supports. It follows
 * from the track alone, a cell at a time, and a scene keeps the cells around its camera so as not
 * to lay them out for every frame. */
#ifndef ENGINE_SCENE_DECOR_CACHE_H
#define ENGINE_SCENE_DECOR_CACHE_H

#include "engine/art/colour.h"
#include "engine/scene/detail.h"
#include "engine/track/stunt_world.h"

enum { MAX_CELL_PROPS = 32, MAX_CELL_BEAMS = 48, MOST_DECOR_RANGE = 896 * METRE };

typedef struct {
    vector_t place;
    short_vector_t ground_normal;
    int16_t sine, cosine; /* of its bearing */
    uint16_t size_percent;
    uint16_t range_metres; /* on a PC */
    uint8_t art, paint;
    uint8_t serial; /* a machine that shows one in N shows the multiples of N */
    bool is_mirrored;
    bool is_solid; /* by its look; nothing here can be hit */
} decor_prop_t;

typedef enum { BEAM_LEG, BEAM_CAP, BEAM_BRACE } beam_kind_t;

typedef struct {
    vector_t ends[2];
    short_vector_t sides[2]; /* square to it and to each other */
    beam_kind_t kind;
} decor_beam_t;

typedef struct {
    vector_t centre; /* of a sphere around it all */
    length_t radius;
    uint8_t patch; /* which colour the ground has, from 1; or 0 for the plain's */
    uint8_t prop_count, beam_count;
    decor_prop_t props[MAX_CELL_PROPS];
    decor_beam_t beams[MAX_CELL_BEAMS];
} decor_cell_t;

typedef struct {
    int16_t x, z;
} decor_key_t;

/* A square of cells, which wraps round as the camera moves. */
typedef struct {
    uint64_t fingerprint; /* of the track and the theme; 0 while the keys are not set */
    decor_cell_t *cells;
    decor_key_t *keys;
} decor_cache_t;

static inline length_t decor_range(const detail_t *detail)
{
    return min32(detail->stunt_range / 4 * 3, MOST_DECOR_RANGE);
}

static inline int32_t decor_cache_side(const detail_t *detail)
{
    return 2 * (decor_range(detail) / CELL_LENGTH + 1) + 1;
}

static inline size_t decor_cache_bytes(const detail_t *detail)
{
    const size_t side = (size_t)decor_cache_side(detail);
    return side * side * (sizeof(decor_cell_t) + sizeof(decor_key_t));
}

static inline decor_cache_t decor_cache_place(void *memory, const detail_t *detail)
{
    const size_t side = (size_t)decor_cache_side(detail);
    decor_cell_t *cells = memory;
    return (decor_cache_t){0, cells, (decor_key_t *)(cells + side * side)};
}

#endif
