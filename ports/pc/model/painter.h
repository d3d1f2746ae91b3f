/* What the steps of pc_draw share. */
#ifndef PORTS_PC_MODEL_PAINTER_H
#define PORTS_PC_MODEL_PAINTER_H

#include "engine/art/order.h"
#include "engine/scene/scene.h"
#include "ports/pc/model/toolkit.h"

typedef struct {
    const toolkit_t *tools;
    int32_t width, height; /* in pixels; the canvas may be a little larger */
    canvas_t canvas;
    depth_image_t depth; /* of a stunt track */
    const scene_t *scene;
    projection_t projection; /* its matrix is that of the sprite in hand */
    colour_t haze;
    position_t positions[MAX_MESH_VERTICES];
    face_order_t order;
} painter_t;

/* What is inside a frame, of a convex shape. Returns how many corners that has. */
int32_t polygon_cut(position_t kept[MAX_EDGES], const position_t corners[], int32_t count,
                    const box_t *frame);

/* The corners, in either order, must make a convex shape. They may be anywhere. */
void paint_polygon(const painter_t *painter, const position_t corners[], int32_t count,
                   const ink_t *ink, int32_t clip_y);

void paint_hud(const painter_t *painter);
void paint_sprite(painter_t *painter, const sprite_t *sprite, int32_t clip_y);

/* The same, for one that is turned so, and that the depth buffer may hide. */
void paint_placed_sprite(painter_t *painter, const sprite_t *sprite, const basis_t *turn);

/* Takes the samples in a box where the depth buffer has a greater nearness. */
void paint_veil(const painter_t *painter, const box_t *box, int32_t limit);

#endif
