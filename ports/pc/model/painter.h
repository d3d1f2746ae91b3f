/* What the steps of pc_draw share. */
#ifndef PORTS_PC_MODEL_PAINTER_H
#define PORTS_PC_MODEL_PAINTER_H

#include "engine/scene/scene.h"
#include "ports/pc/model/order.h"
#include "ports/pc/model/toolkit.h"

typedef struct {
    const toolkit_t *tools;
    int32_t width, height; /* in pixels; the canvas may be a little larger */
    canvas_t canvas;
    const scene_t *scene;
    projection_t projection; /* its matrix is that of the sprite in hand */
    colour_t haze;
    position_t positions[MAX_MESH_VERTICES];
    face_order_t order;
} painter_t;

/* The corners, in either order, must make a convex shape. They may be anywhere. */
void paint_polygon(const painter_t *painter, const position_t corners[], int32_t count,
                   const ink_t *ink, int32_t clip_y);

void paint_hud(const painter_t *painter);
void paint_sprite(painter_t *painter, const sprite_t *sprite, int32_t clip_y);

#endif
