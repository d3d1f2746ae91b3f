/* The editor's plan of a track, with its route, its cursor and the AI's line. */
#ifndef LIB_PLAN_PLAN_PICTURE_H
#define LIB_PLAN_PLAN_PICTURE_H

#include "lib/editor/editor.h"
#include "lib/plan/tile_painter.h"

/* The editor must have been refreshed. */
void plan_picture_draw(const plan_canvas_t *canvas, tile_painter_t *painter,
                       const editor_t *editor);

#endif
