/* Whether two cells differ, and by how much. Their columns may be of any two types. */
#ifndef LIB_COMPARE_CELL_DIFFERENCE_H
#define LIB_COMPARE_CELL_DIFFERENCE_H

#include "formats/journal/cell.h"

#define NO_ULPS UINT64_MAX

/* Whether cells of the two columns are equal just if their numbers are. */
bool columns_are_alike(const column_t *const columns[2]);

/* Whether two cells hold exactly the same: 0 and -0 do not. Two spellings of a hash do, as do a
 * float and its printed form, and two NaNs unless both have kept their bits. */
bool cells_are_equal(const column_t *const columns[2], const int64_t *const rows[2]);

/* How many steps lie from one to the other: a float's, if both are floats or were printed from
 * them, and otherwise a double's. NO_ULPS unless they are floating-point numbers. */
uint64_t cells_ulps(const column_t *const columns[2], const int64_t *const rows[2]);

/* Their difference over the larger of them, up to 1; which it is for what cannot be measured. */
double cells_relative_difference(const column_t *const columns[2], const int64_t *const rows[2]);

bool cell_is_nan(const column_t *column, const int64_t row[]);

#endif
