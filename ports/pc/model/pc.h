/* The PC model: draws a scene at any resolution, with smooth edges. Freestanding integer C, so its
 * pixels are the same on every machine. */
#ifndef PORTS_PC_MODEL_PC_H
#define PORTS_PC_MODEL_PC_H

#include "engine/art/picture_buffer.h"
#include "engine/scene/scene.h"

enum { PC_MIN_SIDE = 16, PC_MAX_SIDE = 4096 };

typedef struct pc_kernels pc_kernels_t;

extern const pc_kernels_t scalar_kernels;
extern const detail_t pc_detail;

/* How much working memory a picture of this size needs. */
size_t pc_workspace_bytes(int32_t width, int32_t height);

/* Readies a workspace, which is aligned as malloc aligns and needs no clearing. It keeps images
 * from one picture to the next, which changes their cost but never their pixels. */
void pc_start(void *workspace);

/* Sets every pixel. A workspace serves one size of picture. */
void pc_draw(const picture_t *picture, const scene_t *scene, const pc_kernels_t *kernels,
             void *workspace);

/* Draws only a scene's HUD, over what the picture has. */
void pc_draw_hud(const picture_t *picture, const scene_t *scene, const pc_kernels_t *kernels,
                 void *workspace);

#endif
