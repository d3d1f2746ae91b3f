/* Sorts a shape's faces into a mesh's BSP tree. Unlike the studio's, this runs each time that a
 * track is read, so it is quick, and takes whatever it is given. */
#ifndef FORMATS_OBJECTS_MESH_BUILDER_H
#define FORMATS_OBJECTS_MESH_BUILDER_H

#include "engine/track/own_objects.h"
#include "formats/objects/shape.h"

/* Appends a compiled object, with the counts and the step of its header filled in. Returns what is
 * wrong, or NULL. */
const char *mesh_builder_add_object(bytes_t *words, object_header_t header, const shape_t *shape);

#endif
