/* What the steps of pc_draw share. */
#ifndef PORTS_PC_MODEL_PAINTER_H
#define PORTS_PC_MODEL_PAINTER_H

#include "engine/art/face_order.h"
#include "engine/scene/mesh_transform.h"
#include "ports/pc/model/image_cache.h"
#include "ports/pc/model/kernels.h"

enum { MAX_IMAGE_SIDE = 1024, IMAGE_ITEMS = MAX_MESH_FACES };

typedef struct {
    const pc_kernels_t *kernels;
    int32_t width, height; /* in pixels; the list may be a little larger */
    pc_list_t *list;       /* what painting adds to */
    canvas_t *canvas;
    image_cache_t *cache;
    void *image_list_memory; /* for IMAGE_ITEMS and MAX_IMAGE_SIDE */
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

/* Paints the list, which has no masks, into as many texels as image_texel_count gives for it. */
pc_image_t pc_list_to_image(const pc_painter_t *painter, int32_t width, uint32_t texels[]);

/* Calls `paint` for what lies in a box, moved by the offset that it is given, and keeps the result.
 * Returns NULL if the box is too large or the cache is full. */
const cached_image_t *pc_bake_image(pc_painter_t *painter, const image_key_t *key,
                                    const pc_box_t *box,
                                    void (*paint)(pc_painter_t *, point2d_t offset, const void *),
                                    const void *subject);

/* With its origin at a corner of a pixel. */
void pc_paint_image(const pc_painter_t *painter, const cached_image_t *baked, point2d_t at,
                    ratio_t opacity);

void pc_paint_hud(pc_painter_t *painter);

/* A sprite on its way to the list. */
typedef struct {
    const sprite_t *sprite;
    const mesh_t *mesh;
    tints_t tints;
    mesh_transform_t transform;
    ratio_t opacity, haze;
    int32_t clip_y;
} pc_instance_t;

/* With no `turn`, a sprite goes by its own angles. Returns false if nothing of it can show. */
bool pc_place_sprite(pc_instance_t *instance, const pc_painter_t *painter, const sprite_t *sprite,
                     const basis_t *turn, int32_t clip_y);

/* With `is_masked`, the depth buffer may hide it. */
void pc_paint_mesh(pc_painter_t *painter, const pc_instance_t *instance, bool is_masked);

/* Paints the faces between the painter's positions, whose box this is. */
void pc_paint_faces(pc_painter_t *painter, const pc_instance_t *instance, const pc_box_t *box);

/* As a mesh, an impostor, or one fading into the other. With a `turn`, it is masked. */
void pc_paint_sprite(pc_painter_t *painter, const sprite_t *sprite, const basis_t *turn,
                     int32_t clip_y);

/* In a stunt scene it is cut off at the horizon, and facets hide it. */
void pc_paint_backdrop(pc_painter_t *painter, int32_t clip_y);

/* How near a facet must be to hide a sprite, whose nearest point is given. */
length_t pc_masking_depth(const pc_instance_t *instance, length_t nearest);

/* Hides what follows wherever in a box the depth buffer has something nearer than this. */
void pc_mask_by_depth(const pc_painter_t *painter, const pc_box_t *box, length_t z);

#endif
