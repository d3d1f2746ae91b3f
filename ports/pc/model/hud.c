/* Draws the HUD's strokes as round-ended lines, each over a darker and wider one. */
#include "engine/art/font.h"
#include "ports/pc/model/painter.h"

enum {
    CAP_CORNERS = 7,
    SLANT = 6 /* text leans one across for this many up */
};

typedef struct {
    const pc_painter_t *painter;
    const hud_item_t *item;
    int32_t height;  /* of the HUD's layout, in subpixels */
    int32_t outline; /* how much wider than its ink this pass is */
    pc_ink_t ink;
} hud_pass_t;

static int32_t scaled(const hud_pass_t *hud, int32_t hud_units)
{
    return (int32_t)((int64_t)hud_units * hud->height / HUD_HEIGHT);
}

/* In a tall picture, the lower items keep to the bottom edge. */
static point2d_t locate(const hud_pass_t *hud, int32_t x, int32_t y)
{
    if (hud->item->anchor == HUD_IN_SCENE)
        return projection_place(&hud->painter->projection, x, y, ONE);
    const pc_painter_t *painter = hud->painter;
    const int32_t slack = y > HUD_HEIGHT * 2 / 3 ? painter->height * SUBPIXELS - hud->height : 0;
    return (point2d_t){painter->width * SUBPIXELS * (hud->item->anchor + 1) / 2 + scaled(hud, x),
                       slack + scaled(hud, y)};
}

static void paint_line(const hud_pass_t *hud, point2d_t a, point2d_t b, int32_t radius)
{
    static const ratio_t arc[CAP_CORNERS][2] = {{0, -ONE}, {8192, -14189}, {14189, -8192},
                                                {ONE, 0},  {14189, 8192},  {8192, 14189},
                                                {0, ONE}};
    const int64_t dx = b.x - a.x;
    const int64_t dy = b.y - a.y;
    const int64_t length = fixed_root((uint64_t)(dx * dx + dy * dy));
    const int64_t reach = radius + hud->outline;
    const int32_t ux = (int32_t)(length != 0 ? dx * reach / length : reach);
    const int32_t uy = (int32_t)(length != 0 ? dy * reach / length : 0);
    point2d_t corners[2 * CAP_CORNERS];
    for (size_t i = 0; i < CAP_CORNERS; i++) {
        const int32_t x = fixed_scale(ux, arc[i][0]) - fixed_scale(uy, arc[i][1]);
        const int32_t y = fixed_scale(uy, arc[i][0]) + fixed_scale(ux, arc[i][1]);
        /* The outline sits a little low, as a shadow. */
        corners[i] = (point2d_t){b.x + x, b.y + y + hud->outline / 3};
        corners[CAP_CORNERS + i] = (point2d_t){a.x - x, a.y - y + hud->outline / 3};
    }
    pc_paint_polygon(hud->painter, corners, 2 * CAP_CORNERS, &hud->ink, MAX_POSITION);
}

static point2d_t glyph_point(point2d_t foot, int32_t size, int32_t x, int32_t y)
{
    return (point2d_t){foot.x + (x * SLANT + y - GLYPH_HEIGHT / 2) * size / (GLYPH_HEIGHT * SLANT),
                       foot.y - y * size / GLYPH_HEIGHT};
}

static void paint_text(hud_pass_t *hud)
{
    const hud_item_t *item = hud->item;
    const int32_t size = scaled(hud, item->size);
    point2d_t foot = locate(hud, item->x, item->y);
    foot.x -= font_text_width(item->text) * size / GLYPH_HEIGHT * (item->align + 1) / 2;
    hud->ink.top_y = foot.y - size;
    hud->ink.bottom_y = foot.y;
    pen_t pen = {.text = item->text};
    for (font_stroke_t stroke; font_next_stroke(&pen, &stroke);)
        paint_line(hud, glyph_point(foot, size, stroke.x0, stroke.y0),
                   glyph_point(foot, size, stroke.x1, stroke.y1), size * 2 / 17);
}

static void paint_shape(hud_pass_t *hud)
{
    const hud_item_t *item = hud->item;
    const point2d_t a = locate(hud, item->x, item->y);
    const point2d_t b = locate(hud, item->x1, item->y1);
    const int32_t radius = scaled(hud, item->size) / 2;
    hud->ink.top_y = min32(a.y, b.y) - radius;
    hud->ink.bottom_y = max32(a.y, b.y) + radius;
    if (item->kind == HUD_LINE) {
        paint_line(hud, a, b, radius);
        return;
    }
    const int32_t grow = hud->outline;
    const int32_t lean = (b.y - a.y) / SLANT;
    const point2d_t corners[4] = {{a.x + lean - grow, a.y - grow},
                                  {b.x + lean + grow, a.y - grow},
                                  {b.x + grow, b.y + grow},
                                  {a.x - grow, b.y + grow}};
    pc_paint_polygon(hud->painter, corners, 4, &hud->ink, MAX_POSITION);
}

void pc_paint_hud(const pc_painter_t *painter)
{
    hud_pass_t hud = {.painter = painter,
                      .height = min32(painter->height * SUBPIXELS,
                                      painter->width * SUBPIXELS * (HUD_HEIGHT / HUD_PIXEL) /
                                          (HUD_MIN_WIDTH / HUD_PIXEL))};
    for (int32_t pass = 0; pass < 2; pass++) {
        hud.outline = scaled(&hud, pass * HUD_PIXEL * 3 / 4);
        for (int32_t i = 0; i < painter->scene->hud_count; i++) {
            hud.item = &painter->scene->hud[i];
            hud.ink = (pc_ink_t){pass == 0 ? hud.item->top : HUD_OUTLINE_COLOUR,
                                 pass == 0 ? hud.item->bottom : HUD_OUTLINE_COLOUR,
                                 .samples = ALL_SAMPLES};
            if (hud.item->kind == HUD_TEXT)
                paint_text(&hud);
            else
                paint_shape(&hud);
        }
    }
}
