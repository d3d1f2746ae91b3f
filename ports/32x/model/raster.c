/* The two ways that pixels reach the frame buffer: spans, and scaled cels. */
#include "ports/32x/model/painter.h"

enum {
    LEAST_FILL_WORDS = 6, /* fewer are quicker written than set up */
    TEXEL = 1 << 16,
};

static uint32_t first_byte_of(int32_t line)
{
    return 2 * (uint32_t)(MARS_LINE_TABLE_WORDS + line * LINE_WORDS);
}

void mars_paint_span(mars_painter_t *painter, int32_t line, int32_t left, int32_t right,
                     uint16_t pair)
{
    mars_vdp_t *vdp = painter->vdp;
    uint32_t byte = first_byte_of(line) + (uint32_t)left;
    const uint32_t end_byte = first_byte_of(line) + (uint32_t)right;
    painter->tally.spans++;
    if (byte % 2 != 0)
        mars_write_byte(vdp, byte++, (uint8_t)pair);
    if (end_byte % 2 != 0 && byte < end_byte)
        mars_write_byte(vdp, end_byte - 1, (uint8_t)(pair >> 8));
    const bool is_solid = pair >> 8 != 0 && (pair & 0xFF) != 0;
    const int32_t end = (int32_t)(end_byte / 2);
    int32_t word = (int32_t)(byte / 2);
    while (is_solid && end - word >= LEAST_FILL_WORDS) {
        const int32_t count = min32(end, (word | (MARS_PAGE_WORDS - 1)) + 1) - word;
        mars_fill(vdp, (uint16_t)word, count, pair);
        word += count;
    }
    for (; word < end; word++)
        mars_overwrite_word(vdp, (uint16_t)word, pair);
}

/* A stretch of one line of a figure. Positions in the texels are in 1/TEXEL. */
typedef struct {
    const uint8_t *texels;
    int32_t at, step;
    uint32_t byte, end_byte;
} run_t;

static void paint_run(mars_painter_t *painter, run_t run, const uint8_t *even, const uint8_t *odd)
{
    mars_vdp_t *vdp = painter->vdp;
    const int32_t pixels = (int32_t)(run.end_byte - run.byte);
    /* Where a texel covers two pixels or more, one fetch serves a whole word. */
    const bool is_coarse = abs32(run.step) <= TEXEL / 2;
    painter->tally.runs++;
    painter->tally.texels += is_coarse ? pixels / 2 : pixels;
    if (run.byte % 2 != 0) {
        mars_write_byte(vdp, run.byte++, odd[run.texels[run.at >> 16]]);
        run.at += run.step;
    }
    const int32_t second = is_coarse ? 0 : run.step;
    for (; run.byte + 1 < run.end_byte; run.byte += 2, run.at += 2 * run.step)
        mars_overwrite_word(
            vdp, (uint16_t)(run.byte / 2),
            mars_pair(even[run.texels[run.at >> 16]], odd[run.texels[(run.at + second) >> 16]]));
    if (run.byte < run.end_byte)
        mars_write_byte(vdp, run.byte, even[run.texels[run.at >> 16]]);
}

/* How a figure's pixels fall on its cel, in 1/TEXEL. */
typedef struct {
    const figure_t *figure;
    int32_t step, zoom; /* each the other's reciprocal */
} ruler_t;

/* The first of a figure's pixels whose middle is at or past a texel. */
static int32_t pixel_at(const ruler_t *ruler, int32_t texel)
{
    int32_t pixel = texel * ruler->zoom >> 16;
    while (pixel * ruler->step + ruler->step / 2 < texel * TEXEL)
        pixel++;
    return min32(pixel, ruler->figure->width);
}

static void paint_row(mars_painter_t *painter, const ruler_t *ruler, int32_t row, int32_t line,
                      const uint8_t *const tables[2])
{
    const figure_t *figure = ruler->figure;
    const uint8_t *data = &mars_art.texels[figure->cel->data];
    const uint8_t *record = &data[row * ROW_BYTES];
    const uint8_t *texels = &data[record[0] << 8 | record[1]];
    for (const uint8_t *ends = record + 2; ends < record + ROW_BYTES && ends[0] != ends[1];
         ends += 2) {
        const int32_t first = pixel_at(ruler, 2 * ends[0]);
        const int32_t end = pixel_at(ruler, 2 * ends[1]);
        const int32_t left =
            max32(0, figure->left + (figure->is_mirrored ? figure->width - end : first));
        const int32_t right = min32(
            CONSOLE_WIDTH, figure->left + (figure->is_mirrored ? figure->width - first : end));
        const int32_t start =
            figure->is_mirrored ? figure->left + figure->width - 1 - left : left - figure->left;
        if (left < right)
            paint_run(painter,
                      (run_t){texels, start * ruler->step + ruler->step / 2 - 2 * ends[0] * TEXEL,
                              figure->is_mirrored ? -ruler->step : ruler->step,
                              first_byte_of(line) + (uint32_t)left,
                              first_byte_of(line) + (uint32_t)right},
                      tables[0], tables[1]);
        texels += 2 * (ends[1] - ends[0]);
    }
}

void mars_paint_figure(mars_painter_t *painter, const figure_t *figure, const weave_t *weave,
                       int32_t first_line, int32_t end_line)
{
    const cel_t *cel = figure->cel;
    const ruler_t ruler = {figure, cel->width * TEXEL / figure->width,
                           figure->width * TEXEL / cel->width};
    const int32_t row_step = cel->height * TEXEL / figure->height;
    const int32_t end = min32(end_line, CONSOLE_HEIGHT);
    int32_t line = max32(first_line, 0);
    painter->tally.figures++;
    for (int32_t row = (line - figure->top) * row_step + row_step / 2; line < end;
         line++, row += row_step)
        paint_row(painter, &ruler, row >> 16, line, weave->tables[line & 1]);
}
