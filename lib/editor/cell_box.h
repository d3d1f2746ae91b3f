/* Cells of a stunt track's grid, and rectangles of them. */
#ifndef LIB_EDITOR_CELL_BOX_H
#define LIB_EDITOR_CELL_BOX_H

#include "engine/track/stunt_world.h"

typedef struct {
    int32_t x, z;
} grid_cell_t;

/* All four sides are part of it. */
typedef struct {
    int32_t west, north, east, south;
} cell_box_t;

static inline bool cells_are_same(grid_cell_t a, grid_cell_t b)
{
    return a.x == b.x && a.z == b.z;
}

/* `turns` are quarters, clockwise from north. */
static inline grid_cell_t cell_beside(grid_cell_t cell, int32_t turns)
{
    const vector_t step = vector_turned((vector_t){0, 0, -1}, turns);
    return (grid_cell_t){cell.x + step.x, cell.z + step.z};
}

static inline grid_cell_t cell_of_point(vector_t at)
{
    return (grid_cell_t){at.x / CELL_LENGTH, at.z / CELL_LENGTH};
}

static inline vector_t cell_middle(grid_cell_t cell)
{
    return (vector_t){cell.x * CELL_LENGTH + CELL_LENGTH / 2, 0,
                      cell.z * CELL_LENGTH + CELL_LENGTH / 2};
}

static inline cell_box_t cell_box_between(grid_cell_t a, grid_cell_t b)
{
    return (cell_box_t){min32(a.x, b.x), min32(a.z, b.z), max32(a.x, b.x), max32(a.z, b.z)};
}

static inline cell_box_t cell_box_of(grid_cell_t cell)
{
    return cell_box_between(cell, cell);
}

static inline cell_box_t cell_box_around(cell_box_t a, cell_box_t b)
{
    return (cell_box_t){min32(a.west, b.west), min32(a.north, b.north), max32(a.east, b.east),
                        max32(a.south, b.south)};
}

static inline cell_box_t cell_box_common(cell_box_t a, cell_box_t b)
{
    return (cell_box_t){max32(a.west, b.west), max32(a.north, b.north), min32(a.east, b.east),
                        min32(a.south, b.south)};
}

static inline int32_t cell_box_count(cell_box_t box)
{
    return max32(box.east - box.west + 1, 0) * max32(box.south - box.north + 1, 0);
}

/* Its cells count row by row, from the north-west. */
static inline grid_cell_t cell_box_cell(cell_box_t box, int32_t index)
{
    const int32_t width = box.east - box.west + 1;
    return (grid_cell_t){box.west + index % width, box.north + index / width};
}

#endif
