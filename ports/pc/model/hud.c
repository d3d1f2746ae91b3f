/* Draws the HUD's strokes as round-ended lines, each over a darker and wider one. */
#include "engine/art/font.h"
#include "ports/pc/model/painter.h"

enum {
    CAP_CORNERS = 7,
    SLANT = 6 /* text leans one across for this many up */
};

typedef struct {
    const painter_t *painter;
    const hud_item_t *item;
    int32_t height;  /* of the HUD's layout, in subpixels */
    int32_t outline; /* how much wider than its ink this pass is */
    ink_t ink;
} nib_t;

static int32_t scaled(const nib_t *nib, int32_t hud_units)
{
    return (int32_t)((int64_t)hud_units * nib->height / HUD_HEIGHT);
}

/* In a tall picture, the lower items keep to the bottom edge. */
static position_t locate(const nib_t *nib, int32_t x, int32_t y)
{
    if (nib->item->anchor == HUD_IN_SCENE)
        return projection_place(&nib->painter->projection, x, y, ONE);
    const painter_t *painter = nib->painter;
    const int32_t slack = y > HUD_HEIGHT * 2 / 3 ? painter->height * SUBPIXELS - nib->height : 0;
    return (position_t){painter->width * SUBPIXELS * (nib->item->anchor + 1) / 2 + scaled(nib, x),
                        slack + scaled(nib, y)};
}

static void paint_line(const nib_t *nib, position_t a, position_t b, int32_t radius)
{
    static const ratio_t arc[CAP_CORNERS][2] = {{0, -ONE}, {8192, -14189}, {14189, -8192},
                                                {ONE, 0},  {14189, 8192},  {8192, 14189},
                                                {0, ONE}};
    const int64_t dx = b.x - a.x;
    const int64_t dy = b.y - a.y;
    const int64_t length = fixed_root((uint64_t)(dx * dx + dy * dy));
    const int64_t reach = radius + nib->outline;
    const int32_t ux = (int32_t)(length != 0 ? dx * reach / length : reach);
    const int32_t uy = (int32_t)(length != 0 ? dy * reach / length : 0);
    position_t corners[2 * CAP_CORNERS];
    for (size_t i = 0; i < CAP_CORNERS; i++) {
        const int32_t x = fixed_scale(ux, arc[i][0]) - fixed_scale(uy, arc[i][1]);
        const int32_t y = fixed_scale(uy, arc[i][0]) + fixed_scale(ux, arc[i][1]);
        /* The outline sits a little low, as a shadow. */
        corners[i] = (position_t){b.x + x, b.y + y + nib->outline / 3};
        corners[CAP_CORNERS + i] = (position_t){a.x - x, a.y - y + nib->outline / 3};
    }
    paint_polygon(nib->painter, corners, 2 * CAP_CORNERS, &nib->ink, MAX_POSITION);
}

static position_t glyph_point(position_t foot, int32_t size, int32_t x, int32_t y)
{
    return (position_t){foot.x + (x * SLANT + y - GLYPH_HEIGHT / 2) * size / (GLYPH_HEIGHT * SLANT),
                        foot.y - y * size / GLYPH_HEIGHT};
}

static void paint_text(nib_t *nib)
{
    const hud_item_t *item = nib->item;
    const int32_t size = scaled(nib, item->size);
    position_t foot = locate(nib, item->x, item->y);
    foot.x -= font_text_width(item->text) * size / GLYPH_HEIGHT * (item->align + 1) / 2;
    nib->ink.top_y = foot.y - size;
    nib->ink.bottom_y = foot.y;
    pen_t pen = {.text = item->text};
    for (stroke_t stroke; font_next_stroke(&pen, &stroke);)
        paint_line(nib, glyph_point(foot, size, stroke.x0, stroke.y0),
                   glyph_point(foot, size, stroke.x1, stroke.y1), size * 2 / 17);
}

static void paint_shape(nib_t *nib)
{
    const hud_item_t *item = nib->item;
    const position_t a = locate(nib, item->x, item->y);
    const position_t b = locate(nib, item->x1, item->y1);
    const int32_t radius = scaled(nib, item->size) / 2;
    nib->ink.top_y = min32(a.y, b.y) - radius;
    nib->ink.bottom_y = max32(a.y, b.y) + radius;
    if (item->kind == HUD_LINE) {
        paint_line(nib, a, b, radius);
        return;
    }
    const int32_t grow = nib->outline;
    const int32_t lean = (b.y - a.y) / SLANT;
    const position_t corners[4] = {{a.x + lean - grow, a.y - grow},
                                   {b.x + lean + grow, a.y - grow},
                                   {b.x + grow, b.y + grow},
                                   {a.x - grow, b.y + grow}};
    paint_polygon(nib->painter, corners, 4, &nib->ink, MAX_POSITION);
}

void paint_hud(const painter_t *painter)
{
    nib_t nib = {.painter = painter,
                 .height = min32(painter->height * SUBPIXELS, painter->width * SUBPIXELS *
                                                                  (HUD_HEIGHT / HUD_PIXEL) /
                                                                  (HUD_MIN_WIDTH / HUD_PIXEL))};
    for (int32_t pass = 0; pass < 2; pass++) {
        nib.outline = scaled(&nib, pass * HUD_PIXEL * 3 / 4);
        for (int32_t i = 0; i < painter->scene->hud_count; i++) {
            nib.item = &painter->scene->hud[i];
            nib.ink =
                (ink_t){pass == 0 ? nib.item->top : HUD_OUTLINE_COLOUR,
                        pass == 0 ? nib.item->bottom : HUD_OUTLINE_COLOUR, .samples = ALL_SAMPLES};
            if (nib.item->kind == HUD_TEXT)
                paint_text(&nib);
            else
                paint_shape(&nib);
        }
    }
}
