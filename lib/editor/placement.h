/* Putting tiles among others: what gives way, what becomes a junction, and what is refused. */
#ifndef LIB_EDITOR_PLACEMENT_H
#define LIB_EDITOR_PLACEMENT_H

#include "lib/editor/tile_edit.h"

/* Scenery always gives way to road. */
typedef enum { KEEPS_OTHERS, REPLACES_OTHERS } clash_rule_t;

/* Removes what gives way to a tile. `slot`, if it is NEW_TILE, becomes the first road removed. */
bool placement_clear_way(tile_edit_t *edit, const tile_t *tile, clash_rule_t rule, size_t *slot);

/* If a tile crosses, leaves or joins plain road, makes that road the junction of the two. */
bool placement_make_junction(tile_edit_t *edit, const tile_t *tile);

/* Removes a lane's tile; but of a junction, the other road stays. */
void placement_remove_lane(tile_edit_t *edit, lane_ref_t lane_ref);

/* Adds a tile that has its height. There is only one start and one finish, so those move. */
bool placement_put(tile_edit_t *edit, tile_t tile, clash_rule_t rule);

/* Puts a tile over a cell, turned and moved to meet the road there if it can. */
bool placement_aim(const tile_edit_t *edit, tile_t *tile, grid_cell_t cell, int32_t lift,
                   bool keeps_turns);

/* Fills a box with copies of a tile, where they can stand and touch no road. */
bool placement_fill(tile_edit_t *edit, tile_t tile, cell_box_t box, int32_t lift);

/* Removes the topmost layer of what a box holds, but never the start. */
bool placement_erase(tile_edit_t *edit, cell_box_t box);

bool placement_pave(tile_edit_t *edit, cell_box_t box, uint16_t paving);

/* Cuts a cell out of a piece of several, or gives it back. */
bool placement_toggle_omitted(tile_edit_t *edit, grid_cell_t cell);

#endif
