/* The HUD: baked glyphs, and spans for its lines and bars. */
#include "engine/art/utf8.h"
#include "ports/32x/model/painter.h"

enum { OUTLINE_COLOUR = COLOUR_HUD };
enum { GLYPH_MARGIN = 4 }; /* lines, for an outline, a shadow or a tail */

static uint8_t nearest_colour(const mars_painter_t *painter, uint16_t wanted)
{
    int32_t nearest = 1;
    for (int32_t index = 1, least = INT32_MAX; index < MARS_COLOURS; index++) {
        int32_t error = 0;
        for (int32_t shift = 0; shift < 15; shift += 5)
            error += abs32((painter->palette[index] >> shift & 31) - (wanted >> shift & 31));
        nearest = error < least ? index : nearest;
        least = min32(least, error);
    }
    return (uint8_t)nearest;
}

/* Takes the next free entry for a colour that has none, until they run out. */
static uint8_t colour_for(mars_painter_t *painter, colour_t colour)
{
    const uint16_t wanted = mars_colour(colour);
    int32_t index = COLOUR_HUD;
    while (index < COLOUR_HUD + painter->hud_colours && painter->palette[index] != wanted)
        index++;
    if (index == MARS_COLOURS)
        return nearest_colour(painter, wanted);
    painter->palette[index] = wanted;
    painter->hud_colours = max32(painter->hud_colours, index + 1 - COLOUR_HUD);
    return (uint8_t)index;
}

static inline int32_t pixel_of(int32_t position)
{
    _Static_assert(HUD_PIXEL == 1 << 3, "the shift below");
    return shift_down(position, 3);
}

static inline int32_t screen_x(const hud_item_t *item, int32_t x)
{
    return CONSOLE_WIDTH / 2 * (item->anchor + 1) + pixel_of(x + HUD_PIXEL / 2);
}

/* These return lines that may be a few more than it touches. */
static mars_lines_t place_text(mars_hud_item_t *placed, const hud_item_t *item)
{
    uint8_t font = 0;
    while (font + 1 < MARS_FONTS && (mars_art.fonts[font + 1].height - 1) * HUD_PIXEL <= item->size)
        font++;
    const int32_t height = mars_art.fonts[font].height;
    const int32_t width = font_text_width(item->text) * height / GLYPH_HEIGHT;
    placed->font = font;
    placed->xs[0] = (int16_t)(screen_x(item, item->x) - width * (item->align + 1) / 2);
    placed->lines[0] = (int16_t)(pixel_of(item->y));
    return mars_lines(placed->lines[0] - height - GLYPH_MARGIN, placed->lines[0] + GLYPH_MARGIN);
}

static mars_lines_t place_lettering(mars_hud_item_t *placed, const hud_item_t *item,
                                    const lettering_t *image)
{
    placed->xs[0] = (int16_t)(screen_x(item, item->x) + lettering_left(image, item->align));
    placed->lines[0] = (int16_t)(pixel_of(item->y) + 1 - image->baseline);
    return mars_lines(placed->lines[0], placed->lines[0] + image->height);
}

static mars_lines_t place_shape(mars_hud_item_t *placed, const hud_item_t *item)
{
    const bool rises = item->y1 < item->y;
    const int32_t upper_x = screen_x(item, rises ? item->x1 : item->x);
    const int32_t lower_x = screen_x(item, rises ? item->x : item->x1);
    const int32_t upper = pixel_of(rises ? item->y1 : item->y);
    const int32_t lower = pixel_of(rises ? item->y : item->y1);
    const bool slants = item->kind == HUD_LINE && upper != lower;
    placed->xs[0] = (int16_t)(slants ? upper_x : min32(upper_x, lower_x));
    placed->xs[1] =
        (int16_t)((slants ? upper_x : max32(upper_x, lower_x)) + (item->kind == HUD_LINE));
    placed->lines[0] = (int16_t)upper;
    placed->lines[1] = (int16_t)lower;
    placed->radius = (int16_t)(pixel_of(item->size) >> 1);
    placed->slope = slants ? (lower_x - upper_x) * FINE / (lower - upper) : 0;
    if (min32(upper_x, lower_x) <= placed->radius + 1 ||
        max32(upper_x, lower_x) >= CONSOLE_WIDTH - placed->radius - 2)
        return (mars_lines_t){0}; /* nothing is clipped at the sides */
    return mars_lines(upper - placed->radius - 1, lower + placed->radius + 2);
}

