/* Horizontal spans, from `left` up to `right`, both on the screen. `pair` is the colours of an even
 * and an odd pixel. */
#ifndef PORTS_32X_MODEL_SPANS_H
#define PORTS_32X_MODEL_SPANS_H

#include "ports/32x/model/painter.h"

/* Paints whole words. It needs the frame buffer to itself, and no fill under way. */
static inline void mars_paint_words(mars_vdp_t *vdp, uint32_t word, uint32_t end, uint16_t pair)
{
    enum { LEAST_FILL_WORDS = 12 }; /* fewer are quicker written; ground_blit.s knows this */
    if (end - word >= LEAST_FILL_WORDS) {
        mars_fill(vdp, word, (int32_t)(end - word), pair);
        return;
    }
    for (; word < end; word++)
        mars_write_word(vdp, word, pair);
}

/* Two processors can do this at once. A colour of 0 is clear. */
static inline void mars_write_bytes(mars_vdp_t *vdp, uint32_t first, uint32_t end, uint16_t pair)
{
    if (first % 2 != 0 && first < end)
        mars_write_byte(vdp, first, (uint8_t)pair);
    if (end % 2 != 0 && first < end)
        mars_write_byte(vdp, end - 1, (uint8_t)(pair >> 8));
    for (uint32_t word = (first + 1) / 2; word < end / 2; word++)
        mars_overwrite_word(vdp, word, pair);
}

static inline void mars_write_span(mars_painter_t *painter, int32_t line, int32_t left,
                                   int32_t right, uint16_t pair)
{
    const uint32_t origin = 2 * mars_first_word(line);
    MARS_COUNT(painter, written_spans, 1);
    mars_write_bytes(painter->vdp, origin + (uint32_t)left, origin + (uint32_t)right, pair);
}

/* The same, but quicker for a processor that has the frame buffer to itself. */
static inline void mars_paint_span(mars_painter_t *painter, int32_t line, int32_t left,
                                   int32_t right, uint16_t pair)
{
    const int32_t inner_left = min32((left + 1) & ~1, right);
    const int32_t inner_right = max32(right & ~1, inner_left);
    mars_await_fill(painter->vdp);
    if (pair >> 8 == 0 || (pair & 0xFF) == 0) {
        mars_write_span(painter, line, left, right, pair);
        return;
    }
    MARS_COUNT(painter, polygon_spans, 1);
    if (left < inner_left)
        mars_write_byte(painter->vdp, 2 * mars_first_word(line) + (uint32_t)left, (uint8_t)pair);
    if (inner_right < right)
        mars_write_byte(painter->vdp, 2 * mars_first_word(line) + (uint32_t)inner_right,
                        (uint8_t)(pair >> 8));
    mars_paint_words(painter->vdp, mars_first_word(line) + (uint32_t)inner_left / 2,
                     mars_first_word(line) + (uint32_t)inner_right / 2, pair);
}

#endif
