/* The `objects` of a road track's file: see chicane-track(5). */
#ifndef FORMATS_OBJECTS_OBJECT_LIST_H
#define FORMATS_OBJECTS_OBJECT_LIST_H

#include "engine/track/own_objects.h"
#include "formats/io/bytes.h"
#include "formats/yaml/reader.h"

extern const char *const collider_names[COLLIDER_COUNT + 1];

/* Compiles them into `words`, which is empty, and which `objects` then points into. */
bool object_list_compile(own_objects_t *objects, bytes_t *words, value_t list);

#endif
