/* What the steps of pc_draw share. */
#ifndef PORTS_PC_MODEL_PAINTER_H
#define PORTS_PC_MODEL_PAINTER_H

#include "engine/art/mesh.h"
#include "engine/math/fixed.h"
#include "engine/scene/scene.h"
#include "ports/pc/model/canvas.h"

enum { NEAR_PLANE = METRE / 4 };

typedef struct {
    length_t x, y, z;
    position_t position; /* only if it is beyond the near plane */
} vertex_t;

typedef struct {
    canvas_t canvas;
    const scene_t *scene;
    position_t centre;    /* where straight ahead is */
    int32_t focal_length; /* in subpixels */
    colour_t haze;
    int32_t skyline[MAX_SLICES]; /* the highest that the ground has come by each slice */
    vertex_t vertices[MAX_MESH_VERTICES];
} painter_t;

enum { SCALE_ONE = 1 << 20 };

/* Subpixels for each length unit at a distance, in 1/SCALE_ONE. */
static inline int64_t painter_scale(const painter_t *painter, length_t z)
{
    return (int64_t)painter->focal_length * SCALE_ONE / z;
}

static inline position_t painter_project(const painter_t *painter, length_t x, length_t y,
                                         length_t z)
{
    const int64_t scale = painter_scale(painter, z);
    return (position_t){canvas_limit(painter->centre.x + x * scale / SCALE_ONE),
                        canvas_limit(painter->centre.y - y * scale / SCALE_ONE)};
}

/* In the order that they run, which is from front to back. */
void paint_hud(const painter_t *painter);
void paint_find_skyline(painter_t *painter);
void paint_sprite(painter_t *painter, const sprite_t *sprite);
void paint_ground(const painter_t *painter);

#endif
