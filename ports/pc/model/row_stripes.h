/* Builds a row out of strips of colour, each laid over the last, before any pixel is drawn. */
#ifndef PORTS_PC_MODEL_ROW_STRIPES_H
#define PORTS_PC_MODEL_ROW_STRIPES_H

#include "ports/pc/model/kernels.h"

static inline pc_border_t stripes_border(int32_t top_x, int32_t bottom_x)
{
    return (pc_border_t){clamp32(top_x, -TRACE_REACH, TRACE_REACH),
                         clamp32(bottom_x, -TRACE_REACH, TRACE_REACH), COLOUR_BLACK};
}

void stripes_begin(pc_stripes_t *stripes, colour_t colour);

/* Colours what is between two borders, given in either order. It adds two at most. */
void stripes_cover(pc_stripes_t *stripes, pc_border_t a, pc_border_t b, colour_t colour);

#endif
