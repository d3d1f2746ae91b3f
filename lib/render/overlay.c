#include "lib/render/overlay.h"

#include "formats/io/memory.h"
#include "lib/render/typesetter.h"
#include "ports/pc/model/pc.h"
#include "ports/pc/vector/vector.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

struct overlay_fill {
    hud_rect_t rect;
    bool covers_all;
    fill_style_t style;
    picture_t picture; /* in place of the style, if it has pixels */
    int32_t layer;
};

overlay_t overlay_open(void)
{
    static const detail_t detail = {.hud_items = 16384};
    return (overlay_t){.scene = scene_place(memory_zeroed(scene_bytes(&detail), 1), &detail),
                       .shown_width = 1280,
                       .shown_height = 720};
}

static void free_pixels(const overlay_t *overlay)
{
    memory_free(overlay->picture.pixels);
    memory_free(overlay->workspace);
    typesetter_free(overlay->scene->typesetter);
}

void overlay_close(overlay_t *overlay)
{
    free_pixels(overlay);
    memory_free(overlay->scene);
    memory_free(overlay->fills);
    memory_free(overlay->targets.items);
    memory_free(overlay->shown_targets.items);
}

void overlay_text(overlay_t *overlay, int32_t anchor, int32_t align, int32_t x, int32_t y,
                  int32_t size, hud_ink_t ink, const char *format, ...)
{
    char text[HUD_TEXT_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    hud_item_t *item = hud_text(overlay->scene, anchor, x, y, size, ink, text);
    if (item != NULL)
        item->align = align;
}

/* A narrow picture has a smaller HUD. */
static double pixels_per_unit(const overlay_t *overlay)
{
    return fmin((double)overlay->shown_height / HUD_HEIGHT,
                (double)overlay->shown_width / HUD_MIN_WIDTH);
}

/* The rows of a tall picture that the HUD does not need. */
static int32_t spare_rows(const overlay_t *overlay)
{
    return max32(0, overlay->shown_height - (int32_t)ceil(HUD_HEIGHT * pixels_per_unit(overlay)));
}

int32_t overlay_width(const overlay_t *overlay)
{
    return (int32_t)lround(overlay->shown_width / pixels_per_unit(overlay) / HUD_PIXEL);
}

static int32_t column_of(const overlay_t *overlay, int32_t x)
{
    return x >= overlay_width(overlay) ? overlay->shown_width
                                       : (int32_t)lround(x * HUD_PIXEL * pixels_per_unit(overlay));
}

static int32_t row_of(const overlay_t *overlay, int32_t y, bool is_centred)
{
    const int32_t spare = spare_rows(overlay);
    const int32_t row = (int32_t)lround(y * HUD_PIXEL * pixels_per_unit(overlay));
    if (is_centred)
        return row + spare / 2;
    return y * HUD_PIXEL > HUD_LOWER_Y ? row + spare : row;
}

static pixel_box_t box_of(const overlay_t *overlay, hud_rect_t rect, bool is_centred)
{
    return (pixel_box_t){column_of(overlay, rect.x), row_of(overlay, rect.y, is_centred),
                         column_of(overlay, rect.x + rect.width),
                         row_of(overlay, rect.y + rect.height, is_centred)};
}

static void add_fill(overlay_t *overlay, struct overlay_fill fill)
{
    overlay->fills = memory_grow(overlay->fills, &overlay->fill_capacity, overlay->fill_count + 1,
                                 sizeof *overlay->fills);
    fill.layer = overlay->layer;
    overlay->fills[overlay->fill_count++] = fill;
}

void overlay_fill(overlay_t *overlay, hud_rect_t rect, fill_style_t style)
{
    add_fill(overlay, (struct overlay_fill){.rect = rect, .style = style});
}

void overlay_panel(overlay_t *overlay, hud_rect_t rect)
{
    overlay_fill(overlay, rect,
                 (fill_style_t){{0x141A4A, 0x080A22}, PERCENT(97), FILL_FRAMED, .edge = 0x3C78DC});
}

void overlay_picture(overlay_t *overlay, hud_rect_t rect, const picture_t *picture)
{
    if (picture->pixels != NULL)
        add_fill(overlay, (struct overlay_fill){.rect = rect, .picture = *picture});
}

picture_t overlay_picture_size(const overlay_t *overlay, hud_rect_t rect)
{
    const pixel_box_t box = box_of(overlay, rect, overlay->is_centred);
    return (picture_t){NULL, max32(box.right - box.left, 1), max32(box.bottom - box.top, 1)};
}

void overlay_add_sheet(overlay_t *overlay)
{
    if (overlay->layer + 1 < OVERLAY_MOST_LAYERS)
        overlay->layer_ends[overlay->layer++] = overlay->scene->hud_count;
}

void overlay_add_layer(overlay_t *overlay)
{
    overlay->targets.count = 0;
    overlay_add_sheet(overlay);
}

void overlay_dim(overlay_t *overlay)
{
    if (overlay->scene->hud_count != 0)
        overlay_add_layer(overlay);
    add_fill(overlay, (struct overlay_fill){.style = {{0x04040E, 0x04040E}, .opacity = PERCENT(60)},
                                            .covers_all = true});
}

void overlay_add_target(overlay_t *overlay, overlay_target_t target)
{
    overlay_targets_t *targets = &overlay->targets;
    targets->items =
        memory_grow(targets->items, &targets->capacity, targets->count + 1, sizeof target);
    targets->items[targets->count++] = target;
}

overlay_point_t overlay_point_at(const overlay_t *overlay, ratio_t across, ratio_t down)
{
    const double scale = pixels_per_unit(overlay);
    const int32_t spare = spare_rows(overlay);
    const int32_t above = overlay->was_centred ? spare / 2 : 0;
    const double row = (double)down / ONE * overlay->shown_height - above;
    const double y = overlay->was_centred || row / scale <= HUD_LOWER_Y
                         ? row / scale
                         : fmax(HUD_LOWER_Y, (row - spare) / scale);
    return (overlay_point_t){(int32_t)floor((double)across / ONE * overlay->shown_width / scale),
                             (int32_t)floor(y)};
}

const overlay_target_t *overlay_target_at(const overlay_t *overlay, ratio_t across, ratio_t down)
{
    const overlay_point_t point = overlay_point_at(overlay, across, down);
    for (size_t i = overlay->shown_targets.count; i > 0; i--) {
        const overlay_target_t *target = &overlay->shown_targets.items[i - 1];
        const int32_t x = point.x - target->rect.x * HUD_PIXEL;
        const int32_t y = point.y - target->rect.y * HUD_PIXEL;
        if (x >= 0 && x < target->rect.width * HUD_PIXEL && y >= 0 &&
            y < target->rect.height * HUD_PIXEL)
            return target;
    }
    return NULL;
}

static void draw_fill(const overlay_t *overlay, const struct overlay_fill *fill)
{
    const picture_t *picture = &overlay->picture;
    const pixel_box_t box = fill->covers_all ? (pixel_box_t){0, 0, picture->width, picture->height}
                                             : box_of(overlay, fill->rect, overlay->is_centred);
    if (fill->picture.pixels != NULL)
        fill_with_picture(picture, box, &fill->picture);
    else
        fill_box(picture, box, &fill->style, pixels_per_unit(overlay) * HUD_PIXEL);
}

static void draw_layer(const overlay_t *overlay, int32_t layer)
{
    const int32_t first = layer == 0 ? 0 : overlay->layer_ends[layer - 1];
    const int32_t spare = overlay->picture.height - overlay->drawn_rows;
    const picture_t *whole = &overlay->picture;
    const picture_t rows = {whole->pixels + (size_t)(spare / 2) * (size_t)whole->width,
                            whole->width, whole->height - spare};
    scene_t items = *overlay->scene;
    for (size_t i = 0; i < overlay->fill_count; i++) {
        if (overlay->fills[i].layer == layer)
            draw_fill(overlay, &overlay->fills[i]);
    }
    items.hud += first;
    items.hud_count = overlay->layer_ends[layer] - first;
    if (items.hud_count != 0)
        pc_draw_hud(&rows, &items, vector_kernels(), overlay->workspace);
}

static void draw_layers(overlay_t *overlay, const picture_t *under)
{
    const size_t pixel_count = (size_t)under->width * (size_t)under->height;
    picture_t *picture = &overlay->picture;
    const bool is_resized = picture->width != under->width || picture->height != under->height;
    if (is_resized) {
        free_pixels(overlay);
        *picture =
            (picture_t){memory_zeroed(pixel_count, sizeof(colour_t)), under->width, under->height};
        overlay->workspace = memory_zeroed(pc_workspace_bytes(under->width, under->height), 1);
        overlay->scene->typesetter = typesetter_create(under->width, under->height, false);
    }
    /* The workspace is laid out by the height of what is drawn. */
    const int32_t rows = under->height - (overlay->is_centred ? spare_rows(overlay) : 0);
    if (is_resized || rows != overlay->drawn_rows)
        pc_start(overlay->workspace);
    overlay->drawn_rows = rows;
    memcpy(picture->pixels, under->pixels, pixel_count * sizeof(colour_t));
    scene_letter(overlay->scene);
    overlay->layer_ends[overlay->layer] = overlay->scene->hud_count;
    for (int32_t layer = 0; layer <= overlay->layer; layer++)
        draw_layer(overlay, layer);
}

const picture_t *overlay_draw(overlay_t *overlay, const picture_t *under)
{
    const bool is_empty = overlay->scene->hud_count == 0 && overlay->fill_count == 0;
    const overlay_targets_t spent = overlay->shown_targets;
    overlay->shown_width = under->width;
    overlay->shown_height = under->height;
    if (!is_empty)
        draw_layers(overlay, under);
    overlay->shown_targets = overlay->targets;
    overlay->targets = (overlay_targets_t){spent.items, 0, spent.capacity};
    overlay->was_centred = overlay->is_centred;
    overlay->is_centred = false;
    overlay->scene->hud_count = overlay->layer = 0;
    overlay->fill_count = 0;
    return is_empty ? under : &overlay->picture;
}

void overlay_draw_onto(overlay_t *overlay, const picture_t *picture)
{
    memmove(picture->pixels, overlay_draw(overlay, picture)->pixels,
            (size_t)picture->width * (size_t)picture->height * sizeof(colour_t));
}
