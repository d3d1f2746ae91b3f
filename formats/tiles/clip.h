/* Cuts whole cells out of a tile model. */
#ifndef FORMATS_TILES_CLIP_H
#define FORMATS_TILES_CLIP_H

#include "formats/tiles/design.h"

/* Makes `part` a copy of `whole` with no faces or props in the omitted cells. Its lanes keep their
 * full length, since the route leaves a tile by a lane's end wherever that is. */
void design_clip(design_t *part, const design_t *whole, cell_set_t omitted);

#endif
