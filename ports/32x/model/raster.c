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

/* A stretch of one line of a figure, or of two. Positions in the texels are in 1/TEXEL. */
typedef struct {
    const uint8_t *texels;
    int32_t at, step;
    int32_t line, lines, left, right;
} run_t;

/* For a pixel that shares its word with none. */
static void paint_pixel(mars_vdp_t *vdp, const run_t *run, const weave_t *weave, int32_t x)
{
    const uint8_t texel = run->texels[(run->at + (x - run->left) * run->step) >> 16];
    for (int32_t line = run->line; line < run->line + run->lines; line++)
        mars_write_byte(vdp, first_byte_of(line) + (uint32_t)x,
                        weave->tables[line & 1][x & 1][texel]);
}

static void paint_run(mars_painter_t *painter, const run_t *run, const weave_t *weave,
                      bool is_coarse)
{
    mars_vdp_t *vdp = painter->vdp;
    const uint8_t *const *upper = weave->tables[run->line & 1];
    const uint8_t *const *lower = weave->tables[1];
    painter->tally.texels += (run->right - run->left) >> is_coarse;
    if (run->left % 2 != 0)
        paint_pixel(vdp, run, weave, run->left);
    if (run->right % 2 != 0)
        paint_pixel(vdp, run, weave, run->right - 1);
    const uint32_t first_word = first_byte_of(run->line) / 2;
    int32_t at = run->at + (run->left % 2 != 0 ? run->step : 0);
    for (uint32_t word = first_word + (uint32_t)(run->left + 1) / 2;
         word < first_word + (uint32_t)run->right / 2; word++, at += 2 * run->step) {
        const uint8_t even = run->texels[at >> 16];
        const uint8_t odd = is_coarse ? even : run->texels[(at + run->step) >> 16];
        mars_overwrite_word(vdp, (uint16_t)word, mars_pair(upper[0][even], upper[1][odd]));
        if (run->lines == 2)
            mars_overwrite_word(vdp, (uint16_t)(word + LINE_WORDS),
                                mars_pair(lower[0][even], lower[1][odd]));
    }
}

/* How a figure's pixels fall on its cel, in 1/TEXEL. */
typedef struct {
    const figure_t *figure;
    const weave_t *weave;
    const screen_t *screen;
    int32_t step, zoom; /* each the other's reciprocal */
    bool is_coarse;
} ruler_t;

/* The first of a figure's pixels whose middle is at or past a texel. */
static int32_t pixel_at(const ruler_t *ruler, int32_t texel)
{
    int32_t pixel = texel * ruler->zoom >> 16;
    while (pixel * ruler->step + ruler->step / 2 < texel * TEXEL)
        pixel++;
    return min32(pixel, ruler->figure->width);
}

/* Returns how many of the row's texels it spanned. */
static int32_t paint_row(mars_painter_t *painter, const ruler_t *ruler, int32_t row, int32_t line,
                         int32_t lines)
{
    const figure_t *figure = ruler->figure;
    const uint8_t *data = &mars_art.texels[figure->cel->data];
    const uint8_t *record = &data[row * ROW_BYTES];
    const uint8_t *texels = &data[record[0] << 8 | record[1]];
    int32_t pixels = 0;
    for (const uint8_t *ends = record + 2; ends < record + ROW_BYTES && ends[0] != ends[1];
         ends += 2) {
        const int32_t first = pixel_at(ruler, 2 * ends[0]);
        const int32_t end = pixel_at(ruler, 2 * ends[1]);
        int32_t left = max32(0, figure->left + (figure->is_mirrored ? figure->width - end : first));
        int32_t right = min32(CONSOLE_WIDTH,
                              figure->left + (figure->is_mirrored ? figure->width - first : end));
        cover_trim(ruler->screen, line, &left, &right);
        painter->tally.cover_tests += ruler->screen->count;
        painter->tally.runs++;
        const int32_t start =
            figure->is_mirrored ? figure->left + figure->width - 1 - left : left - figure->left;
        if (left < right)
            paint_run(painter,
                      &(run_t){texels, start * ruler->step + ruler->step / 2 - 2 * ends[0] * TEXEL,
                               figure->is_mirrored ? -ruler->step : ruler->step, line, lines, left,
                               right},
                      ruler->weave, ruler->is_coarse);
        pixels += max32(right - left, 0);
        texels += 2 * (ends[1] - ends[0]);
    }
    return pixels * ruler->step / TEXEL;
}

void mars_paint_figure(mars_painter_t *painter, const figure_t *figure, const weave_t *weave,
                       const screen_t *screen, int32_t first_line, int32_t end_line)
{
    const cel_t *cel = figure->cel;
    const int32_t step = cel->width * TEXEL / figure->width;
    /* Where a texel covers two pixels or more, nothing is lost by being coarse. */
    const ruler_t ruler = {figure,
                           weave,
                           screen,
                           step,
                           figure->width * TEXEL / cel->width,
                           screen->is_coarse || step <= TEXEL / 2};
    const int32_t row_step = cel->height * TEXEL / figure->height;
    const int32_t end = min32(end_line, CONSOLE_HEIGHT);
    int32_t line = max32(first_line, 0);
    painter->tally.figures++;
    for (int32_t cached = -1; line < end;) {
        const int32_t row = ((line - figure->top) * row_step + row_step / 2) >> 16;
        const int32_t lines = 1 + (screen->is_coarse && line % 2 == 0 && line + 1 < end);
        const int32_t texels = paint_row(painter, &ruler, row, line, lines);
        if (row != cached)
            painter->tally.cartridge_bytes += ROW_BYTES + texels;
        cached = row;
        line += lines;
    }
}
