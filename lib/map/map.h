/* Draws a track from above, as a PNG. `flags` are for output_open. Faults go to the document. */
#ifndef LIB_MAP_MAP_H
#define LIB_MAP_MAP_H

#include "formats/yaml/reader.h"

/* `stage` is a stage's number or name, or NULL for all of them. */
void map_write_road(value_t root, const char *stage, const char *path, unsigned flags);

/* A track that cannot be raced is still drawn, and `route_fault` says why it cannot. */
void map_write_stunt(value_t root, const char *path, unsigned flags, fault_t *route_fault);

#endif
