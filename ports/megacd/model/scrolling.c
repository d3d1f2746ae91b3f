/* Sets each line's scroll values. Plane A has the HUD and the near skyline, plane B the rest of the
 * sky and the ground, and the backdrop colour makes the sky's gradient. */
#include "ports/megacd/model/painter.h"

/* Pixels that each layer scrolls in a full turn, in whole planes so that it meets itself. */
enum { UPPER_PLANES = 2, FAR_PLANES = 3, NEAR_PLANES = 5 };

enum { HUD_TOP_END = HUD_TOP_ROWS * TILE_SIDE, HUD_FOOT_LINE = BONNET_ROW * TILE_SIDE };

/* Shows a layer from `line` up to `end`, with that line of the plane at `origin`. */
typedef struct {
    int32_t plane, line, end;
    int32_t origin, plane_line, across;
} layer_t;

static void show(mcd_painter_t *painter, layer_t layer)
{
    const int32_t first = max32(layer.line, 0);
    const int32_t count = min32(layer.end, CONSOLE_HEIGHT) - first;
    if (count <= 0)
        return;
    uint16_t *up = &painter->upload.raster.scrolls[layer.plane][first];
    for (const uint16_t *end = up + count; up < end; up++)
        *up = (uint16_t)(layer.plane_line - layer.origin);
    if (layer.across == 0)
        return;
    uint16_t(*across)[PLANES] = &painter->scrolls.lines[first];
    for (uint16_t(*end)[PLANES] = across + count; across < end; across++)
        (*across)[layer.plane] = (uint16_t)layer.across;
}

/* Repeats the blank row of cells. */
static void show_nothing(mcd_painter_t *painter, int32_t plane, int32_t first_line, int32_t end)
{
    const int32_t last = min32(end, CONSOLE_HEIGHT);
    int32_t line = max32(first_line, 0);
    uint16_t *up = &painter->upload.raster.scrolls[plane][min32(line, CONSOLE_HEIGHT)];
    for (uint16_t scroll = (uint16_t)-line; line < last; line++, scroll--)
        *up++ = (uint16_t)(scroll + TILE_SIDE - 1) & (uint16_t)-TILE_SIDE;
}

static int32_t turned(const scene_t *scene, uint32_t planes)
{
    return -(int32_t)((uint16_t)scene->heading * planes / (TURN / (PLANE_CELLS * TILE_SIDE)));
}

static void show_sky(mcd_painter_t *painter)
{
    const scene_t *scene = painter->scene;
    ratio_t presence = 0;
    const theme_t *theme = mcd_sky_theme(&scene->sky, &presence);
    const int32_t horizon = painter->projector.horizon_line;
    const int32_t end = painter->ground.top_line;
    const int32_t far_lines = mcd_skyline(theme, false)->rows * TILE_SIDE;
    const int32_t far_shown = fixed_mul(far_lines, presence);
    const int32_t upper_end = horizon - far_lines;
    const int32_t upper_top = presence != 0 ? upper_end - UPPER_ROWS * TILE_SIDE : upper_end;
    show_nothing(painter, PLANE_B, 0, min32(upper_top, end));
    show(painter, (layer_t){PLANE_B, upper_top, min32(upper_end, end), upper_top,
                            NAMES_UPPER * TILE_SIDE, turned(scene, UPPER_PLANES)});
    show_nothing(painter, PLANE_B, upper_end, min32(horizon - far_shown, end));
    show(painter, (layer_t){PLANE_B, horizon - far_shown, end, horizon - far_shown,
                            NAMES_NEAR * TILE_SIDE - far_lines, turned(scene, FAR_PLANES)});

    /* The near skyline keeps below the HUD's lines, since they share a plane. */
    const int32_t near_lines = mcd_skyline(theme, true)->rows * TILE_SIDE;
    const int32_t near_top = max32(horizon - fixed_mul(near_lines, presence), HUD_TOP_END);
    const int32_t near_end = min32(end, HUD_FOOT_LINE);
    show_nothing(painter, PLANE_A, HUD_TOP_END, min32(near_top, near_end));
    show(painter, (layer_t){PLANE_A, near_top, near_end, near_top,
                            NAMES_DASH * TILE_SIDE - near_lines, turned(scene, NEAR_PLANES)});
    show_nothing(painter, PLANE_A, near_end, HUD_FOOT_LINE);
}

static void show_ground(mcd_painter_t *painter)
{
    const mcd_ground_t *ground = &painter->ground;
    const int32_t first = ground->first_names * TILE_SIDE;
    show(painter,
         (layer_t){PLANE_B, ground->top_line, ground->doubled_line, ground->top_line, first, 0});
    uint16_t *up = &painter->upload.raster.scrolls[PLANE_B][ground->doubled_line];
    const uint16_t *end = &painter->upload.raster.scrolls[PLANE_B][ground->end_line];
    for (uint16_t scroll = (uint16_t)(first - ground->top_line); up < end;) {
        *up++ = scroll--;
        *up++ = scroll;
    }
    show(painter, (layer_t){PLANE_B, ground->end_line, CONSOLE_HEIGHT, ground->end_line,
                            NAMES_DASH * TILE_SIDE, 0});
}

/* The gradient is dithered by whole lines. */
static void set_sky_gradient(mcd_painter_t *painter)
{
    static const uint8_t steps[] = {
        0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 1, 1, 1, 2, 1, 2, 1, 2, 2,
        1, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 2, 2, 2, 3, 2, 2, 3, 2, 3, 2, 3, 3, 2, 3, 3,
        3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 3, 3, 3, 4, 3, 3, 4, 3, 4, 3, 4, 4, 3, 4};
    const int32_t horizon = painter->projector.horizon_line;
    if (horizon == painter->gradient_line)
        return;
    painter->gradient_line = horizon;
    uint8_t *backdrops = painter->upload.raster.backdrops;
    const int32_t top = clamp32(horizon - (int32_t)COUNT_OF(steps), 0, CONSOLE_HEIGHT);
    const int32_t foot = min32(horizon, CONSOLE_HEIGHT);
    __builtin_memset(backdrops, MCD_SKY_HORIZON, CONSOLE_HEIGHT);
    __builtin_memset(backdrops, MCD_SKY_ZENITH, (size_t)top);
    for (int32_t line = top; line < foot; line++)
        backdrops[line] = steps[horizon - 1 - line];
}

void mcd_fix_hud_lines(mcd_painter_t *painter)
{
    show(painter, (layer_t){PLANE_A, 0, HUD_TOP_END, 0, NAMES_HUD * TILE_SIDE, 0});
    show(painter, (layer_t){PLANE_A, HUD_FOOT_LINE, CONSOLE_HEIGHT, HUD_FOOT_LINE,
                            (NAMES_HUD + HUD_TOP_ROWS) * TILE_SIDE, 0});
}

void mcd_scroll_planes(mcd_painter_t *painter)
{
    mcd_upload_t *upload = &painter->upload;
    painter->scrolls = (mcd_scroll_table_t){{{0}}};
    if (painter->has_stunts) {
        show_nothing(painter, PLANE_B, 0, painter->ground.top_line);
        show_nothing(painter, PLANE_A, HUD_TOP_END, HUD_FOOT_LINE);
    } else {
        show_sky(painter);
    }
    show_ground(painter);
    set_sky_gradient(painter);
    upload->scroll_table =
        (uint16_t)((VRAM_SCROLL_TABLES + painter->page * TABLE_TILES) * TILE_WORDS);
    dma_queue_add(&upload->hidden, upload->scroll_table, (const uint16_t *)painter->scrolls.lines,
                  CONSOLE_HEIGHT * PLANES);
}
