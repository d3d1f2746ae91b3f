/* What the parts of raster.h share. */
#ifndef PORTS_PC_MODEL_RASTER_STEPS_H
#define PORTS_PC_MODEL_RASTER_STEPS_H

#include "ports/pc/model/kernels.h"

#define RASTER_STEP static inline __attribute__((always_inline, unused))

#ifdef RASTER_IMPLEMENTATION
static const canvas_cell_t blank_cell;

/* Columns of pixels, from `first` up to `end`. */
typedef struct {
    int32_t first, end;
} column_range_t;

RASTER_STEP void copy_cell(canvas_cell_t *to, const canvas_cell_t *from);

#ifndef RASTER_NO_DEFAULT_STEPS
RASTER_STEP void copy_cell(canvas_cell_t *to, const canvas_cell_t *from)
{
    *to = *from;
}
#endif

/* Of the word that starts at `base`, the bits of the columns from `first` up to `end`, of which it
 * must have some. */
RASTER_STEP uint64_t column_bits(int32_t base, int32_t first, int32_t end)
{
    return UINT64_MAX << max32(first - base, 0) & UINT64_MAX >> max32(base + WORD_COLUMNS - end, 0);
}

/* Those of them that have free samples. */
RASTER_STEP uint64_t open_columns(const canvas_t *canvas, int32_t base, int32_t first, int32_t end)
{
    return column_bits(base, first, end) & ~canvas->flags[(size_t)base / WORD_COLUMNS].full;
}

#endif
#endif
