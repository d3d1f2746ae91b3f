/* The two sources of an object's shape, each from its entry in a track file. */
#ifndef FORMATS_OBJECTS_OBJECT_SHAPES_H
#define FORMATS_OBJECTS_OBJECT_SHAPES_H

#include "formats/objects/shape.h"
#include "formats/yaml/reader.h"

bool shape_read_obj(shape_t *shape, value_t entry);
bool shape_read_words(shape_t *shape, value_t entry);

#endif