void mars_place_hud(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    painter->hud_colours = 0;
    colour_for(painter, HUD_OUTLINE_COLOUR);
    mars_bins_clear(&painter->hud_bins);
    /* Earlier items get palette entries first. */
    for (int32_t i = 0; i < scene->hud_count; i++) {
        const hud_item_t *item = &scene->hud[i];
        mars_hud_item_t *placed = &painter->hud_items[i];
        const bool is_like_last =
            i > 0 && item->top == item[-1].top && item->bottom == item[-1].bottom;
        placed->kind = (uint8_t)item->kind;
        placed->inks[0] = is_like_last ? placed[-1].inks[0] : colour_for(painter, item->top);
        placed->inks[1] = is_like_last ? placed[-1].inks[1] : colour_for(painter, item->bottom);
        const lettering_t *image = scene_lettering(scene, item);
        if (image != NULL)
            mars_bins_add(&painter->hud_bins, i, place_lettering(placed, item, image));
        else
            mars_bins_add(&painter->hud_bins, i,
                          item->kind == HUD_TEXT ? place_text(placed, item)
                                                 : place_shape(placed, item));
    }
}

/* A glyph's inks are its outline and two colours, so a table of 16 gives a word at a time. */
static void paint_glyph(mars_painter_t *painter, const atlas_bitmap_t *bitmap, int32_t left,
                        int32_t top, const uint16_t pairs[], mars_lines_t lines)
{
    const int32_t first = max32(top, lines.first);
    const int32_t end = min32(top + bitmap->height, lines.end);
    const uint32_t width = ((uint32_t)bitmap->width + 2) / 2; /* in words */
    if (first >= end || left < 0 || left + bitmap->width > CONSOLE_WIDTH)
        return;
    const uint32_t rows = (uint32_t)(first - top + (left & 1 ? bitmap->height : 0));
    MARS_COUNT(painter, glyphs, 1);
    MARS_COUNT(painter, glyph_words, (end - first) * (int32_t)width);
    mars_blit_glyph(&(mars_glyph_blit_t){mars_first_word(first) + (uint32_t)left / 2, width,
                                         (uint32_t)(end - first),
                                         &mars_art.texels[bitmap->data + rows * width], pairs},
                    painter->vdp);
}

static void paint_text(mars_painter_t *painter, const mars_hud_item_t *placed, const char *text,
                       mars_lines_t lines)
{
    const uint8_t colours[GLYPH_INK_COUNT] = {0, OUTLINE_COLOUR, placed->inks[0], placed->inks[1]};
    uint16_t pairs[GLYPH_INK_COUNT * GLYPH_INK_COUNT];
#pragma GCC unroll 16
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        pairs[i] = mars_pair(colours[i / GLYPH_INK_COUNT], colours[i % GLYPH_INK_COUNT]);
    for (int32_t x = placed->xs[0]; *text != '\0'; x += mars_art.fonts[placed->font].height) {
        const atlas_bitmap_t *bitmap = &mars_art.fonts[placed->font].glyphs[font_next_glyph(&text)];
        paint_glyph(painter, bitmap, x - bitmap->foot_x, placed->lines[0] - bitmap->foot_y, pairs,
                    lines);
    }
}

/* Half the width of a line's round end, so many lines beyond it. */
static int32_t half_at(int32_t radius, int32_t beyond)
{
    int32_t half = radius;
    while (half * half + beyond * beyond > radius * radius + radius)
        half--;
    return half;
}

/* Some lines of a shape, `half` pixels wider at each side than it is at the line `along`. */
static inline void paint_spans(mars_painter_t *painter, const mars_hud_item_t *placed, int32_t half,
                               int32_t along, int32_t first, int32_t end, uint32_t colour)
{
    const int32_t fine_x =
        (placed->xs[0] - half) * FINE + FINE / 2 + (along - placed->lines[0]) * placed->slope;
    const mars_line_blit_t blit = {
        .fine_byte = 2 * mars_first_word(first) * FINE + (uint32_t)fine_x,
        .fine_step = (uint32_t)(2 * LINE_WORDS * FINE + placed->slope),
        .width = (uint32_t)(placed->xs[1] - placed->xs[0] + 2 * half),
        .lines = (uint32_t)(end - first),
        .colour = colour,
    };
    MARS_COUNT(painter, line_blits, 1);
    MARS_COUNT(painter, line_blit_rows, end - first);
    mars_blit_line(&blit, painter->vdp);
}

