/* A tile model's shape, from a Wavefront OBJ file. */
#ifndef FORMATS_TILES_OBJ_FILE_H
#define FORMATS_TILES_OBJ_FILE_H

#include "formats/tiles/parsed_model.h"

/* `path` is from the track file's folder. Does nothing where it was left out. */
bool obj_read(parsed_model_t *model, value_t path, value_t materials);

#endif
