/* The HUD: baked glyphs, and spans for its lines and bars. */
#include "engine/art/utf8.h"
#include "ports/32x/model/painter.h"

enum { OUTLINE_COLOUR = COLOUR_HUD };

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

static int32_t screen_x(const hud_item_t *item, int32_t x)
{
    return (CONSOLE_WIDTH * HUD_PIXEL / 2 * (item->anchor + 1) + x + HUD_PIXEL / 2) / HUD_PIXEL;
}

static void paint_text(mars_painter_t *painter, const hud_item_t *item, uint8_t top, uint8_t bottom)
{
    size_t type = 0;
    while (type + 1 < TYPE_SIZES && (mars_art.types[type + 1].height - 1) * HUD_PIXEL <= item->size)
        type++;
    const int32_t height = mars_art.types[type].height;
    const uint8_t table[TYPE_INK_COUNT] = {0, OUTLINE_COLOUR, top, bottom};
    const weave_t weave = {{{table, table}, {table, table}}};
    int32_t x = screen_x(item, item->x) -
                font_text_width(item->text) * height / GLYPH_HEIGHT * (item->align + 1) / 2;
    for (const char *text = item->text; *text != '\0'; x += height) {
        const cel_t *cel = &mars_art.types[type].glyphs[font_glyph(utf8_next(&text))];
        const figure_t figure = {cel, x - cel->foot_x, item->y / HUD_PIXEL - cel->foot_y,
                                 cel->width, .height = cel->height};
        if (cel->width != 0)
            mars_paint_figure(painter, &figure, &weave, &(screen_t){0}, figure.top,
                              figure.top + figure.height);
    }
}

static void paint_clipped(mars_painter_t *painter, int32_t line, int32_t left, int32_t right,
                          uint8_t colour)
{
    if (line >= 0 && line < CONSOLE_HEIGHT && max32(left, 0) < min32(right, CONSOLE_WIDTH))
        mars_paint_span(painter, line, max32(left, 0), min32(right, CONSOLE_WIDTH),
                        mars_pair(colour, colour));
}

/* A bar; or a line, which slants from its upper end to its lower one and has round ends. */
static void paint_shape(mars_painter_t *painter, const hud_item_t *item, int32_t grow, uint8_t top,
                        uint8_t bottom)
{
    const bool rises = item->y1 < item->y;
    const int32_t upper_x = screen_x(item, rises ? item->x1 : item->x);
    const int32_t lower_x = screen_x(item, rises ? item->x : item->x1);
    const int32_t upper = min32(item->y, item->y1) / HUD_PIXEL;
    const int32_t lower = max32(item->y, item->y1) / HUD_PIXEL;
    const int32_t radius = item->size / (2 * HUD_PIXEL) + grow;
    const bool slants = item->kind == HUD_LINE && upper != lower;
    const int32_t slope = slants ? (lower_x - upper_x) * FINE / (lower - upper) : 0;

    for (int32_t line = upper - radius; line <= lower + radius; line++) {
        const int32_t beyond = max32(0, max32(upper - line, line - lower));
        int32_t half = radius;
        while (item->kind == HUD_LINE && half * half + beyond * beyond > radius * radius + radius)
            half--;
        const int32_t x =
            (upper_x * FINE + clamp32(line - upper, 0, lower - upper) * slope + FINE / 2) / FINE;
        const int32_t left = slants ? x : min32(upper_x, lower_x);
        const int32_t right = slants ? x + 1 : max32(upper_x, lower_x) + (item->kind == HUD_LINE);
        paint_clipped(painter, line, left - half, right + half,
                      2 * line <= upper + lower ? top : bottom);
    }
}

void mars_paint_hud(mars_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    painter->hud_colours = 0;
    colour_for(painter, HUD_OUTLINE_COLOUR);
    for (const hud_item_t *item = scene->hud; item < scene->hud + scene->hud_count; item++) {
        /* The earlier items have first call on the palette. */
        colour_for(painter, item->top);
        colour_for(painter, item->bottom);
        if (item->kind != HUD_TEXT)
            paint_shape(painter, item, 1, OUTLINE_COLOUR, OUTLINE_COLOUR);
    }
    for (int32_t i = scene->hud_count - 1; i >= 0; i--) {
        const hud_item_t *item = &scene->hud[i];
        const uint8_t top = colour_for(painter, item->top);
        const uint8_t bottom = colour_for(painter, item->bottom);
        if (item->kind == HUD_TEXT)
            paint_text(painter, item, top, bottom);
        else
            paint_shape(painter, item, 0, top, bottom);
    }
}
