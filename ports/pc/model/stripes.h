/* Builds a row out of strips of colour, each laid over the last, before any pixel is drawn. */
#ifndef PORTS_PC_MODEL_STRIPES_H
#define PORTS_PC_MODEL_STRIPES_H

#include "ports/pc/model/toolkit.h"

static inline border_t stripes_border(int32_t top_x, int32_t bottom_x)
{
    return (border_t){clamp32(top_x, -TRACE_REACH, TRACE_REACH),
                      clamp32(bottom_x, -TRACE_REACH, TRACE_REACH), COLOUR_BLACK};
}

void stripes_begin(stripes_t *stripes, colour_t colour);

/* Colours what is between two borders, given in either order. It adds two at most. */
void stripes_cover(stripes_t *stripes, border_t a, border_t b, colour_t colour);

#endif
