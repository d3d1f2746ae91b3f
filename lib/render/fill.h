/* Panels, bars and pictures in a rectangle of a picture. */
#ifndef LIB_RENDER_FILL_H
#define LIB_RENDER_FILL_H

#include "engine/art/picture_buffer.h"
#include "engine/hud/draw.h"

/* In the HUD's pixels, from the top left. */
typedef struct {
    int32_t x, y, width, height;
} hud_rect_t;

static inline hud_rect_t hud_rect_inset(hud_rect_t rect, int32_t across, int32_t down)
{
    return (hud_rect_t){rect.x + across, rect.y + down, rect.width - 2 * across,
                        rect.height - 2 * down};
}

/* In a picture's pixels. It may reach outside the picture. */
typedef struct {
    int32_t left, top, right, bottom;
} pixel_box_t;

typedef enum {
    FILL_PLAIN,
    FILL_FRAMED,  /* with an edge, and two corners cut off */
    FILL_SLANTED, /* as the font is */
} fill_shape_t;

typedef struct {
    hud_ink_t ink;
    ratio_t opacity;
    fill_shape_t shape;
    colour_t edge;
} fill_style_t;

/* `scale` is how many of the picture's pixels make one of the HUD's. */
void fill_box(const picture_t *picture, pixel_box_t box, const fill_style_t *style, double scale);

/* Each pixel is the mean of those that it stands for. */
void fill_with_picture(const picture_t *picture, pixel_box_t box, const picture_t *source);

#endif
