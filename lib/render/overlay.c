#include "lib/render/overlay.h"

#include "formats/io/memory.h"
#include "ports/pc/model/pc.h"
#include "ports/pc/vector/vector.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

overlay_t overlay_open(void)
{
    static const detail_t detail = {.hud_items = 16384};
    return (overlay_t){.scene = scene_place(memory_zeroed(scene_bytes(&detail), 1), &detail)};
}

static void free_pixels(const overlay_t *overlay)
{
    memory_free(overlay->picture.pixels);
    memory_free(overlay->workspace);
}

void overlay_close(overlay_t *overlay)
{
    free_pixels(overlay);
    memory_free(overlay->scene);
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
static int32_t in_pixels(const picture_t *picture, int32_t hud_pixels)
{
    return min32(hud_pixels * picture->height / (HUD_HEIGHT / HUD_PIXEL),
                 hud_pixels * picture->width / (HUD_MIN_WIDTH / HUD_PIXEL));
}

static void dim(const picture_t *picture, int32_t left, int32_t right, int32_t bottom)
{
    for (int32_t y = 0; y < bottom; y++) {
        colour_t *row = &picture->pixels[(size_t)y * (size_t)picture->width];
        for (int32_t x = left; x < right; x++)
            row[x] = row[x] >> 1 & 0x7F7F7F;
    }
}

const picture_t *overlay_draw(overlay_t *overlay, const picture_t *under)
{
    const size_t pixel_count = (size_t)under->width * (size_t)under->height;
    picture_t *picture = &overlay->picture;
    if (overlay->scene->hud_count == 0)
        return under;
    if (picture->width != under->width || picture->height != under->height) {
        free_pixels(overlay);
        *picture =
            (picture_t){memory_zeroed(pixel_count, sizeof(colour_t)), under->width, under->height};
        overlay->workspace = memory_zeroed(pc_workspace_bytes(under->width, under->height), 1);
    }
    memcpy(picture->pixels, under->pixels, pixel_count * sizeof(colour_t));
    const int32_t corner = min32(in_pixels(picture, overlay->dimmed_corner), picture->width);
    dim(picture, 0, min32(in_pixels(picture, overlay->dimmed_width), picture->width),
        picture->height);
    dim(picture, picture->width - corner, picture->width, corner);
    pc_draw_hud(picture, overlay->scene, vector_kernels(), overlay->workspace);
    overlay->scene->hud_count = 0;
    overlay->dimmed_width = overlay->dimmed_corner = 0;
    return picture;
}
