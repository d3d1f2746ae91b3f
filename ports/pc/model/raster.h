/* The loops of the raster kernels. A file defines RASTER_IMPLEMENTATION, includes this, and defines
 * the steps that its parts declare; they are then inlined here with that file's instruction set. */
#ifndef PORTS_PC_MODEL_RASTER_H
#define PORTS_PC_MODEL_RASTER_H

#include "ports/pc/model/depth_kernels.h"
#include "ports/pc/model/edge_kernels.h"
#include "ports/pc/model/image_kernels.h"
#include "ports/pc/model/row_kernels.h"
#include "ports/pc/model/shape_kernels.h"

#ifdef RASTER_IMPLEMENTATION
#define RASTER_KERNELS(project)                                                        \
    {                                                                                  \
        project, raster_trace, raster_paint_band, raster_stripe_row, raster_composite, \
            shade_facet, shade_plain, shade_sky, antialias_facet                       \
    }

enum { BATCH_ITEMS = 16 };

/* A bit for each of eight columns: some, or all, of its pixels are nearer than this. */
RASTER_STEP canvas_flags_t find_nearer(const int32_t *inv_depth, size_t width, int32_t limit);

RASTER_STEP void take_nearer(canvas_t *canvas, const band_rows_t *rows, size_t x, int32_t limit)
{
    static const canvas_cell_t whole = {{WHOLE_PIXEL, WHOLE_PIXEL, WHOLE_PIXEL, WHOLE_PIXEL,
                                         WHOLE_PIXEL, WHOLE_PIXEL, WHOLE_PIXEL, WHOLE_PIXEL}};
    canvas_cell_t nearer;
#pragma GCC unroll 8
    for (size_t y = 0; y < BAND_ROWS; y++) {
        const size_t at = y * rows->width + x;
        nearer.rows[y] = (rows->pixels[at] | (uint32_t)WHOLE_PIXEL << SHARE_SHIFT) &
                         (0 - (uint32_t)(rows->inv_depth[at] > limit));
    }
    canvas_flags_t *flags = &canvas->flags[x / WORD_COLUMNS];
    const int32_t column = (int32_t)(x % WORD_COLUMNS);
    canvas_cell_t *cell = &canvas->colours[x];
    flags->full |= (uint64_t)underlay_cell(cell, nearer.rows, &whole) << column;
    flags->touched |= UINT64_C(1) << column;
    flags->imaged |= UINT64_C(1) << column;
}

/* Items go from front to back, so whatever the depth buffer has in front of one is in front of all
 * the rest too, and can go on the canvas itself. */
RASTER_STEP void mask_by_depth(canvas_t *canvas, const pc_item_t *item, const band_rows_t *rows)
{
    for (size_t x = (size_t)(item->patch.first_column & -CHUNK_PIXELS);
         x < (size_t)item->patch.end_column; x += CHUNK_PIXELS) {
        canvas_flags_t *flags = &canvas->flags[x / WORD_COLUMNS];
        const uint64_t open = ~flags->full >> x % WORD_COLUMNS & 0xFF;
        if (open == 0)
            continue;
        const canvas_flags_t nearer =
            find_nearer(&rows->inv_depth[x], rows->width, item->inv_depth);
        flags->full |= nearer.full << x % WORD_COLUMNS;
        flags->masked |= (nearer.full & open) << x % WORD_COLUMNS;
        for (uint64_t rest = nearer.touched & ~nearer.full & open; rest != 0; rest &= rest - 1)
            take_nearer(canvas, rows, x + (size_t)__builtin_ctzll(rest), item->inv_depth);
    }
}

/* A patch that reaches a second word is less often hidden, and is not worth the test. */
RASTER_STEP bool may_show(const canvas_t *canvas, const pc_patch_t *patch)
{
    const uint32_t first = (uint32_t)patch->first_column % WORD_COLUMNS;
    const uint64_t open = ~canvas->flags[(size_t)patch->first_column / WORD_COLUMNS].full >> first;
    const int32_t hidden = __builtin_ctzll(open | UINT64_C(1) << (WORD_COLUMNS - 1 - first));
    return hidden < patch->end_column - patch->first_column;
}

