/* What a scene has in place of slices on a stunt track, or on a road with a free camera: flat
 * polygons, seen by a camera that can turn any way. */
#ifndef ENGINE_SCENE_STUNT_SCENE_H
#define ENGINE_SCENE_STUNT_SCENE_H

#include "engine/art/theme.h"
#include "engine/math/rotation.h"
#include "engine/scene/decor_cache.h"
#include "engine/track/stunt_world.h"

/* Where two lie nearly in one plane, the later layer is on top. */
typedef enum { LAYER_LAND, LAYER_SHADOW, LAYER_BUILT, LAYER_COUNT } facet_layer_t;

/* Positions are from the camera, as in a scene. A triangle repeats its last corner. */
typedef struct {
    vector_t corners[4];
    vector_t normal; /* toward the camera */
    colour_t colour; /* in the light, but with no haze */
    ratio_t brightness;
    uint8_t surface, layer;
    bool is_level; /* more or less */
    bool is_on_plain;
} facet_t;

typedef struct {
    vector_t eye; /* in the world */
    basis_t camera;
    ratio_t half_width, half_height; /* the most that the picture shows, over the focal length */
    length_t range;
    ratio_t haziness; /* at half the range */
    colour_t plain_colour;
    int32_t facet_count, facets_left_out;
    facet_t *facets;
    /* Which way each sprite and each piece of the backdrop is turned, from the camera. */
    basis_t *turns, *backdrop_turns;
    int32_t cockpit_sprite_count; /* the first sprites, which are of the cockpit and have no turn */
    decor_cache_t decor;
} stunt_scene_t;

/* A PC's picture may have any shape, and less is built once that is known. */
static inline void stunt_scene_set_shape(stunt_scene_t *stunt, int32_t width, int32_t height)
{
    stunt->half_width = clamp32(scale_by(width, PERCENT(51), height), PERCENT(51), PERCENT(180));
    stunt->half_height = height <= width ? ONE : 2 * ONE;
}

/* Everything is lost in it by the end of the range. */
static inline ratio_t stunt_scene_haze(const stunt_scene_t *stunt, length_t z)
{
    const ratio_t share = min32(z / (stunt->range / ONE), ONE);
    const ratio_t near = fixed_mul(2 * stunt->haziness, fixed_mul(share, ONE - share / 2));
    const ratio_t square = fixed_mul(share, share);
    return min32(near + fixed_mul(fixed_mul(square, square), PERCENT(92) - near), ONE);
}

/* Before any light falls on it. */
colour_t surface_colour(const theme_t *theme, surface_kind_t surface, const tile_face_t *face);

#endif
