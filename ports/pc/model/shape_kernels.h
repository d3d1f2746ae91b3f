/* The part of raster.h that traces convex shapes, and fills them on the canvas. */
#ifndef PORTS_PC_MODEL_SHAPE_KERNELS_H
#define PORTS_PC_MODEL_SHAPE_KERNELS_H

#include "ports/pc/model/raster_steps.h"

#ifdef RASTER_IMPLEMENTATION
enum {
    ROW_BITS = 6,   /* of a position, within a row of samples */
    TRACE_BITS = 8, /* of fraction, in a subpixel along an edge */
    TRACE_COLUMN_BITS = 5 + TRACE_BITS,
    WIDE_COLUMNS = 8, /* in a narrower middle, copying saves less than its branch costs */
    LONGEST_RUN = UINT8_MAX / SAMPLE_COLUMNS, /* so that a byte holds a place in it */
};

/* Rows are staggered, so that an upright edge passes through all 32 levels. */
static const uint32_t staggers[SAMPLE_ROWS] = {4 << TRACE_BITS, 28 << TRACE_BITS, 20 << TRACE_BITS,
                                               12 << TRACE_BITS};

/* The columns of samples where a shape enters and leaves each row of them in a band. A row that it
 * misses has UINT16_MAX and 0. Each set of kernels has its own order of rows. */
typedef struct {
    uint16_t sides[2][BAND_SAMPLE_ROWS];
} raster_crossings_t;

/* A fill's part of one band. */
typedef struct {
    raster_crossings_t crossings;
    canvas_cell_t shades;
    column_range_t reach, solid;
} band_fill_t;

/* A convex shape whose corners, in either order, are some positions within TRACE_REACH. */
typedef struct {
    const point2d_t *positions;
    const uint16_t *corners; /* padded as a mesh's are */
    int32_t count;
} pc_shape_t;

/* As patch_within gives it. `limits` has the picture's rows twice, and then its columns twice. */
RASTER_STEP pc_patch_t shape_patch(const pc_shape_t *shape, const pc_patch_t *limits);
RASTER_STEP void trace_edges(pc_edge_group_t groups[], const pc_shape_t *shape, int32_t end_row);
RASTER_STEP raster_crossings_t cross_band(const pc_fill_t *fill, int32_t first_row);
RASTER_STEP int32_t least_crossing(const uint16_t side[BAND_SAMPLE_ROWS]);
RASTER_STEP int32_t greatest_crossing(const uint16_t side[BAND_SAMPLE_ROWS]);
RASTER_STEP canvas_cell_t shade_band(const pc_gradient_t *gradient, int32_t first_y);

/* Paints those of `samples` that are in a fill and free, in a run of columns. Returns a bit for
 * each that is then full. Unless an image is in them, free samples always have their share left. */
RASTER_STEP uint32_t paint_run(canvas_t *canvas, const band_fill_t *part, int32_t first,
                               int32_t count, uint32_t samples, bool is_imaged);

RASTER_STEP const point2d_t *shape_corner(const pc_shape_t *shape, int32_t index)
{
    return &shape->positions[shape->corners[index]];
}

/* Defaults for three of the steps. */
#ifndef RASTER_NO_DEFAULT_STEPS
RASTER_STEP pc_patch_t shape_patch(const pc_shape_t *shape, const pc_patch_t *limits)
{
    pc_box_t box = PC_EMPTY_BOX;
    for (int32_t i = 0; i < shape->count; i++)
        pc_box_grow(&box, *shape_corner(shape, i));
    return patch_within(&box, limits->end_row, limits->end_column);
}

/* Each edge is traced from its own top, so that two polygons agree on one that they share. */
RASTER_STEP void trace_edges(pc_edge_group_t groups[], const pc_shape_t *shape, int32_t end_row)
{
    for (int32_t i = 0; i < units_for(shape->count, GROUP_EDGES) * GROUP_EDGES; i++) {
        const bool rises = shape_corner(shape, i)->y > shape_corner(shape, i + 1)->y;
        const point2d_t top = *shape_corner(shape, i + rises);
        const point2d_t bottom = *shape_corner(shape, i + !rises);
        const int32_t first = sample_row(top.y, end_row);
        const int32_t end = sample_row(bottom.y, end_row);
        const int64_t step = first == end ? 0
                                          : (int64_t)(bottom.x - top.x) *
                                                (ROW_SUBPIXELS << TRACE_BITS) / (bottom.y - top.y);
        const int64_t start =
            (int64_t)top.x * (1 << TRACE_BITS) +
            step * (first * ROW_SUBPIXELS + ROW_SUBPIXELS / 2 - top.y) / ROW_SUBPIXELS;
        pc_edge_group_t *group = &groups[i / GROUP_EDGES];
        group->origins[i % GROUP_EDGES] = (uint32_t)(start - step * first);
        group->steps[i % GROUP_EDGES] = (uint32_t)step;
        group->firsts[i % GROUP_EDGES] = first;
        group->ends[i % GROUP_EDGES] = end;
    }
}

