/* Text, lines, panels and pictures over a picture, in the HUD's style: for menus, the seek bar and
 * maps. */
#ifndef LIB_RENDER_OVERLAY_H
#define LIB_RENDER_OVERLAY_H

#include "engine/drivers/controls.h"
#include "formats/io/fault.h"
#include "lib/render/fill.h"

enum { OVERLAY_HEIGHT = HUD_HEIGHT / HUD_PIXEL, OVERLAY_MOST_LAYERS = 4 };

typedef struct {
    int32_t x, y;
} overlay_point_t;

/* What the mouse finds in a rectangle. */
typedef struct {
    hud_rect_t rect;
    const void *owner; /* only compared */
    int32_t index;
    actions_t actions; /* that a click stands for */
} overlay_target_t;

typedef struct {
    overlay_target_t *items;
    size_t count, capacity;
} overlay_targets_t;

typedef struct {
    scene_t *scene; /* add to it with engine/hud/draw.h */
    /* For one frame: a picture too tall for the HUD has it all in the middle, and not parted at
     * HUD_LOWER_Y. */
    bool is_centred;
    struct overlay_fill *fills;
    size_t fill_count, fill_capacity;
    int32_t layer, layer_ends[OVERLAY_MOST_LAYERS]; /* in the scene's items */
    overlay_targets_t targets, shown_targets;
    int32_t shown_width, shown_height; /* of the last picture, in its pixels */
    bool was_centred;
    picture_t picture;
    void *workspace;
    int32_t drawn_rows;
} overlay_t;

overlay_t overlay_open(void);
void overlay_close(overlay_t *overlay);

/* As hud_text, but formatted, and with `x` at its left (-1), middle (0) or right (1). */
void overlay_text(overlay_t *overlay, int32_t anchor, int32_t align, int32_t x, int32_t y,
                  int32_t size, hud_ink_t ink, const char *format, ...) PRINTF_LIKE(8, 9);

/* In the HUD's pixels, going by the last picture: 398 at 16:9, and never less than 300. */
int32_t overlay_width(const overlay_t *overlay);

/* A layer's fills and pictures are drawn in order, and then its text and lines. */
void overlay_fill(overlay_t *overlay, hud_rect_t rect, fill_style_t style);
void overlay_panel(overlay_t *overlay, hud_rect_t rect);

/* Stretched over the rectangle. Its pixels must last until the overlay is drawn. */
void overlay_picture(overlay_t *overlay, hud_rect_t rect, const picture_t *picture);

/* The size, with no pixels, of a picture that would need no stretching. */
picture_t overlay_picture_size(const overlay_t *overlay, hud_rect_t rect);

/* Begins a layer that covers what has been added, which the mouse then no longer finds. */
void overlay_add_layer(overlay_t *overlay);

/* The same, but the mouse still finds all that is under it. */
void overlay_add_sheet(overlay_t *overlay);

/* Darkens the whole picture, and the layers so far. */
void overlay_dim(overlay_t *overlay);

/* Where they overlap, the last to be added wins. */
void overlay_add_target(overlay_t *overlay, overlay_target_t target);

/* These take a place as shares of the last picture. A point is in HUD_PIXEL units. */
overlay_point_t overlay_point_at(const overlay_t *overlay, ratio_t across, ratio_t down);
const overlay_target_t *overlay_target_at(const overlay_t *overlay, ratio_t across, ratio_t down);

/* Returns a picture with what has been added, which is then forgotten. It lasts until the next. */
const picture_t *overlay_draw(overlay_t *overlay, const picture_t *under);

/* The same, in place. */
void overlay_draw_onto(overlay_t *overlay, const picture_t *picture);

#endif
