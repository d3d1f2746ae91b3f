/* One entry of a list of tile models: see chicane-tiles(5). */
#ifndef FORMATS_TILES_MODEL_FILE_H
#define FORMATS_TILES_MODEL_FILE_H

#include "formats/tiles/library.h"

bool model_read(design_t *design, const library_t *library, value_t entry);

#endif
