#include "ports/32x/model/sweep.h"

#include "ports/32x/model/painter.h"

static uint32_t whole_at(linear_t linear, uint32_t value)
{
    return (linear.slope * value + linear.start) / TEXEL_ONE;
}

/* `texels` starts at the cel's texel `first`. */
static void paint_run(const sweep_t *sweep, mars_vdp_t *vdp, const uint8_t *texels, uint32_t first,
                      uint32_t left, uint32_t right)
{
    const uint32_t form = sweep->mode & ~(uint32_t)SWEEP_MIRRORS;
    const uint8_t *evens = sweep->tables[0];
    const uint8_t *odds = sweep->tables[1];
    const linear_t texel = {sweep->texel.slope, sweep->texel.start - first * TEXEL_ONE};
    const uint32_t origin = sweep->first_byte - SWEEP_MARGIN;
    for (uint32_t side = 0; side < 2; side++) {
        const uint32_t x = side == 0 ? left : right - 1;
        if (x % 2 == side)
            continue;
        const uint8_t ink = texels[whole_at(texel, x)];
        mars_write_byte(vdp, origin + x, sweep->tables[x % 2][ink]);
        if (form == SWEEP_SQUARES)
            mars_write_byte(vdp, origin + x + 2 * LINE_WORDS, sweep->tables[1 - x % 2][ink]);
    }
    const uint32_t first_x = (left + 1) & ~1U;
    const uint32_t odd_step = form == SWEEP_PIXELS ? texel.slope : 0;
    uint32_t at = texel.slope * first_x + texel.start;
    for (uint32_t word = (origin + first_x) / 2, end = (origin + right) / 2; word < end;
         word++, at += 2 * texel.slope) {
        const uint8_t even = texels[at / TEXEL_ONE];
        mars_overwrite_word(vdp, word,
                            mars_pair(evens[even], odds[texels[(at + odd_step) / TEXEL_ONE]]));
        if (form == SWEEP_SQUARES)
            mars_overwrite_word(vdp, word + LINE_WORDS, mars_pair(odds[even], evens[even]));
    }
}

/* Returns how many pixels of the line it painted. */
static uint32_t paint_row(const sweep_t *sweep, mars_vdp_t *vdp, sweep_tally_t *tally)
{
    const bool mirrors = (sweep->mode & SWEEP_MIRRORS) != 0;
    const uint8_t *record = &sweep->rows[(size_t)(sweep->row / TEXEL_ONE) * ROW_BYTES];
    const uint8_t *texels = &sweep->rows[record[0] << 8 | record[1]];
    uint32_t pixels = 0;
    for (const uint8_t *ends = record + 2; ends < record + ROW_BYTES && ends[0] != ends[1];
         texels += 2 * (ends[1] - ends[0]), ends += 2) {
        const int32_t left =
            max32((int32_t)whole_at(sweep->left, ends[mirrors]), (int32_t)sweep->least_x);
        const int32_t right =
            min32((int32_t)whole_at(sweep->right, ends[!mirrors]), (int32_t)sweep->end_x);
        tally->runs++;
        if (left < right) {
            paint_run(sweep, vdp, texels, 2U * ends[0], (uint32_t)left, (uint32_t)right);
            pixels += (uint32_t)(right - left);
        }
    }
    return pixels;
}

void mars_sweep(sweep_t *sweep, mars_vdp_t *vdp, sweep_tally_t *tally)
{
    const uint32_t form = sweep->mode & ~(uint32_t)SWEEP_MIRRORS;
    const uint32_t step = (uint32_t)abs32((int32_t)sweep->texel.slope);
    uint32_t pixels = 0;
    for (uint32_t cached = UINT32_MAX; sweep->count > 0; sweep->count--) {
        const uint32_t painted = paint_row(sweep, vdp, tally);
        pixels += painted;
        if (sweep->row / TEXEL_ONE != cached)
            tally->cartridge_bytes += (int32_t)(ROW_BYTES + painted * step / TEXEL_ONE);
        cached = sweep->row / TEXEL_ONE;
        sweep->row += sweep->row_step;
        sweep->first_byte += form == SWEEP_SQUARES ? 4 * LINE_WORDS : 2 * LINE_WORDS;
        for (size_t i = 0; i < 2 && form != SWEEP_SQUARES; i++) {
            const uint8_t *table = sweep->tables[i];
            sweep->tables[i] = sweep->next_tables[i];
            sweep->next_tables[i] = table;
        }
    }
    tally->words[form] += (int32_t)(pixels / 2);
}
