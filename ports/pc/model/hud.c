/* Draws the HUD's strokes as round-ended lines, each over a darker and wider one. A glyph is drawn
 * once, with its outline, and kept as an image. */
#include "engine/art/font.h"
#include "ports/pc/model/lettering.h"

enum {
    CAP_CORNERS = 7,
    SLANT = 6,                  /* text leans one across for this many up */
    GLYPH_STEP = SUBPIXELS / 4, /* glyphs are placed and sized to this */
};

typedef struct {
    pc_painter_t *painter;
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
    const int32_t slack = y > HUD_LOWER_Y ? painter->height * SUBPIXELS - hud->height : 0;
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

static pc_ink_t ink_for(const hud_item_t *item, bool is_outline)
{
    return (pc_ink_t){is_outline ? HUD_OUTLINE_COLOUR : item->top,
                      is_outline ? HUD_OUTLINE_COLOUR : item->bottom, .samples = ALL_SAMPLES};
}

static int32_t outline_width(const hud_pass_t *hud)
{
    return scaled(hud, HUD_PIXEL * 3 / 4);
}

typedef struct {
    const hud_pass_t *hud;
    char text[2];
    point2d_t foot; /* within a pixel */
    int32_t size;
} glyph_t;

static int32_t stroke_radius(const glyph_t *glyph)
{
    return glyph->size * 2 / 17;
}

static void paint_strokes(pc_painter_t *painter, point2d_t offset, const void *subject)
{
    const glyph_t *glyph = subject;
    const point2d_t foot = {glyph->foot.x + offset.x, glyph->foot.y + offset.y};
    for (int32_t pass = 0; pass < 2; pass++) {
        hud_pass_t hud = {painter, .outline = pass * outline_width(glyph->hud),
                          .ink = ink_for(glyph->hud->item, pass == 1)};
        hud.ink.top_y = foot.y - glyph->size;
        hud.ink.bottom_y = foot.y;
        pen_t pen = {.text = glyph->text};
        for (font_stroke_t stroke; font_next_stroke(&pen, &stroke);)
            paint_line(&hud, glyph_point(foot, glyph->size, stroke.x0, stroke.y0),
                       glyph_point(foot, glyph->size, stroke.x1, stroke.y1), stroke_radius(glyph));
    }
}

static const cached_image_t *glyph_image(const glyph_t *glyph)
{
    const hud_pass_t *hud = glyph->hud;
    const image_key_t key = {{(uint32_t)glyph->text[0] << 8 | KEY_OF_GLYPH,
                              (uint32_t)(glyph->foot.x * SUBPIXELS + glyph->foot.y),
                              (uint32_t)glyph->size, (uint32_t)outline_width(hud), hud->item->top,
                              hud->item->bottom}};
    const cached_image_t *found = image_cache_find(hud->painter->cache, &key);
    if (found != NULL)
        return found;
    pc_box_t box = PC_EMPTY_BOX;
    pen_t pen = {.text = glyph->text};
    for (font_stroke_t stroke; font_next_stroke(&pen, &stroke);) {
        pc_box_grow(&box, glyph_point(glyph->foot, glyph->size, stroke.x0, stroke.y0));
        pc_box_grow(&box, glyph_point(glyph->foot, glyph->size, stroke.x1, stroke.y1));
    }
    const int32_t reach = stroke_radius(glyph) + outline_width(hud) + 1;
    box = (pc_box_t){{box.low.x - reach, box.low.y - reach},
                     {box.high.x + reach, box.high.y + reach + outline_width(hud) / 3}};
    return pc_bake_image(hud->painter, &key, &box, paint_strokes, glyph);
}

static int32_t to_step(int32_t position)
{
    return (position + GLYPH_STEP / 2) & -GLYPH_STEP;
}

static void paint_text(const hud_pass_t *hud)
{
    const hud_item_t *item = hud->item;
    const int32_t size = to_step(scaled(hud, item->size));
    point2d_t foot = locate(hud, item->x, item->y);
    if (item->lettering != 0) {
        pc_paint_lettering(hud->painter, item, foot, size);
        return;
    }
    foot.x -= font_text_width(item->text) * size / GLYPH_HEIGHT * (item->align + 1) / 2;
    const char *text = item->text;
    for (int32_t advance = 0; *text != '\0'; advance += GLYPH_ADVANCE) {
        const point2d_t at = {to_step(foot.x + advance * size / GLYPH_HEIGHT), to_step(foot.y)};
        const point2d_t pixel = {at.x & -SUBPIXELS, at.y & -SUBPIXELS};
        const glyph_t glyph = {hud,
                               {(char)(FIRST_GLYPH + font_next_glyph(&text))},
                               {at.x - pixel.x, at.y - pixel.y},
                               size};
        if (glyph.text[0] == ' ')
            continue;
        const cached_image_t *baked = glyph_image(&glyph);
        if (baked != NULL)
            pc_paint_image(hud->painter, baked, pixel, ONE - item->transparency);
        else
            paint_strokes(hud->painter, pixel, &glyph);
    }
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

void pc_paint_hud(pc_painter_t *painter)
{
    hud_pass_t hud = {.painter = painter,
                      .height = min32(painter->height * SUBPIXELS,
                                      painter->width * SUBPIXELS * (HUD_HEIGHT / HUD_PIXEL) /
                                          (HUD_MIN_WIDTH / HUD_PIXEL))};
    for (int32_t pass = 0; pass < 2; pass++) {
        hud.outline = pass * outline_width(&hud);
        for (int32_t i = 0; i < painter->scene->hud_count; i++) {
            hud.item = &painter->scene->hud[i];
            hud.ink = ink_for(hud.item, pass == 1);
            if (hud.item->kind != HUD_TEXT)
                paint_shape(&hud);
            else if (pass == 0)
                paint_text(&hud);
        }
    }
}
