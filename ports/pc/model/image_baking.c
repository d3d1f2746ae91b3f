/* Makes images by painting display lists of their own, and adds them to a picture's. */
#include "ports/pc/model/painter.h"

pc_image_t pc_list_to_image(const pc_painter_t *painter, int32_t width, uint32_t texels[])
{
    const pc_list_t *list = painter->list;
    canvas_t *canvas = painter->canvas;
    canvas_cell_t *cells = (canvas_cell_t *)texels;
    const size_t stride = (size_t)list->bands + 1;
    for (size_t x = 0; x <= (size_t)width; x++)
        cells[x * stride] = (canvas_cell_t){{0}};
    for (int32_t band = 0; band < list->bands; band++) {
        painter->kernels->paint_band(painter->canvas, list, band, &(band_rows_t){0});
        for (size_t x = 0; x < (size_t)width; x++)
            cells[x * stride + 1 + (size_t)band] = canvas->colours[x];
        __builtin_memset(canvas->colours, 0, (size_t)list->width * sizeof *canvas->colours);
        __builtin_memset(canvas->taken, 0, (size_t)list->width * sizeof *canvas->taken);
    }
    return image_in(texels, width, list->bands * BAND_ROWS);
}

static int32_t pixel_of(int32_t position)
{
    return shift_down(position, 8);
}

const cached_image_t *pc_bake_image(pc_painter_t *painter, const image_key_t *key,
                                    const pc_box_t *box,
                                    void (*paint)(pc_painter_t *, point2d_t offset, const void *),
                                    const void *subject)
{
    /* With a blank column on either side. */
    const int32_t left = pixel_of(box->low.x) - 1;
    const int32_t top = pixel_of(box->low.y);
    const int32_t width = pixel_of(box->high.x) + 2 - left;
    const int32_t height = pixel_of(box->high.y) + 1 - top;
    uint32_t *texels = NULL;
    cached_image_t *entry = max32(width, height) <= MAX_IMAGE_SIDE
                                ? image_cache_add(painter->cache, key, width, height, &texels)
                                : NULL;
    if (entry == NULL)
        return NULL;
    pc_list_t *picture_list = painter->list;
    pc_list_t list = pc_list_begin(IMAGE_ITEMS, width, height, painter->image_list_memory);
    painter->list = &list;
    entry->origin = (point2d_t){-left * SUBPIXELS, -top * SUBPIXELS};
    paint(painter, entry->origin, subject);
    entry->image = pc_list_to_image(painter, width, texels);
    entry->image.height = height;
    painter->list = picture_list;
    return entry;
}

void pc_paint_image(const pc_painter_t *painter, const cached_image_t *baked, point2d_t at,
                    ratio_t opacity)
{
    const point2d_t corner = {at.x - baked->origin.x, at.y - baked->origin.y};
    const pc_box_t box = {{corner.x + SUBPIXELS, corner.y},
                          {corner.x + (baked->image.width - 1) * SUBPIXELS,
                           corner.y + baked->image.height * SUBPIXELS}};
    pc_patch_t patch;
    if (pc_list_has_room(painter->list, 1) &&
        pc_list_patch(&patch, painter->list, &box, MAX_POSITION))
        pc_list_add(painter->list, ITEM_BLIT, &patch, 0)->blit = (pc_blit_t){
            baked->image, pixel_of(corner.x), pixel_of(corner.y), opacity / (ONE / WHOLE_PIXEL)};
}
