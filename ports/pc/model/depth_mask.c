/* Sprites go on the canvas from front to back, so whatever the depth buffer has in front of one is
 * in front of all the rest too. Its samples are simply taken, with no colour. */
#include "ports/pc/model/painter.h"

static void take_nearer(const pc_painter_t *painter, size_t band, int32_t x, int32_t limit)
{
    const canvas_t *canvas = &painter->canvas;
    const size_t index = band * canvas->band_cells + (size_t)x;
    const size_t width = (size_t)painter->depth.width;
    canvas_flags_t *flags = canvas_flags_at(canvas, band, x);
    const uint64_t bit = UINT64_C(1) << x % WORD_COLUMNS;
    if (!(flags->touched & bit))
        canvas->colours[index] = canvas->taken[index] = (canvas_cell_t){{0}};
    flags->touched |= bit;
    for (size_t y = 0; y < BAND_ROWS; y++)
        canvas->taken[index].rows[y] |=
            painter->depth.inv_depth[(band * BAND_ROWS + y) * width + (size_t)x] > limit
                ? ALL_SAMPLES
                : 0;
}

void pc_mask_by_depth(const pc_painter_t *painter, const pc_box_t *box, int32_t limit)
{
    const canvas_t *canvas = &painter->canvas;
    const size_t width = (size_t)painter->depth.width;
    const int32_t first_x = max32(box->low.x, 0) / SUBPIXELS & -CHUNK_PIXELS;
    const int32_t end_x = min32(box->high.x / SUBPIXELS + 1, canvas->width);
    const int32_t end_band = min32(box->high.y / (SUBPIXELS * BAND_ROWS) + 1, canvas->bands);
    for (int32_t band = max32(box->low.y, 0) / (SUBPIXELS * BAND_ROWS); band < end_band; band++) {
        for (int32_t x = first_x; x < end_x; x += CHUNK_PIXELS) {
            canvas_flags_t *flags = canvas_flags_at(canvas, (size_t)band, x);
            const uint64_t open = ~flags->full >> x % WORD_COLUMNS & 0xFF;
            if (open == 0)
                continue;
            const canvas_flags_t nearer = painter->kernels->find_nearer(
                &painter->depth.inv_depth[(size_t)band * BAND_ROWS * width + (size_t)x], width,
                limit);
            flags->full |= nearer.full << x % WORD_COLUMNS;
            for (uint64_t rest = nearer.touched & ~nearer.full & open; rest != 0; rest &= rest - 1)
                take_nearer(painter, (size_t)band, x + __builtin_ctzll(rest), limit);
        }
    }
}
