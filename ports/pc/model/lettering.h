#ifndef PORTS_PC_MODEL_LETTERING_H
#define PORTS_PC_MODEL_LETTERING_H

#include "ports/pc/model/painter.h"

/* For a text item that has a lettering. Its anchor, `foot`, and its size are in subpixels. */
void pc_paint_lettering(const pc_painter_t *painter, const hud_item_t *item, point2d_t foot,
                        int32_t size);

#endif