RASTER_STEP canvas_cell_t shade_band(const pc_gradient_t *gradient, int32_t first_y)
{
    canvas_cell_t cell;
    for (int32_t i = 0; i < BAND_ROWS; i++) {
        const int32_t down =
            clamp32((first_y + i) * SUBPIXELS - gradient->top_y, 0, gradient->fall);
        cell.rows[i] = (uint32_t)WHOLE_PIXEL << SHARE_SHIFT |
                       colour_mix(gradient->top, gradient->bottom,
                                  (down * gradient->slope >> GRADIENT_BITS) * (ONE / 256));
    }
    return cell;
}
#endif

static inline size_t raster_trace(pc_list_t *shared, const point2d_t positions[],
                                  const mesh_t *mesh, uint16_t faces[], size_t count,
                                  int32_t clip_y)
{
    /* Copies, which a compiler knows that tracing cannot change. */
    pc_list_t list = *shared;
    const mesh_t own = *mesh;
    const int32_t end_row = sample_row(clip_y, list.bands * BAND_SAMPLE_ROWS);
    const pc_patch_t limits = {end_row, end_row, list.width, list.width};
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const mesh_face_t *face = &own.faces[faces[i]];
        const pc_shape_t shape = {positions, &own.corners[face->first_corner], face->corner_count};
        const pc_patch_t patch = shape_patch(&shape, &limits);
        if (patch_is_empty(&patch))
            continue;
        pc_edge_group_t *groups = (pc_edge_group_t *)list.free_data;
        const size_t group_count = ((size_t)shape.count + GROUP_EDGES - 1) / GROUP_EDGES;
        trace_edges(groups, &shape, end_row);
        pc_fill_t *fill =
            &pc_list_add(&list, ITEM_FILL, &patch, group_count * sizeof *groups)->fill;
        fill->groups = groups;
        fill->group_count = (int32_t)group_count;
        faces[kept++] = faces[i];
    }
    *shared = list;
    return kept;
}

RASTER_STEP int32_t pixels_to(int32_t sample_column)
{
    return (int32_t)((uint32_t)sample_column / SAMPLE_COLUMNS);
}

RASTER_STEP void prepare_fill(band_fill_t *part, const pc_item_t *item, int32_t band)
{
    const raster_crossings_t crossings = cross_band(&item->fill, band * BAND_SAMPLE_ROWS);
    const uint16_t *lefts = crossings.sides[0];
    const uint16_t *rights = crossings.sides[1];
    part->crossings = crossings;
    part->shades = shade_band(&item->fill.gradient, band * BAND_ROWS);
    part->reach = (column_range_t){
        pixels_to(least_crossing(lefts)),
        min32(pixels_to(greatest_crossing(rights) + SAMPLE_COLUMNS - 1), item->patch.end_column)};
    part->solid = (column_range_t){0, 0};
    if (item->patch.end_column - item->patch.first_column > 2 * WIDE_COLUMNS &&
        item->fill.samples == ALL_SAMPLES)
        part->solid = (column_range_t){pixels_to(greatest_crossing(lefts) + SAMPLE_COLUMNS - 1),
                                       pixels_to(least_crossing(rights))};
}

RASTER_STEP void paint_fill(canvas_t *canvas, const pc_fill_t *fill, const band_fill_t *part)
{
    const column_range_t reach = part->reach;
    const column_range_t solid = part->solid;
    for (int32_t base = reach.first & -WORD_COLUMNS; base < reach.end; base += WORD_COLUMNS) {
        canvas_flags_t *flags = &canvas->flags[(size_t)base / WORD_COLUMNS];
        const canvas_flags_t old = *flags;
        const uint64_t open = column_bits(base, reach.first, reach.end) & ~old.full;
        uint64_t full = 0;
        if (solid.end != 0 &&
            min32(solid.end, base + WORD_COLUMNS) - max32(solid.first, base) >= WIDE_COLUMNS) {
            const canvas_cell_t shades = part->shades;
            full = column_bits(base, solid.first, solid.end) & open & ~old.touched;
            for (uint64_t rest = full; rest != 0; rest &= rest - 1)
                copy_cell(&canvas->colours[base + __builtin_ctzll(rest)], &shades);
        }
        const uint64_t edges = open & ~full;
        const bool is_plain = fill->samples == ALL_SAMPLES && (edges & old.imaged) == 0;
        for (uint64_t rest = edges; rest != 0;) {
            const int32_t first = __builtin_ctzll(rest);
            const int32_t count = __builtin_ctzll(~(rest >> first) | UINT64_C(1) << LONGEST_RUN);
            full |=
                (uint64_t)(is_plain
                               ? paint_run(canvas, part, base + first, count, ALL_SAMPLES, false)
                               : paint_run(canvas, part, base + first, count, fill->samples, true))
                << first;
            rest ^= ((UINT64_C(1) << count) - 1) << first;
        }
        flags->touched = old.touched | open;
        flags->full = old.full | full;
    }
}

#endif
#endif
