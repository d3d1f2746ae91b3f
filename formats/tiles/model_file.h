/* One entry of a list of tile models: see chicane-tiles(5). */
#ifndef FORMATS_TILES_MODEL_FILE_H
#define FORMATS_TILES_MODEL_FILE_H

#include "formats/tiles/model_library.h"

bool model_file_read(parsed_model_t *model, const model_library_t *library, value_t entry);

#endif
