#include "ports/pc/model/monitor.h"

#include "engine/math/fixed.h"
#include "ports/common/model/console.h"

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

static void stretch(colour_t *pixels, int32_t width, const colour_t line[], int32_t line_width)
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

void monitor_show(const picture_t *target, pane_t pane, const picture_t *source, bool has_scanlines)
{
    for (int32_t y = 0; y < pane.height; y++) {
        colour_t line[CONSOLE_WIDTH] = {0};
        blend_lines(line, source, y, pane.height, has_scanlines);
        stretch(&target->pixels[(pane.top + y) * target->width + pane.left], pane.width, line,
                source->width);
    }
}
