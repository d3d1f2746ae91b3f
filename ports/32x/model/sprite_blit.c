#include "ports/32x/model/painter.h"

static uint32_t whole_at(mars_linear_t linear, uint32_t value)
{
    return (linear.slope * value + linear.start) / TEXEL_ONE;
}

/* `texels` starts at the bitmap's texel `first`. */
static void paint_run(const mars_blit_t *blit, mars_vdp_t *vdp, const uint8_t *texels,
                      uint32_t first, uint32_t left, uint32_t right)
{
    const uint32_t form = blit->mode & ~(uint32_t)BLIT_MIRRORS;
    const uint8_t *evens = blit->tables[0];
    const uint8_t *odds = blit->tables[1];
    const mars_linear_t texel = {blit->texel.slope, blit->texel.start - first * TEXEL_ONE};
    const uint32_t origin = blit->first_byte - BLIT_MARGIN;
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t x = side == 0 ? left : right - 1;
        if (x % 2 == side)
            continue;
        const uint8_t ink = texels[whole_at(texel, x)];
        mars_write_byte(vdp, origin + x, blit->tables[x % 2][ink]);
        if (form == BLIT_SQUARES)
            mars_write_byte(vdp, origin + x + 2 * LINE_WORDS, blit->tables[1 - x % 2][ink]);
    }
    const uint32_t first_x = (left + 1) & ~1U;
    const uint32_t odd_step = form == BLIT_PIXELS ? texel.slope : 0;
    uint32_t at = texel.slope * first_x + texel.start;
    for (uint32_t word = (origin + first_x) / 2, end = (origin + right) / 2; word < end;
         word++, at += 2 * texel.slope) {
        const uint8_t even = texels[at / TEXEL_ONE];
        mars_overwrite_word(vdp, word,
                            mars_pair(evens[even], odds[texels[(at + odd_step) / TEXEL_ONE]]));
        if (form == BLIT_SQUARES)
            mars_overwrite_word(vdp, word + LINE_WORDS, mars_pair(odds[even], evens[even]));
    }
}

/* Returns how many pixels of the line it painted. */
static uint32_t paint_row(const mars_blit_t *blit, mars_vdp_t *vdp, mars_blit_stats_t *stats)
{
    const bool mirrors = (blit->mode & BLIT_MIRRORS) != 0;
    const uint8_t *record = &blit->rows[(size_t)(blit->row / TEXEL_ONE) * ROW_BYTES];
    const uint8_t *texels = &blit->rows[record[0] << 8 | record[1]];
    uint32_t pixels = 0;
    for (const uint8_t *ends = record + 2; ends < record + ROW_BYTES && ends[0] != ends[1];
         texels += 2 * (ends[1] - ends[0]), ends += 2) {
        const int32_t left =
            max32((int32_t)whole_at(blit->left, ends[mirrors]), (int32_t)blit->least_x);
        const int32_t right =
            min32((int32_t)whole_at(blit->right, ends[!mirrors]), (int32_t)blit->end_x);
        stats->runs++;
        if (left < right) {
            paint_run(blit, vdp, texels, 2U * ends[0], (uint32_t)left, (uint32_t)right);
            pixels += (uint32_t)(right - left);
        }
    }
    return pixels;
}

void mars_blit_sprite(mars_blit_t *blit, mars_vdp_t *vdp, mars_blit_stats_t *stats)
{
    const uint32_t form = blit->mode & ~(uint32_t)BLIT_MIRRORS;
    const uint32_t step = (uint32_t)abs32((int32_t)blit->texel.slope);
    uint32_t pixels = 0;
    for (uint32_t cached = UINT32_MAX; blit->count > 0; blit->count--) {
        const uint32_t painted = paint_row(blit, vdp, stats);
        pixels += painted;
        if (blit->row / TEXEL_ONE != cached)
            stats->cartridge_bytes += (int32_t)(ROW_BYTES + painted * step / TEXEL_ONE);
        cached = blit->row / TEXEL_ONE;
        blit->row += blit->row_step;
        blit->first_byte += form == BLIT_SQUARES ? 4 * LINE_WORDS : 2 * LINE_WORDS;
        for (size_t i = 0; i < 2 && form != BLIT_SQUARES; i++) {
            const uint8_t *table = blit->tables[i];
            blit->tables[i] = blit->next_tables[i];
            blit->next_tables[i] = table;
        }
    }
    stats->words[form] += (int32_t)(pixels / 2);
}