static __attribute__((noinline)) void paint_round_ends(mars_painter_t *painter,
                                                       const mars_hud_item_t *placed,
                                                       int32_t radius, const uint8_t inks[2],
                                                       mars_lines_t lines)
{
    const int32_t upper = placed->lines[0];
    const int32_t lower = placed->lines[1];
    for (int32_t line = max32(upper - radius, lines.first); line < min32(upper, lines.end); line++)
        paint_spans(painter, placed, half_at(radius, upper - line), upper, line, line + 1, inks[0]);
    for (int32_t line = max32(lower + 1, lines.first); line < min32(lower + radius + 1, lines.end);
         line++)
        paint_spans(painter, placed, half_at(radius, line - lower), lower, line, line + 1, inks[1]);
}

/* A bar; or a line, which slants from its upper end to its lower one. A thick line has round ends,
 * and so has one so flat that it would run on far past them. */
static __attribute__((noinline)) void paint_shape(mars_painter_t *painter,
                                                  const mars_hud_item_t *placed, int32_t radius,
                                                  const uint8_t inks[2], mars_lines_t lines)
{
    const bool is_round = placed->kind == HUD_LINE && (radius > 1 || abs32(placed->slope) > FINE);
    const int32_t beyond = is_round ? 0 : radius;
    const int32_t first = max32(placed->lines[0] - beyond, lines.first);
    const int32_t end = min32(placed->lines[1] + beyond + 1, lines.end);
    const int32_t middle =
        inks[0] != inks[1] ? clamp32(((placed->lines[0] + placed->lines[1]) >> 1) + 1, first, end)
                           : end;
    if (first < middle)
        paint_spans(painter, placed, radius, first, first, middle, inks[0]);
    if (middle < end)
        paint_spans(painter, placed, radius, middle, middle, end, inks[1]);
    if (is_round)
        paint_round_ends(painter, placed, radius, inks, lines);
}

/* A pixel at a time, in the ink of its upper or its lower half. */
static void paint_lettering(mars_painter_t *painter, const mars_hud_item_t *placed,
                            const lettering_t *image, mars_lines_t lines)
{
    const int32_t top = placed->lines[0];
    for (int32_t line = max32(top, lines.first); line < min32(top + image->height, lines.end);
         line++) {
        const uint8_t ink = placed->inks[line - top > image->baseline * 2 / 3];
        for (int32_t x = max32(placed->xs[0], 0);
             x < min32(placed->xs[0] + image->width, CONSOLE_WIDTH); x++) {
            const lettering_part_t part = lettering_part(image, x - placed->xs[0], line - top);
            if (part != LETTERING_CLEAR)
                paint_spans(painter, &(mars_hud_item_t){.xs = {(int16_t)x, (int16_t)(x + 1)}}, 0, 0,
                            line, line + 1, part == LETTERING_INK ? ink : OUTLINE_COLOUR);
        }
    }
}

void mars_paint_hud(mars_painter_t *painter, int32_t strip)
{
    static const uint8_t outline[2] = {OUTLINE_COLOUR, OUTLINE_COLOUR};
    const mars_lines_t lines = mars_strip_lines(strip);
    const uint8_t *first = painter->hud_bins.members[strip];
    const uint8_t *end = first + painter->hud_bins.counts[strip];
    MARS_COUNT(painter, hud_parts, painter->hud_bins.counts[strip]);
    for (const uint8_t *member = first; member < end; member++) {
        const mars_hud_item_t *placed = &painter->hud_items[*member];
        if (placed->kind != HUD_TEXT)
            paint_shape(painter, placed, placed->radius + 1, outline, lines);
    }
    while (end > first) {
        const mars_hud_item_t *placed = &painter->hud_items[*--end];
        const lettering_t *image = scene_lettering(painter->scene, &painter->scene->hud[*end]);
        if (image != NULL)
            paint_lettering(painter, placed, image, lines);
        else if (placed->kind == HUD_TEXT)
            paint_text(painter, placed, painter->scene->hud[*end].text, lines);
        else
            paint_shape(painter, placed, placed->radius, placed->inks, lines);
    }
}
