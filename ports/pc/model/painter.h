/* What the steps of pc_draw share. */
#ifndef PORTS_PC_MODEL_PAINTER_H
#define PORTS_PC_MODEL_PAINTER_H

#include "engine/scene/scene.h"
#include "ports/pc/model/toolkit.h"

typedef struct {
    const toolkit_t *tools;
    picture_t size; /* the canvas may be a little wider */
    canvas_t canvas;
    const scene_t *scene;
    projection_t projection; /* its matrix is that of the sprite in hand */
    colour_t haze;
    int32_t skyline[MAX_SLICES]; /* the highest that the ground has come by each slice */
    position_t positions[MAX_MESH_VERTICES];
} painter_t;

/* The corners, in either order, must make a convex shape. */
static inline void paint_polygon(const painter_t *painter, const position_t corners[],
                                 int32_t count, const ink_t *ink)
{
    const box_t box = box_around(corners, (size_t)count);
    if (painter->tools->has_room(&painter->canvas, &box, ink->clip_y))
        painter->tools->fill_polygon(&painter->canvas, corners, count, &box, ink);
}

/* In the order that they run, which is from front to back. */
void paint_hud(const painter_t *painter);
void paint_find_skyline(painter_t *painter);
void paint_sprite(painter_t *painter, const sprite_t *sprite);
void paint_ground(const painter_t *painter);

#endif
