/* Clips a placed bitmap against its occluders, and blits what is left. */
#include "ports/32x/model/painter.h"

/* A run gets the pixels whose middles are in it. Both of its ends round inward. */
static void set_up_blit(mars_blit_t *blit, const mars_sprite_t *item)
{
    const uint32_t left = (uint32_t)(item->left + BLIT_MARGIN);
    const uint32_t right = (uint32_t)(item->left + item->width + BLIT_MARGIN);
    const uint32_t step = (uint32_t)item->step;
    blit->rows = item->rows;
    if (item->is_mirrored) {
        blit->left = (mars_linear_t){0 - 2 * item->zoom, right * TEXEL_ONE + TEXEL_ONE / 2};
        blit->right = (mars_linear_t){0 - 2 * (item->zoom + 1), blit->left.start};
        blit->texel = (mars_linear_t){0 - step, right * step - step / 2};
    } else {
        blit->left = (mars_linear_t){2 * (item->zoom + 1), left * TEXEL_ONE + TEXEL_ONE / 2 - 1};
        blit->right = (mars_linear_t){2 * item->zoom, blit->left.start};
        blit->texel = (mars_linear_t){step, step / 2 - left * step};
    }
}

static void blit_lines(mars_painter_t *painter, mars_blit_t *blit, const mars_sprite_t *item,
                       uint32_t form, uint32_t first, uint32_t end)
{
    const uint32_t row_step = (uint32_t)item->row_step;
    const uint8_t *const(*tables)[2] = item->dither.tables;
    blit->mode = item->is_mirrored ? form + BLIT_MIRRORS : form;
    blit->first_byte = 2 * mars_first_word((int32_t)first);
    blit->row = (uint32_t)((int32_t)first - item->top) * row_step + row_step / 2;
    blit->row_step = form == BLIT_SQUARES ? 2 * row_step : row_step;
    blit->count = form == BLIT_SQUARES ? (end - first) / 2 : end - first;
    for (size_t i = 0; i < 2; i++) {
        blit->tables[i] = tables[first % 2][i];
        blit->next_tables[i] = tables[1 - first % 2][i];
    }
    MARS_COUNT(painter, blits, 1);
    mars_blit_sprite(blit, painter->vdp, &painter->stats.blitted);
}

/* Narrows the blit at the sides that are occluded on a line. Returns where that may change. */
static int32_t clip_sides(mars_blit_t *blit, const mars_painter_t *painter,
                          const mars_sprite_t *item, int32_t line, int32_t end)
{
    int32_t left = max32(item->left, 0);
    int32_t right = min32(item->left + item->width, CONSOLE_WIDTH);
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
    blit->least_x = (uint32_t)(left + BLIT_MARGIN);
    blit->end_x = (uint32_t)(right + BLIT_MARGIN);
    return end;
}

void mars_paint_bitmap(mars_painter_t *painter, const mars_sprite_t *item, mars_lines_t lines)
{
    mars_blit_t blit;
    set_up_blit(&blit, item);
    for (uint32_t line = lines.first, end; line < lines.end; line = end) {
        end = (uint32_t)clip_sides(&blit, painter, item, (int32_t)line, lines.end);
        if (blit.least_x >= blit.end_x)
            continue;
        uint32_t form = item->form;
        /* Squares keep their places on the screen, so a line may be left over at either end. */
        if (form == BLIT_SQUARES && (line % 2 != 0 || line + 1 == end)) {
            form = BLIT_WORDS;
            end = line + 1;
        } else if (form == BLIT_SQUARES) {
            end &= ~1U;
        }
        blit_lines(painter, &blit, item, form, line, end);
    }
}
