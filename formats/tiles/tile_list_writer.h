/* Writes tiles as the list in a stunt track file: a road as the pieces that follow on, where it can
 * be, and land and scenery as rectangles. */
#ifndef FORMATS_TILES_TILE_LIST_WRITER_H
#define FORMATS_TILES_TILE_LIST_WRITER_H

#include "formats/tiles/tile_grid.h"
#include "formats/yaml/editable_tree.h"

/* Where the road ends that a list has so far. Zero it to begin. */
typedef struct {
    bool has_road;
    lane_end_t lane_end;
} tile_list_end_t;

void tile_list_append(json_t *list, tile_list_end_t *end, const model_library_t *library,
                      const tile_t tiles[], size_t count);

/* Moves the end past a tile whose entry is written already. */
void tile_list_pass(tile_list_end_t *end, const parsed_model_t *model, const tile_t *tile,
                    bool is_reversed);

/* Whether an entry that follows on would put a tile in its place. */
bool tile_list_leads_to(const tile_list_end_t *end, const parsed_model_t *model, const tile_t *tile,
                        bool is_reversed, bool has_gap);

#endif
