/* Cuts whole cells out of a tile model. */
#ifndef FORMATS_TILES_MODEL_CLIPPING_H
#define FORMATS_TILES_MODEL_CLIPPING_H

#include "formats/tiles/parsed_model.h"

/* Makes `part` a copy of `whole` with no faces or props in the omitted cells. Its lanes keep their
 * full length, since the route leaves a tile by a lane's end wherever that is. */
void parsed_model_clip(parsed_model_t *part, const parsed_model_t *whole, cell_set_t omitted);

#endif
