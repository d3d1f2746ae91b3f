/* Cuts a cel on the screen into sweeps. */
#include "ports/32x/model/painter.h"

/* A run gets the pixels whose middles are in it. Both of its ends round inward. */
static void aim(sweep_t *sweep, const decal_t *decal)
{
    const uint32_t left = (uint32_t)(decal->left + SWEEP_MARGIN);
    const uint32_t right = (uint32_t)(decal->left + decal->width + SWEEP_MARGIN);
    const uint32_t step = (uint32_t)decal->step;
    sweep->rows = decal->rows;
    if (decal->is_mirrored) {
        sweep->left = (linear_t){0 - 2 * decal->zoom, right * TEXEL_ONE + TEXEL_ONE / 2};
        sweep->right = (linear_t){0 - 2 * (decal->zoom + 1), sweep->left.start};
        sweep->texel = (linear_t){0 - step, right * step - step / 2};
    } else {
        sweep->left = (linear_t){2 * (decal->zoom + 1), left * TEXEL_ONE + TEXEL_ONE / 2 - 1};
        sweep->right = (linear_t){2 * decal->zoom, sweep->left.start};
        sweep->texel = (linear_t){step, step / 2 - left * step};
    }
}

static void sweep_lines(mars_painter_t *painter, sweep_t *sweep, const decal_t *decal,
                        uint32_t form, uint32_t first, uint32_t end)
{
    const uint32_t row_step = (uint32_t)decal->row_step;
    const uint8_t *const(*tables)[2] = decal->weave.tables;
    sweep->mode = decal->is_mirrored ? form + SWEEP_MIRRORS : form;
    sweep->first_byte = 2 * mars_first_word((int32_t)first);
    sweep->row = (uint32_t)((int32_t)first - decal->top) * row_step + row_step / 2;
    sweep->row_step = form == SWEEP_SQUARES ? 2 * row_step : row_step;
    sweep->count = form == SWEEP_SQUARES ? (end - first) / 2 : end - first;
    for (size_t i = 0; i < 2; i++) {
        sweep->tables[i] = tables[first % 2][i];
        sweep->next_tables[i] = tables[1 - first % 2][i];
    }
    TALLY(painter, sweeps, 1);
    mars_sweep(sweep, painter->vdp, &painter->tally.swept);
}

/* Narrows the sweep at whichever sides are covered on a line. Returns the line where that may
 * change. */
static int32_t trim(sweep_t *sweep, const mars_painter_t *painter, const decal_t *decal,
                    int32_t line, int32_t end)
{
    int32_t left = max32(decal->left, 0);
    int32_t right = min32(decal->left + decal->width, CONSOLE_WIDTH);
    for (size_t i = 0; i < decal->screen.count; i++) {
        const cover_t *cover = &painter->covers.covers[decal->screen.covers[i]];
        if (line >= cover->end || (cover->left > left && cover->right < right))
            continue;
        end = min32(end, line < cover->top ? cover->top : cover->end);
        if (line >= cover->top && cover->left <= left)
            left = max32(left, cover->right);
        else if (line >= cover->top)
            right = min32(right, cover->left);
    }
    sweep->least_x = (uint32_t)(left + SWEEP_MARGIN);
    sweep->end_x = (uint32_t)(right + SWEEP_MARGIN);
    return end;
}

void mars_paint_cel(mars_painter_t *painter, const decal_t *decal, lines_t lines)
{
    sweep_t sweep;
    aim(&sweep, decal);
    for (uint32_t line = lines.first, end; line < lines.end; line = end) {
        end = (uint32_t)trim(&sweep, painter, decal, (int32_t)line, lines.end);
        if (sweep.least_x >= sweep.end_x)
            continue;
        uint32_t form = decal->form;
        /* Squares keep their places on the screen, so a line may be left over at either end. */
        if (form == SWEEP_SQUARES && (line % 2 != 0 || line + 1 == end)) {
            form = SWEEP_WORDS;
            end = line + 1;
        } else if (form == SWEEP_SQUARES) {
            end &= ~1U;
        }
        sweep_lines(painter, &sweep, decal, form, line, end);
    }
}
