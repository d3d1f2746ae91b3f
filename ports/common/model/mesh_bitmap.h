/* Draws a mesh as a console's bitmap. The build has the PC model to do that with; this is for a
 * track's own objects, whose faces each have one colour, and needs little memory and no heap. */
#ifndef PORTS_COMMON_MODEL_MESH_BITMAP_H
#define PORTS_COMMON_MODEL_MESH_BITMAP_H

#include "engine/art/face_order.h"
#include "ports/common/model/geometry.h"
#include "ports/common/model/ink_image.h"
#include "ports/common/model/prop_views.h"

enum {
    MOST_BITMAP_SIDE = 336,
    MOST_BITMAP_TEXELS = 32768,
    TEXEL_SAMPLES = 3, /* along each side */
    MOST_BITMAP_INKS = 64,
};

typedef struct {
    /* The caller sets these. An ink whose brightness is 0 is not used. */
    const pigment_t *inks;
    int32_t ink_count;
    tints_t tints; /* under which faces and inks are compared */
    int32_t most_side;

    colour_t ink_colours[MOST_BITMAP_INKS];
    face_order_t order;
    point2d_t positions[MAX_MESH_VERTICES];
    uint8_t samples[MOST_BITMAP_TEXELS * TEXEL_SAMPLES * TEXEL_SAMPLES];
    uint8_t texels[MOST_BITMAP_TEXELS];
} mesh_bitmap_painter_t;

/* Returns false if it would be too large. The image may be empty, and lasts until the next. */
bool mesh_bitmap_paint(image_t *image, mesh_bitmap_painter_t *painter, const mesh_t *mesh,
                       const prop_view_t *view, int32_t scale);

#endif
