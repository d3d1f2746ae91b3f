#include "ports/pc/model/scaler.h"

#include "engine/math/fixed.h"
#include "ports/common/model/console_timing.h"

/* A line is in strips, of which the last is the dim gap between scanlines. */
enum { STRIPS = 3, GAP_BRIGHTNESS_PERCENT = 45, WHOLE = 256 };

/* A sum of colours whose weights come to WHOLE at most. */
typedef struct {
    uint32_t red_and_blue, green;
} blend_t;

static void add(blend_t *blend, colour_t colour, uint32_t weight)
{
    blend->red_and_blue += (colour & 0xFF00FF) * weight;
    blend->green += (colour & 0x00FF00) * weight;
}

static colour_t mean(blend_t blend)
{
    return ((blend.red_and_blue + 0x800080) >> 8 & 0xFF00FF) |
           ((blend.green + 0x8000) >> 8 & 0x00FF00);
}

/* How much of target pixel `to` lies before source pixel `from`, out of WHOLE. */
static uint32_t share_before(int32_t from, int32_t sources, int32_t to, int32_t targets)
{
    return (uint32_t)(clamp32(from * targets - to * sources, 0, sources) * WHOLE / sources);
}

static void blend_lines(colour_t line[CONSOLE_WIDTH], const picture_t *source, int32_t y,
                        int32_t height, bool has_scanlines)
{
    const int32_t strips = source->height * STRIPS;
    blend_t blends[CONSOLE_WIDTH] = {{0}};
    for (int32_t from = y * source->height / height; from * height < (y + 1) * source->height;
         from++) {
        const uint32_t gap = share_before((from + 1) * STRIPS - 1, strips, y, height);
        const uint32_t weight = gap - share_before(from * STRIPS, strips, y, height) +
                                (share_before((from + 1) * STRIPS, strips, y, height) - gap) *
                                    (has_scanlines ? GAP_BRIGHTNESS_PERCENT : 100) / 100;
        for (int32_t x = 0; x < source->width; x++)
            add(&blends[x], source->pixels[from * source->width + x], weight);
    }
    for (int32_t x = 0; x < source->width; x++)
        line[x] = mean(blends[x]);
}

/* For making a line narrower. */
static void squeeze(colour_t *pixels, int32_t width, const colour_t line[], int32_t line_width)
{
    for (int32_t x = 0, from = 0; x < width; x++) {
        blend_t blend = {0};
        uint32_t used = 0;
        for (; (from + 1) * width < (x + 1) * line_width; from++) {
            const uint32_t share = share_before(from + 1, line_width, x, width);
            add(&blend, line[from], share - used);
            used = share;
        }
        add(&blend, line[from], WHOLE - used);
        pixels[x] = mean(blend);
    }
}

/* Where each pixel of a line ends in a wider one: at a pixel, of which it has a share. */
typedef struct {
    int32_t at;
    uint32_t share;
    bool is_split;
} seam_t;

static void stretch(colour_t *pixels, const seam_t seams[], const colour_t line[],
                    int32_t line_width)
{
    int32_t x = 0;
    for (int32_t from = 0; from < line_width; from++) {
        const seam_t seam = seams[from];
        while (x < seam.at)
            pixels[x++] = line[from];
        if (seam.is_split)
            pixels[x++] =
                colour_mix(line[from + 1], line[from], (ratio_t)seam.share * (ONE / WHOLE));
    }
}

/* Whether a row lies wholly within the same line, and strip of it, as the row above. */
static bool repeats_row_above(int32_t y, int32_t height, int32_t lines, bool has_scanlines)
{
    const int32_t parts = has_scanlines ? lines * STRIPS : lines;
    return y > 0 && (y - 1) * parts / height == ((y + 1) * parts - 1) / height;
}

void scale_into_pane(const picture_t *target, pane_t pane, const picture_t *source,
                     bool has_scanlines)
{
    seam_t seams[CONSOLE_WIDTH];
    for (int32_t from = 0; from < source->width; from++) {
        const int32_t at = (from + 1) * pane.width / source->width;
        seams[from] = (seam_t){at, share_before(from + 1, source->width, at, pane.width),
                               (from + 1) * pane.width % source->width != 0};
    }
    for (int32_t y = 0; y < pane.height; y++) {
        colour_t *pixels = &target->pixels[(pane.top + y) * target->width + pane.left];
        if (repeats_row_above(y, pane.height, source->height, has_scanlines)) {
            __builtin_memcpy(pixels, pixels - target->width, (size_t)pane.width * sizeof *pixels);
            continue;
        }
        colour_t line[CONSOLE_WIDTH + 1] = {0};
        blend_lines(line, source, y, pane.height, has_scanlines);
        if (pane.width >= source->width)
            stretch(pixels, seams, line, source->width);
        else
            squeeze(pixels, pane.width, line, source->width);
    }
}
