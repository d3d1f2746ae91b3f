/* Clips a placed bitmap against its occluders, and blits what is left. */
#include "ports/32x/model/painter.h"

static inline void blit_window(mars_painter_t *painter, const mars_sprite_t *item,
                               const mars_window_t *window)
{
    MARS_COUNT(painter, blits, 1);
    mars_blit_sprite(&item->blit, window, painter->vdp, &painter->stats.blitted);
}

/* Narrows the window at the sides that are occluded on its first line, and ends it where that may
 * change. */
static void clip_sides(mars_window_t *window, const mars_painter_t *painter,
                       const mars_sprite_t *item)
{
    const int32_t line = (int32_t)window->first_line;
    int32_t end = (int32_t)window->end_line;
    int32_t left = 2 * item->first_word;
    int32_t right = 2 * item->end_word;
    for (size_t i = 0; i < item->occluders.count; i++) {
        const occluder_t *occluder = &painter->occluders.occluders[item->occluders.occluders[i]];
        if (line >= occluder->end || (occluder->left > left && occluder->right < right))
            continue;
        end = min32(end, line < occluder->top ? occluder->top : occluder->end);
        if (line >= occluder->top && occluder->left <= left)
            left = max32(left, occluder->right);
        else if (line >= occluder->top)
            right = min32(right, occluder->left);
    }
    window->first_word = (uint32_t)left / 2 + BLIT_MARGIN;
    window->end_word = (uint32_t)right / 2 + BLIT_MARGIN;
    window->end_line = (uint32_t)end;
}

static __attribute__((noinline)) void
paint_in_parts(mars_painter_t *painter, const mars_sprite_t *item, uint32_t line, uint32_t end)
{
    const bool has_squares = (item->mode & BLIT_SQUARES) != 0;
    for (mars_window_t window; line < end; line = window.end_line) {
        window.mode = item->mode;
        window.first_line = line;
        window.end_line = end;
        clip_sides(&window, painter, item);
        MARS_COUNT(painter, clipped_blits, 1);
        if (window.first_word >= window.end_word)
            continue;
        /* Squares keep their places on the screen, so a line may be left over at either end. */
        if (has_squares && (line % 2 != 0 || line + 1 == window.end_line)) {
            window.mode = window.mode - BLIT_SQUARES + BLIT_WORDS;
            window.end_line = line + 1;
        } else if (has_squares) {
            window.end_line &= ~1U;
        }
        blit_window(painter, item, &window);
    }
}

void mars_paint_bitmap(mars_painter_t *painter, const mars_sprite_t *item, uint32_t first_line,
                       uint32_t end_line)
{
    if (item->occluders.count != 0 || (item->mode & BLIT_SQUARES) != 0) {
        paint_in_parts(painter, item, first_line, end_line);
        return;
    }
    blit_window(painter, item,
                &(mars_window_t){item->mode, first_line, end_line,
                                 (uint32_t)item->first_word + BLIT_MARGIN,
                                 (uint32_t)item->end_word + BLIT_MARGIN});
}
