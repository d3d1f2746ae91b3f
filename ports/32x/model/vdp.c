#include "ports/32x/model/vdp.h"

#include "ports/common/model/console_timing.h"

void mars_vdp_reset(mars_vdp_t *vdp)
{
    __builtin_memset(vdp, 0, sizeof *vdp);
}

void mars_fill(mars_vdp_t *vdp, uint32_t word, int32_t count, uint16_t value)
{
    uint16_t *page = &vdp->buffers[1 - vdp->shown][word - word % MARS_PAGE_WORDS];
    const uint16_t eight[8] = {value, value, value, value, value, value, value, value};
    const size_t first = word % MARS_PAGE_WORDS;
    const size_t end = first + (size_t)count;
    if (count >= 8 && end <= MARS_PAGE_WORDS) {
        for (size_t i = first; i + 8 < end; i += 8)
            __builtin_memcpy(&page[i], eight, sizeof eight);
        __builtin_memcpy(&page[end - 8], eight, sizeof eight);
    } else {
        for (size_t i = first; i < end; i++)
            page[i % MARS_PAGE_WORDS] = value;
    }
    vdp->traffic.fills++;
    vdp->traffic.filled_words += count;
}

void mars_swap(mars_vdp_t *vdp)
{
    vdp->shown = 1 - vdp->shown;
}

static uint32_t level(uint32_t bits)
{
    return (bits & 31) << 3 | (bits & 31) >> 2;
}

colour_t mars_shown_colour(uint32_t entry)
{
    return colour_of(level(entry), level(entry >> 5), level(entry >> 10));
}

void mars_scan(const mars_vdp_t *vdp, const picture_t *picture)
{
    colour_t colours[MARS_COLOURS];
    for (size_t i = 0; i < MARS_COLOURS; i++)
        colours[i] = mars_shown_colour(vdp->palette[i]);
    const uint16_t *buffer = vdp->buffers[vdp->shown];
    colour_t *pixel = picture->pixels;
    for (size_t line = 0; line < CONSOLE_HEIGHT; line++) {
        const uint16_t first = buffer[line];
#pragma GCC unroll 8
        for (size_t i = 0; i < CONSOLE_WIDTH / 2; i++, pixel += 2) {
            const uint32_t pair = buffer[(uint16_t)(first + i)];
            const colour_t both[2] = {colours[pair >> 8], colours[pair & 0xFF]};
            __builtin_memcpy(pixel, both, sizeof both);
        }
    }
}
