/* A lone race: one car of a race, as car 0 and by itself, with only what it takes to draw it and
 * to study its drive. Fields that change all the time are made coarser, so that they pack small. */
#ifndef FORMATS_GHOST_LONE_H
#define FORMATS_GHOST_LONE_H

#include "engine/race/state.h"
#include "formats/journal/table.h"

/* Distances are rounded down to 4 mm. */
enum { LONE_FIELDS = 33, LONE_LENGTH_BITS = 6 };

void lone_layout(layout_t *layout, const setup_t *setup);
void lone_add_columns(table_t *table, const setup_t *setup);

/* The setup has a track of its own, to be released with track_free. */
void lone_setup(setup_t *lone, const setup_t *setup, int32_t car);

/* `layout` is from lone_layout. */
void lone_pack(int64_t row[LONE_FIELDS], const layout_t *layout, const state_t *state, int32_t car);

/* Fails on a value that does not fit its field. Fields that are not kept are left as they are. */
bool lone_unpack(state_t *lone, const layout_t *layout, const int64_t row[LONE_FIELDS]);

#endif
