/* Paints the ground and the tiles of a stunt track's plan. Each kind of tile is drawn once at a
 * zoom, and then only copied. */
#ifndef LIB_PLAN_TILE_PAINTER_H
#define LIB_PLAN_TILE_PAINTER_H

#include "lib/editor/stunt_layout.h"
#include "lib/plan/model_picture.h"
#include "lib/plan/plan_canvas.h"

/* Zero it to begin. It knows models by name, so it must be cleared for another track. */
typedef struct {
    theme_t theme;
    int32_t cell_pixels;
    bytes_t stamps;
} tile_painter_t;

void tile_painter_clear(tile_painter_t *painter);

/* Call it before the next, for each picture. */
void tile_painter_paint_plain(tile_painter_t *painter, const plan_canvas_t *canvas,
                              const theme_t *theme, cell_box_t fence);

/* The lowest first, whatever their order. What is higher is paler. */
void tile_painter_paint(tile_painter_t *painter, const plan_canvas_t *canvas,
                        const model_library_t *library, const bytes_t *tiles);

void tile_painter_paint_grid(const plan_canvas_t *canvas);

#endif
