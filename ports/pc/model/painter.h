/* What the steps of pc_draw share. */
#ifndef PORTS_PC_MODEL_PAINTER_H
#define PORTS_PC_MODEL_PAINTER_H

#include "engine/art/face_order.h"
#include "ports/pc/model/kernels.h"

typedef struct {
    const pc_kernels_t *kernels;
    int32_t width, height; /* in pixels; the canvas may be a little larger */
    canvas_t canvas;
    depth_image_t depth; /* of a stunt track */
    const scene_t *scene;
    pc_projection_t projection; /* its matrix is that of the current sprite */
    colour_t haze;
    point2d_t positions[MAX_MESH_VERTICES];
    face_order_t order;
} pc_painter_t;

/* Clips a convex shape to a frame. Returns how many corners are left. */
int32_t pc_clip_polygon(point2d_t kept[MAX_EDGES], const point2d_t corners[], int32_t count,
                        const pc_box_t *frame);

/* The corners, in either order, must make a convex shape. They may be anywhere. */
void pc_paint_polygon(const pc_painter_t *painter, const point2d_t corners[], int32_t count,
                      const pc_ink_t *ink, int32_t clip_y);

void pc_paint_hud(const pc_painter_t *painter);

/* With no `turn`, the sprite goes by its own angles. With one, the depth buffer may hide it. */
void pc_paint_sprite(pc_painter_t *painter, const sprite_t *sprite, const basis_t *turn,
                     int32_t clip_y);

/* Masks out the samples in a box where the depth buffer has a greater inverse depth. */
void pc_mask_by_depth(const pc_painter_t *painter, const pc_box_t *box, int32_t limit);

#endif
