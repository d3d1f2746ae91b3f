/* The bitmaps that the build renders from the meshes, and the choice of one for a sprite. */
#ifndef PORTS_COMMON_MODEL_ATLAS_H
#define PORTS_COMMON_MODEL_ATLAS_H

#include "engine/art/catalogue.h"
#include "ports/common/model/road_projector.h"

/* The foot is the point of a bitmap that goes on the sprite's anchor. */
typedef struct {
    int16_t width, height, foot_x, foot_y;
    int16_t scale;  /* the projector_scale at which a texel is a pixel */
    uint16_t extra; /* each machine has its own */
    uint32_t data;  /* likewise */
} atlas_bitmap_t;

/* A piece of art seen one way, at several sizes. */
typedef struct {
    int16_t yaw, elevation, roll; /* angle_t; the elevation is the camera's */
    int16_t lead_cm;              /* the anchor is this much nearer than the art's origin */
    uint16_t first_bitmap;        /* the largest; each next is half the size */
    uint8_t bitmap_count;
    bool mirrors; /* it serves for the opposite yaw and roll too */
    bool turns;   /* the machine rolls it, so it serves for any roll but a slight one */
} atlas_pose_t;

typedef struct {
    const atlas_bitmap_t *bitmaps;
    const atlas_pose_t *poses;
    uint16_t first_poses[ART_COUNT + 1];
    const void *own_data; /* if it is of a track's own objects: the texels or the masks */
} atlas_t;

/* A bitmap on the screen. */
typedef struct {
    const atlas_bitmap_t *bitmap;
    int32_t left, top, width, height;
    int32_t foot_line;
    int32_t end_line; /* a crest or the screen hides it from here down */
    bool is_mirrored, turns;
    bool has_smaller_bitmap; /* which is the next */
#ifndef WITHOUT_STUNTS
    const atlas_t *atlas;
#endif
} placed_bitmap_t;

/* The atlas that its bitmap is from, if that is of a track's own objects; or NULL. */
static inline const atlas_t *placed_own_atlas(const placed_bitmap_t *placed)
{
#ifndef WITHOUT_STUNTS
    if (placed->atlas != NULL && placed->atlas->own_data != NULL)
        return placed->atlas;
#endif
    (void)placed;
    return NULL;
}

/* A track's own objects have an atlas to themselves. */
static inline int32_t atlas_index(int32_t art)
{
    return art_is_own(art) ? art - FIRST_OWN_ART : art;
}

enum { ZOOM_QUARTERS = 4, ATLAS_MAX_ZOOM = 8 * ZOOM_QUARTERS };

/* Returns false if the sprite does not show. Its zoom is capped at `most_zoom` quarters, and it is
 * dropped once it should be far larger than that. */
bool atlas_place(placed_bitmap_t *placed, const atlas_t *atlas, const projector_t *projector,
                 const sprite_t *sprite, int32_t most_zoom);

/* A paint as one of 64, to look up the nearest colours that a palette has. */
enum { PAINT_HUES = 64 };

static inline uint32_t paint_hue(colour_t paint)
{
    return (paint >> 18 & 0x30) | (paint >> 12 & 0x0C) | (paint >> 6 & 0x03);
}

/* The paint in the middle of those that have a hue. */
static inline colour_t hue_paint(uint32_t hue)
{
    return 0x202020 | (hue & 0x30) << 18 | (hue & 0x0C) << 12 | (hue & 0x03) << 6;
}

#endif
