/* Goes through two files' frames together, and notes in a comparison what differs. */
#ifndef LIB_COMPARE_FRAME_WALK_H
#define LIB_COMPARE_FRAME_WALK_H

#include "lib/compare/comparison.h"
#include "lib/compare/frame_reader.h"

/* The comparison's columns must have been matched. */
void comparison_walk_frames(comparison_t *comparison, frame_reader_t readers[2]);

/* Returns whether any of the list's columns differs for the first time. */
bool comparison_check_cells(comparison_t *comparison, column_pairs_t *list,
                            const int64_t *const rows[2], int64_t tick);

#endif
