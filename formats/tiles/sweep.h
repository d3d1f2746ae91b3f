/* Sweeps a cross-section along a path, to make a road or a lane of a tile model. */
#ifndef FORMATS_TILES_SWEEP_H
#define FORMATS_TILES_SWEEP_H

#include "formats/tiles/model_library.h"

bool sweep_read(parsed_model_t *model, const model_library_t *library, value_t item, bool is_lane);

#endif
