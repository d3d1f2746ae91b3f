/* The part of raster.h that antialiases facets after all is drawn: a pixel that an edge crosses is
 * blended with its neighbour on the other side. */
#ifndef PORTS_PC_MODEL_EDGE_KERNELS_H
#define PORTS_PC_MODEL_EDGE_KERNELS_H

#include "ports/pc/model/raster_steps.h"

#ifdef RASTER_IMPLEMENTATION
/* How far a stored inverse depth can be from its plane's, since a chunk steps by whole numbers. */
enum { TOLERANCE = 2 * SPAN_CHUNK, HALF_PIXEL = 1 << (EDGE_BITS - 1) };

/* Two neighbours whose middles an edge passes between. */
typedef struct {
    colour_t *pixels[2];
    int32_t *inv_depths[2];
    bool is_second_inner;
} pixel_pair_t;

/* The edge is `part` of the way from the first to the second. `inv_depth` is the facet's at the
 * inner one, which must still show it. */
RASTER_STEP void blend_pair(pixel_pair_t pair, int32_t part, uint32_t inv_depth)
{
    const uint32_t error = inv_depth - (uint32_t)*pair.inv_depths[pair.is_second_inner];
    const bool crossed = part >= HALF_PIXEL;
    if ((error + TOLERANCE > 2 * TOLERANCE) | (*pair.inv_depths[crossed] & ANTIALIASED))
        return;
    *pair.inv_depths[crossed] |= ANTIALIASED;
    *pair.pixels[crossed] = colour_mix(*pair.pixels[crossed], *pair.pixels[!crossed],
                                       abs32(part - HALF_PIXEL) / (2 * HALF_PIXEL / ONE));
}

RASTER_STEP void antialias_upright(const depth_image_t *image, const pc_plane_t *plane,
                                   const facet_edge_t *edge, int32_t top)
{
    const int32_t end = min32(edge->end, top + BAND_ROWS);
    for (int32_t y = max32(edge->first, top); y < end; y++) {
        const uint32_t at = edge->origin + edge->step * (uint32_t)y - HALF_PIXEL - 1;
        const int32_t x = (int32_t)(at >> EDGE_BITS);
        colour_t *pixels = pixel_row(image, y);
        int32_t *inv_depths = depth_row(image, y);
        if (x + 1 < image->width && pixels[x] != pixels[x + 1])
            blend_pair((pixel_pair_t){{&pixels[x], &pixels[x + 1]},
                                      {&inv_depths[x], &inv_depths[x + 1]},
                                      edge->is_left},
                       (int32_t)(at % (2 * HALF_PIXEL)),
                       (uint32_t)(pc_plane_at(plane, x + edge->is_left, y) >> PLANE_BITS));
    }
}

/* A flat edge's way through eight pairs, one above the other, of which those in `columns` count. */
typedef struct {
    pixel_pair_t first;
    column_range_t columns;
    int32_t part, step;
    uint32_t inv_depth, inv_depth_step;
} edge_chunk_t;

/* Blends each of those pairs whose colours differ. */
RASTER_STEP void antialias_chunk(const edge_chunk_t *chunk);

#ifndef RASTER_NO_DEFAULT_STEPS
RASTER_STEP void antialias_chunk(const edge_chunk_t *chunk)
{
    const pixel_pair_t *first = &chunk->first;
    for (int32_t i = max32(chunk->columns.first, 0); i < min32(chunk->columns.end, CHUNK_PIXELS);
         i++) {
        if (first->pixels[0][i] != first->pixels[1][i])
            blend_pair((pixel_pair_t){{&first->pixels[0][i], &first->pixels[1][i]},
                                      {&first->inv_depths[0][i], &first->inv_depths[1][i]},
                                      first->is_second_inner},
                       clamp32(chunk->part + i * chunk->step, 0, 2 * HALF_PIXEL),
                       chunk->inv_depth + (uint32_t)i * chunk->inv_depth_step);
    }
}
#endif

/* The first pixel past where an edge crosses the middle of a row, or past its nearer end. */
RASTER_STEP int32_t column_at(const facet_edge_t *edge, int32_t y, int32_t width)
{
    if (y < edge->first || y >= edge->end)
        return first_pixel_from(y < edge->first ? edge->top.x : edge->bottom.x, width);
    return edge_column(edge, y, width);
}

RASTER_STEP void antialias_flat(const depth_image_t *image, const pc_plane_t *plane,
                                const facet_edge_t *edge, int32_t top)
{
    const int32_t step = (int32_t)((int64_t)(edge->bottom.y - edge->top.y) * (1 << EDGE_BITS) /
                                   (edge->bottom.x - edge->top.x));
    const int32_t last = min32(edge->end, top + BAND_ROWS - 1);
    int32_t y = max32(edge->first, max32(top, 1));
    for (int32_t above = column_at(edge, y - 1, image->width); y <= last; y++) {
        const int32_t below = column_at(edge, y, image->width);
        const column_range_t run = {min32(above, below), max32(above, below)};
        above = below;
        for (int32_t x = run.first & -CHUNK_PIXELS; x < run.end; x += CHUNK_PIXELS) {
            const int64_t fall =
                (int64_t)step * (x * SUBPIXELS + SUBPIXELS / 2 - edge->top.x) +
                (int64_t)(edge->top.y - y * SUBPIXELS + SUBPIXELS / 2) * 2 * HALF_PIXEL;
            antialias_chunk(&(edge_chunk_t){
                {{&pixel_row(image, y - 1)[x], &pixel_row(image, y)[x]},
                 {&depth_row(image, y - 1)[x], &depth_row(image, y)[x]},
                 edge->is_upper},
                {run.first - x, run.end - x},
                (int32_t)(fall / SUBPIXELS),
                step,
                (uint32_t)(pc_plane_at(plane, x, y - 1 + edge->is_upper) >> PLANE_BITS),
                (uint32_t)(plane->across >> PLANE_BITS)});
        }
    }
}

/* Blends a facet's edges where they show. A band has the pairs of pixels whose second is in it. */
static inline void antialias_facet(const depth_image_t *shared, const pc_plane_t *inv_depth,
                                   const facet_edge_t edges[], int32_t edge_count, int32_t band)
{
    /* Copies, which a compiler knows that drawing cannot change. */
    const depth_image_t image = *shared;
    const pc_plane_t plane = *inv_depth;
    const int32_t top = band * BAND_ROWS;
    for (int32_t i = 0; i < edge_count; i++) {
        const facet_edge_t edge = edges[i];
        if (edge.end < top || edge.first >= top + BAND_ROWS)
            continue;
        if (edge.bottom.y - edge.top.y >= abs32(edge.bottom.x - edge.top.x))
            antialias_upright(&image, &plane, &edge, top);
        else
            antialias_flat(&image, &plane, &edge, top);
    }
}

#endif
#endif
