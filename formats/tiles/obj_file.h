/* A tile model's shape, from a Wavefront OBJ file. */
#ifndef FORMATS_TILES_OBJ_FILE_H
#define FORMATS_TILES_OBJ_FILE_H

#include "formats/tiles/design.h"

/* `path` is from the track file's folder. Does nothing where it was left out. */
bool obj_read(design_t *design, value_t path, value_t materials);

/* `text` ends with a zero byte, and is cut up as it is read. */
bool obj_parse(design_t *design, char *text, const char *name, value_t materials, fault_t *fault);

#endif
