/* A scene: everything in one picture, free of any resolution and of any notion of racing.
 * Positions are from the camera: X right, Y up, Z ahead. A point shows at (X / Z, Y / Z) focal
 * lengths from the middle of the horizon. */
#ifndef ENGINE_SCENE_SCENE_H
#define ENGINE_SCENE_SCENE_H

#include "engine/art/material.h"
#include "engine/scene/detail.h"
#include "engine/scene/stunt_scene.h"
#include "engine/track/track.h"

enum {
    HUD_TEXT_BYTES = 64,
    NO_SHORE = 4096 * METRE,
    STRIPE_PERIOD = 16 * METRE,
    KERB_WIDTH = CENTIMETRES(90),
    SHOULDER_WIDTH = CENTIMETRES(170),
    LINE_HALF_WIDTH = CENTIMETRES(11),
    EDGE_LINE_INSET = CENTIMETRES(35),
    FOAM_WIDTH = CENTIMETRES(110),
    SHALLOWS_WIDTH = 9 * METRE,
};

/* One road where it crosses a slice. */
typedef struct {
    length_t x, half_width;
    length_t shores[2]; /* from its left and right edges to the water, or NO_SHORE */
    theme_blend_t theme;
} road_span_t;

/* The ground across one distance. It is level from side to side. */
typedef struct {
    length_t y, z;
    length_t divide;      /* each road, and its ground, keeps to its own side of this */
    road_span_t roads[2]; /* left and right; alike except in a fork */
    ratio_t haze;
} slice_t;

/* A piece of art in the scene. It is scaled, rolled, pitched, yawed, sheared and then moved. */
typedef struct {
    int32_t art;
    length_t x, y, z;
    ratio_t scale[3];         /* a negative X mirrors it */
    angle_t yaw, pitch, roll; /* as in road/attitude.h */
    length_t pivot;           /* the height that it turns about */
    ratio_t shear_x, shear_y; /* for each unit of Z: makes it follow the road */
    colour_t paint;
    const theme_t *theme; /* of its foliage and stone; NULL in the backdrop */
    ratio_t opacity, haze, lamps;
    int16_t grain; /* translucent sprites of one dither pattern do not add up where they overlap */
    int16_t slice; /* the ground up to this slice can hide it; -1 if none can */
    length_t order;
    bool is_subject; /* the followed car */
    bool is_ghost;
} sprite_t;

/* The HUD is laid out for a picture HUD_HEIGHT high and at least HUD_MIN_WIDTH wide. */
enum { HUD_PIXEL = 8, HUD_HEIGHT = 224 * HUD_PIXEL, HUD_MIN_WIDTH = 300 * HUD_PIXEL };

/* In a taller picture, what is below this keeps to the bottom edge. A ranking ends above it. */
enum { HUD_LOWER_Y = 160 * HUD_PIXEL };

enum { HUD_OUTLINE_COLOUR = 0x10102C };

/* An anchor for a model with name tags: x and y are shares of a focal length, as a sprite shows. */
enum { HUD_IN_SCENE = 2 };

typedef enum { HUD_TEXT, HUD_LINE, HUD_BAR } hud_kind_t;

typedef struct {
    hud_kind_t kind;
    int32_t anchor;       /* x counts from the left edge (-1), the middle (0) or the right (1) */
    int32_t align;        /* of text: x is its left end (-1), its middle (0) or its right end (1) */
    int32_t x, y, x1, y1; /* y counts down, and is the foot of text; the second point ends a line */
    int32_t size;         /* the height of text or the width of a line */
    colour_t top, bottom;
    int16_t transparency; /* a ratio_t, of a label */
    int16_t lettering;    /* from 1, the scene's image of text that our font lacks; or 0 */
    char text[HUD_TEXT_BYTES];
} hud_item_t;

/* A console's ROM has only our own font. */
enum { HAS_LETTERING = HAS_STUNTS };

/* Text in another font, as how much of each of the picture's pixels its ink covers and how much its
 * outline does. */
typedef struct {
    int32_t width, height;
    int32_t baseline; /* the row below its foot */
    int32_t margin;   /* the columns at each side of the text itself */
    const uint8_t *ink, *outline;
} lettering_t;

