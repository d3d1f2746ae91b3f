/* One entry of a list of tile models: see chicane-tiles(5). */
#ifndef FORMATS_TILES_MODEL_FILE_H
#define FORMATS_TILES_MODEL_FILE_H

#include "formats/tiles/model_library.h"

bool model_file_read(parsed_model_t *model, const model_library_t *library, value_t entry);

/* The parts of an entry that have files of their own. `path` is from the track file's folder, and
 * may have been left out. */
bool sweep_read(parsed_model_t *model, const model_library_t *library, value_t item, bool is_lane);
bool obj_read(parsed_model_t *model, value_t path, value_t materials);

#endif
