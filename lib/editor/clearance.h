/* What kind of thing a tile is, and whether two are in each other's way. */
#ifndef LIB_EDITOR_CLEARANCE_H
#define LIB_EDITOR_CLEARANCE_H

#include "lib/editor/tile_edit.h"

/* From the bottom of a cell up. */
typedef enum { LAYER_GROUND, LAYER_WATER, LAYER_SCENERY, LAYER_ROAD } tile_layer_t;

tile_layer_t clearance_layer(const parsed_model_t *model);

/* Above the model's floor. */
length_t clearance_lowest_face(const parsed_model_t *model);

/* Whether all of its road is a level or more above its floor. */
bool clearance_is_elevated(const parsed_model_t *model);

/* Whether they would touch. What stands on ground is not in its way. */
bool clearance_clash(const tile_edit_t *edit, const tile_t *a, const tile_t *b);

/* Whether a car can fly through a point's cell at that height. */
bool clearance_allows_jump(const tile_edit_t *edit, vector_t at);

#endif
