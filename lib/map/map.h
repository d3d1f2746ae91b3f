/* Draws a track from above, as a PNG. `flags` are for output_open. Faults go to the document. */
#ifndef LIB_MAP_MAP_H
#define LIB_MAP_MAP_H

#include "engine/art/picture_buffer.h"
#include "engine/track/track.h"
#include "formats/yaml/reader.h"

/* `stage` is a stage's number or name, or NULL for all of them. */
void map_write_road(value_t root, const char *stage, const char *path, unsigned flags);

/* A track that cannot be raced is still drawn, and `route_fault` says why it cannot. */
void map_write_stunt(value_t root, const char *path, unsigned flags, fault_t *route_fault);

/* The same maps of a compiled track, as pictures whose pixels are to be freed. One of a single
 * stage numbers its corners. */
picture_t map_draw_road(const track_t *track, int32_t first_stage, int32_t stage_count);
picture_t map_draw_stunt(const track_t *track);

#endif
