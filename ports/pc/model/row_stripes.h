/* Builds a row out of strips of colour, each laid over the last, before any pixel is drawn. */
#ifndef PORTS_PC_MODEL_ROW_STRIPES_H
#define PORTS_PC_MODEL_ROW_STRIPES_H

#include "ports/pc/model/kernels.h"

void stripes_begin(pc_stripes_t *stripes, colour_t colour);

/* Colours what is between the first and the last of some borders, which are in order from the left.
 * The last one's colour is not used. It adds as many borders at most. */
void stripes_cover(pc_stripes_t *stripes, const pc_border_t added[], size_t count);

#endif
