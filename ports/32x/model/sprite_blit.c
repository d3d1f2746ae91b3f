#include "ports/32x/model/painter.h"

static int32_t whole_at(mars_linear_t linear, int32_t value)
{
    return (int32_t)((linear.slope * (uint32_t)value + linear.start) / TEXEL_ONE);
}

static void paint_run(const mars_blit_t *blit, uint32_t mode, mars_vdp_t *vdp, const uint8_t *run,
                      int32_t line, int32_t first, int32_t end)
{
    const uint32_t form = mode & ~(uint32_t)BLIT_MIRRORS;
    const int32_t offset = (int16_t)(run[RUN_OFFSET] << 8 | run[RUN_OFFSET + 1]);
    const uint16_t *evens = blit->dither.tables[line % 2][0];
    const uint16_t *odds = blit->dither.tables[line % 2][1];
    const int32_t to_even = mode == BLIT_PIXELS + BLIT_MIRRORS;
    const int32_t to_odd = mode == BLIT_PIXELS;
    const uint32_t origin = mars_first_word(line) - BLIT_MARGIN + (uint32_t)first;
    const uint8_t *texels = &blit->rows[offset];
    const uint32_t slope = blit->texel.slope;
    uint32_t at = slope * (uint32_t)(first + 1) + blit->texel.start;
    const int32_t count = end - first;
    uint16_t *words = mars_claim_words(vdp, origin, count);
    if (form == BLIT_SQUARES) {
        uint16_t *below = mars_claim_words(vdp, origin + LINE_WORDS, count);
        for (int32_t i = 0; i < count; i++, at += slope) {
            const size_t ink = texels[at / TEXEL_ONE] / 2;
            const uint32_t even = evens[ink];
            const uint32_t odd = odds[ink];
            words[i] = mars_overwritten(words[i], even, odd);
            below[i] = mars_overwritten(below[i], odd << 8, even >> 8);
        }
        return;
    }
    for (int32_t i = 0; i < count; i++, at += slope)
        words[i] = mars_overwritten(words[i], evens[(texels + to_even)[at / TEXEL_ONE] / 2],
                                    odds[(texels + to_odd)[at / TEXEL_ONE] / 2]);
}

/* Returns how many words of the line it painted. */
static int32_t paint_row(const mars_blit_t *blit, const mars_window_t *window, mars_vdp_t *vdp,
                         int32_t line, mars_blit_stats_t *stats)
{
    const bool mirrors = (window->mode & BLIT_MIRRORS) != 0;
    const mars_linear_t right = {blit->left.slope, blit->right};
    const uint8_t *row = &blit->rows[(size_t)whole_at(blit->row, line) * ROW_BYTES];
    int32_t words = 0;
    stats->rows++;
    for (const uint8_t *run = row; run < row + ROW_BYTES && run[RUN_FIRST] != run[RUN_END];
         run += RUN_BYTES) {
        const int32_t first =
            max32(whole_at(blit->left, (int8_t)run[mirrors ? RUN_END : RUN_FIRST]),
                  (int32_t)window->first_word);
        const int32_t end = min32(whole_at(right, (int8_t)run[mirrors ? RUN_FIRST : RUN_END]),
                                  (int32_t)window->end_word);
        stats->runs++;
        if (first < end)
            paint_run(blit, window->mode, vdp, run, line, first, end);
        words += max32(end - first, 0);
    }
    return words;
}

void mars_blit_sprite(const mars_blit_t *blit, const mars_window_t *window, mars_vdp_t *vdp,
                      mars_blit_stats_t *stats)
{
    const uint32_t form = window->mode & ~(uint32_t)BLIT_MIRRORS;
    const int64_t step = abs32((int32_t)blit->texel.slope);
    int32_t cached_row = -1;
    for (int32_t line = (int32_t)window->first_line; line < (int32_t)window->end_line;
         line += form == BLIT_SQUARES ? 2 : 1) {
        const int32_t words = paint_row(blit, window, vdp, line, stats);
        stats->words[form] += words;
        if (whole_at(blit->row, line) != cached_row)
            stats->cartridge_bytes += ROW_BYTES + (int32_t)(words * step / TEXEL_ONE);
        cached_row = whole_at(blit->row, line);
    }
}
