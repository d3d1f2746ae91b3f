/* Takes a few cells from wide rows, and only counts the others. */
#ifndef FORMATS_IO_CELL_PICKER_H
#define FORMATS_IO_CELL_PICKER_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char **cells; /* by column, without spaces or quotes; only those picked mean anything */

    struct picked_cell *picks; /* in rising order of column */
    size_t pick_count;
} cell_picker_t;

/* Picks the columns that have their flag set. Zero it to begin; it may be set again. */
void cell_picker_set(cell_picker_t *picker, const bool is_picked[], size_t width);
void cell_picker_free(cell_picker_t *picker);

/* Cuts the cells out of a line where it lies. It fails, and leaves the line as it was, for a row
 * that needs splitting in full: one that does not have `cell_count` cells, which is at least the
 * width; that has nothing in those picked; or that quotes a separator, a quote or a line end. */
bool cell_picker_cut(cell_picker_t *picker, char *line, size_t size, char separator,
                     size_t cell_count);

/* Takes them from a row that has been split. Those past its end are empty. */
void cell_picker_take(cell_picker_t *picker, const char *const cells[], size_t count);

#endif
