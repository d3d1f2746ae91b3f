/* A ghost's row: one car of a race, as car 0 of a single-car race, with only the fields needed to
 * draw and analyse it. Fields that change every tick lose low bits, so that they compress well. */
#ifndef FORMATS_GHOST_GHOST_ROW_H
#define FORMATS_GHOST_GHOST_ROW_H

#include "engine/state/state.h"
#include "formats/journal/table.h"

/* Distances are rounded down to 4 mm. */
enum { GHOST_ROW_FIELDS = 33, GHOST_ROW_LENGTH_BITS = 6 };

void ghost_row_layout(layout_t *layout, const setup_t *setup);
void ghost_row_add_columns(table_t *table, const setup_t *setup);

/* The setup has a track of its own, to be released with track_free. */
void ghost_setup_from_race(setup_t *single_car, const setup_t *setup, int32_t car);

/* `layout` is from ghost_row_layout. */
void ghost_row_pack(int64_t row[GHOST_ROW_FIELDS], const layout_t *layout, const state_t *state,
                    int32_t car);

/* Fails on a value that does not fit its field. Fields that are not kept are left as they are. */
bool ghost_row_unpack(state_t *single_car, const layout_t *layout,
                      const int64_t row[GHOST_ROW_FIELDS]);

/* The same for a row that is known to fit. */
void ghost_row_restore(state_t *single_car, bool is_stunt, const int64_t row[GHOST_ROW_FIELDS]);

#endif