typedef enum { LETTERING_CLEAR, LETTERING_OUTLINE, LETTERING_INK } lettering_part_t;

/* For a model that cannot blend. The pixel may be outside the image. */
static inline lettering_part_t lettering_part(const lettering_t *image, int32_t x, int32_t y)
{
    if (x < 0 || x >= image->width || y < 0 || y >= image->height)
        return LETTERING_CLEAR;
    if (image->ink[y * image->width + x] >= 140)
        return LETTERING_INK;
    return image->outline[y * image->width + x] >= 100 ? LETTERING_OUTLINE : LETTERING_CLEAR;
}

/* From an item's X to the image's first column. */
static inline int32_t lettering_left(const lettering_t *image, int32_t align)
{
    return -image->margin - (image->width - 2 * image->margin) * (align + 1) / 2;
}

/* What makes those, outside the engine. Its images last until it is next given a scene. */
typedef struct typesetter {
    void (*letter)(struct typesetter *typesetter, hud_item_t items[], int32_t count);
    const lettering_t *letterings;
} typesetter_t;

typedef struct {
    const detail_t *detail;
    ratio_t focal_length;  /* as a share of the picture's height */
    ratio_t horizon;       /* likewise, down from the top */
    ratio_t pitch;         /* the far distance shows this many focal lengths above the horizon */
    length_t stripe_phase; /* added to Z, it places the bands and dashes */
    angle_t heading;       /* scrolls the backdrop */
    ratio_t bend;          /* how hard the camera is turning right, for a model that banks */
    theme_blend_t sky;
    colour_t light;
    colour_t subject_paint; /* of the followed car, which a console gives colours of its own */
    ratio_t night;          /* how far windows are lit */
    ratio_t presence[2];    /* of each road: the one not taken fades into the other's ground */

    int32_t forked_slices; /* those that have two roads */
    int32_t sprite_capacity;
    int32_t sprites_left_out; /* since the list was full */

    /* Each list has the nearest first. */
    int32_t hud_count, sprite_count, slice_count, backdrop_count;
    hud_item_t *hud;
    uint16_t *sprite_order;
    sprite_t *sprites;
    slice_t *slices;
    sprite_t *backdrop;
    stunt_scene_t *stunt; /* NULL on a road, unless the camera is free */
    stunt_scene_t *stunt_storage;
    typesetter_t *typesetter; /* without one, a character that the font lacks is a crossed box */
    const track_t *track;     /* for the objects of its own */
} scene_t;

/* A multiple of the strictest alignment. */
size_t scene_bytes(const detail_t *detail);

/* Lays out an empty scene in that much memory, which is aligned as malloc aligns. */
scene_t *scene_place(void *memory, const detail_t *detail);

/* Plain indexing would cost a 68000 a 32-bit multiply. */
static inline const sprite_t *scene_sprite(const scene_t *scene, int32_t index)
{
    return (const sprite_t *)((const char *)scene->sprites + mul16(index, sizeof(sprite_t)));
}

/* Call it once the HUD is whole. */
static inline void scene_letter(scene_t *scene)
{
    if (scene->typesetter != NULL)
        scene->typesetter->letter(scene->typesetter, scene->hud, scene->hud_count);
}

/* The image to draw in place of a text item's strokes, or NULL. */
static inline const lettering_t *scene_lettering(const scene_t *scene, const hud_item_t *item)
{
    return HAS_LETTERING && item->lettering != 0
               ? &scene->typesetter->letterings[item->lettering - 1]
               : NULL;
}

/* NULL if it has no track, or one with no objects of its own. */
static inline const own_objects_t *scene_objects(const scene_t *scene)
{
    return HAS_OWN_OBJECTS && scene->track != NULL ? track_objects(scene->track) : NULL;
}

tints_t scene_tints(const scene_t *scene, const sprite_t *sprite);

/* `elevation` is in focal lengths above the far distance. */
colour_t scene_sky_colour(const theme_blend_t *sky, ratio_t elevation);

void scene_set_sky(scene_t *scene, theme_blend_t sky);
ratio_t scene_night(const theme_blend_t *sky);

#endif