RASTER_STEP void paint_item(canvas_t *canvas, const pc_item_t *item, const band_fill_t *fill,
                            int32_t band, const band_rows_t *rows)
{
    if (item->kind == ITEM_FILL)
        paint_fill(canvas, &item->fill, fill);
    else if (item->kind == ITEM_IMPOSTOR)
        paint_impostor(canvas, item, band);
    else if (item->kind == ITEM_BLIT)
        paint_blit(canvas, item, band);
    else if (rows->inv_depth != NULL)
        mask_by_depth(canvas, item, rows);
}

/* Several fills are prepared before any is painted, so that painting does not wait for them. */
RASTER_STEP void paint_batch(canvas_t *canvas, const pc_item_t *const batch[], size_t count,
                             int32_t band, const band_rows_t *rows)
{
    const pc_item_t *items[BATCH_ITEMS];
    size_t open = 0;
    for (size_t i = 0; i < count; i++) {
        items[open] = batch[i];
        open += may_show(canvas, &batch[i]->patch);
    }
    band_fill_t fills[BATCH_ITEMS];
    for (size_t i = 0; i < open; i++) {
        if (items[i]->kind == ITEM_FILL)
            prepare_fill(&fills[i], items[i], band);
    }
    for (size_t i = 0; i < open; i++)
        paint_item(canvas, items[i], &fills[i], band, rows);
}

static inline void raster_paint_band(canvas_t *canvas, const pc_list_t *list, int32_t band,
                                     const band_rows_t *rows)
{
    enum { FETCHED_ITEMS = 16 * BATCH_ITEMS, LINE_BYTES = 64, BATCH_BYTES = 128 * LINE_BYTES };
    /* The picture is too large for the cache, so the next band's pixels are sent for meanwhile. */
    const size_t band_bytes = rows->width * BAND_ROWS * sizeof(colour_t);
    uintptr_t below = (uintptr_t)rows->pixels + band_bytes;
    const uintptr_t end = below + band_bytes;
    for (int32_t i = 0; i * WORD_COLUMNS < list->width; i++)
        canvas->flags[i] = (canvas_flags_t){0};
    bin_reader_t reader = bins_read(list->bins, list->bands, list->item_count, band);
    for (size_t count = FETCHED_ITEMS; count == FETCHED_ITEMS;) {
        const pc_item_t *items[FETCHED_ITEMS];
        count = 0;
        for (int32_t i = 0; count < FETCHED_ITEMS && bins_next(&reader, &i); count++) {
            items[count] = &list->items[i];
            __builtin_prefetch(items[count]);
        }
        for (size_t i = 0; i < count; i++)
            __builtin_prefetch(items[i]->fill.groups);
        for (size_t i = 0; i < count; i += BATCH_ITEMS) {
            for (size_t k = 0; k < BATCH_BYTES && below < end; k += LINE_BYTES, below += LINE_BYTES)
                __builtin_prefetch((void *)below, 1, 2); /* NOLINT(performance-no-int-to-ptr) */
            paint_batch(canvas, &items[i], count - i < BATCH_ITEMS ? count - i : BATCH_ITEMS, band,
                        rows);
        }
    }
}

#ifndef RASTER_NO_DEFAULT_STEPS
RASTER_STEP canvas_flags_t find_nearer(const int32_t *inv_depth, size_t width, int32_t limit)
{
    int32_t nearest[CHUNK_PIXELS];
    int32_t furthest[CHUNK_PIXELS];
    for (size_t x = 0; x < CHUNK_PIXELS; x++)
        nearest[x] = furthest[x] = inv_depth[x];
    for (size_t y = 1; y < BAND_ROWS; y++) {
        for (size_t x = 0; x < CHUNK_PIXELS; x++) {
            nearest[x] = max32(nearest[x], inv_depth[y * width + x]);
            furthest[x] = min32(furthest[x], inv_depth[y * width + x]);
        }
    }
    canvas_flags_t nearer = {0};
    for (size_t x = 0; x < CHUNK_PIXELS; x++) {
        nearer.touched |= (uint64_t)(nearest[x] > limit) << x;
        nearer.full |= (uint64_t)(furthest[x] > limit) << x;
    }
    return nearer;
}
#endif

#endif
#endif
