/* Renders a mesh with the PC model, and quantises the result to a console's palette. */
#ifndef CLI_BUILD_SPRITES_MESH_RENDER_H
#define CLI_BUILD_SPRITES_MESH_RENDER_H

#include "cli/build/sprites/image.h"
#include "engine/art/material.h"

/* The camera looks straight at the anchor. The shears then show the art as from the side
 * or above. */
typedef struct {
    int32_t art;
    angle_t yaw, roll;
    ratio_t shear_x, shear_y;
    length_t distance, lead; /* to the anchor, and from there on to the art's origin */
    int32_t scale;           /* at the anchor, as in atlas_bitmap_t */
    bool has_shadow;
    int32_t hidden_lines; /* above the anchor, and never on the screen */
} mesh_view_t;

/* An ink whose brightness is 0 is not used. */
typedef struct {
    const pigment_t *bases;
    int32_t count;
    colour_t paint; /* for inks that have no paint among them; otherwise 0 */
    bool is_backdrop;
} ink_palette_t;

/* The image is trimmed, and may be empty. */
image_t mesh_render(const mesh_view_t *camera, const ink_palette_t *inks);

/* The ink that looks most like a colour by day. Tinted ones are left out. */
uint8_t ink_palette_nearest(const ink_palette_t *inks, colour_t colour);

#endif
