/* The part of raster.h that paints images on the canvas. */
#ifndef PORTS_PC_MODEL_IMAGE_KERNELS_H
#define PORTS_PC_MODEL_IMAGE_KERNELS_H

#include "ports/pc/model/raster_steps.h"

#ifdef RASTER_IMPLEMENTATION
enum { BLEND_BITS = 6 }; /* of the fraction by which neighbouring texels are blended */

/* Each channel of a cell, shifted by BLEND_BITS. Each set of kernels has its own order. */
typedef struct {
    int16_t channels[4 * BAND_ROWS];
} cell_sum_t;

/* Adds a tap to the sums of some columns of a word, or with `is_first` sets them. `places` are
 * those of the word's top left pixel. A place off the image is taken to be on its edge. */
RASTER_STEP void add_tap(cell_sum_t sums[WORD_COLUMNS], uint64_t columns, const pc_tap_t *tap,
                         const int32_t places[2], bool is_first);

/* Adds the haze, and rounds. */
RASTER_STEP canvas_cell_t finish_sum(const cell_sum_t *sum, colour_t haze);

/* Adds eight texels to what is left of a cell, less so for a row whose share is not WHOLE_PIXEL.
 * Returns whether the cell is full. */
RASTER_STEP bool underlay_cell(canvas_cell_t *cell, const uint32_t texels[BAND_ROWS],
                               const canvas_cell_t *row_shares);

/* The furthest places on an image that have a neighbour to blend with. */
RASTER_STEP int32_t last_place(const pc_image_t *image, size_t axis)
{
    return ((axis == 0 ? image->width - 1 : image->height + 1) << TEXEL_BITS) - 1;
}

/* An image is read across its columns, which no processor foresees. So it is fetched whole as its
 * first band begins. */
RASTER_STEP void prefetch_image(const pc_image_t *image, const pc_patch_t *patch, int32_t band)
{
    enum { LINE_TEXELS = 16 };
    if (band != patch->first_row / BAND_SAMPLE_ROWS)
        return;
    for (int32_t i = 0; i < image->width * image->stride; i += LINE_TEXELS)
        __builtin_prefetch(&image->texels[i], 0, 2);
}

RASTER_STEP void paint_impostor(canvas_t *canvas, const pc_item_t *item, int32_t band)
{
    const pc_impostor_t *impostor = &item->impostor;
    const pc_patch_t patch = item->patch;
    const int32_t down = band * BAND_ROWS - patch.first_row / SAMPLE_ROWS;
    canvas_cell_t row_shares;
    for (int32_t y = 0; y < BAND_ROWS; y++)
        row_shares.rows[y] =
            (uint32_t)clamp32(impostor->clip_y - (band * BAND_ROWS + y) * SUBPIXELS, 0, SUBPIXELS) /
            (SUBPIXELS / WHOLE_PIXEL);
    for (int32_t base = patch.first_column & -WORD_COLUMNS; base < patch.end_column;
         base += WORD_COLUMNS) {
        canvas_flags_t *flags = &canvas->flags[base / WORD_COLUMNS];
        const canvas_flags_t old = *flags;
        const uint64_t open = open_columns(canvas, base, patch.first_column, patch.end_column);
        cell_sum_t sums[WORD_COLUMNS];
        for (int32_t i = 0; i < impostor->tap_count && open != 0; i++) {
            const pc_tap_t *tap = &impostor->taps[i];
            int32_t places[2];
            for (size_t axis = 0; axis < 2; axis++)
                places[axis] = tap->places[axis] + tap->down[axis] * down +
                               tap->across[axis] * (base - patch.first_column);
            add_tap(sums, open, tap, places, i == 0);
        }
        uint64_t full = old.full;
        for (uint64_t rest = open; rest != 0; rest &= rest - 1) {
            const int32_t column = __builtin_ctzll(rest);
            canvas_cell_t *cell = &canvas->colours[base + column];
            const canvas_cell_t texels = finish_sum(&sums[column], impostor->haze);
            full |= (uint64_t)underlay_cell(cell, texels.rows, &row_shares) << column;
        }
        *flags = (canvas_flags_t){old.touched | open, old.imaged | open, full, old.masked};
    }
}

RASTER_STEP void paint_blit(canvas_t *canvas, const pc_item_t *item, int32_t band)
{
    const pc_blit_t blit = item->blit;
    const pc_patch_t patch = item->patch;
    const uint32_t *texels = &blit.image.texels[band * BAND_ROWS - blit.top];
    prefetch_image(&blit.image, &patch, band);
    canvas_cell_t row_shares;
    for (size_t y = 0; y < BAND_ROWS; y++)
        row_shares.rows[y] = (uint32_t)blit.share;
    for (int32_t base = patch.first_column & -WORD_COLUMNS; base < patch.end_column;
         base += WORD_COLUMNS) {
        canvas_flags_t *flags = &canvas->flags[base / WORD_COLUMNS];
        const canvas_flags_t old = *flags;
        const uint64_t open = open_columns(canvas, base, patch.first_column, patch.end_column);
        uint64_t full = old.full;
        for (uint64_t rest = open; rest != 0; rest &= rest - 1) {
            const int32_t column = __builtin_ctzll(rest);
            canvas_cell_t *cell = &canvas->colours[base + column];
            full |= (uint64_t)underlay_cell(
                        cell, &texels[(base + column - blit.left) * blit.image.stride], &row_shares)
                    << column;
        }
        *flags = (canvas_flags_t){old.touched | open, old.imaged | open, full, old.masked};
    }
}

#endif
#endif
