#include "ports/megacd/model/bitmap_masks.h"

#ifndef WITHOUT_STUNTS

void mcd_find_masks(uint16_t masks[BITMAP_BANDS], const image_t *image, bool turns)
{
    const int32_t width = image->width;
    const int32_t height = image->height;
    __builtin_memset(masks, 0, BITMAP_BANDS * sizeof *masks);
    for (int32_t i = 0; i < width * height; i++) {
        const int32_t x = i % width;
        const int32_t y = i / width;
        const int32_t across = 2 * x + 1 - width;
        const int32_t down = 2 * y + 1 - height;
        if (turns ? across * across + down * down > width * width : image->inks[i] == 0)
            continue;
        for (int32_t band = y * BITMAP_BANDS / height; band * height < (y + 1) * BITMAP_BANDS;
             band++) {
            for (int32_t part = x * BITMAP_PARTS / width; part * width < (x + 1) * BITMAP_PARTS;
                 part++)
                masks[band] |= (uint16_t)(1U << part);
        }
    }
}

uint16_t mcd_most_scenery_zoom(const image_t *image, const uint16_t masks[BITMAP_BANDS])
{
    enum { MOST_PIXELS = 52 * TILE_SIDE * TILE_SIDE };
    int32_t parts = 0;
    for (int32_t i = 0; i < BITMAP_BANDS * BITMAP_PARTS; i++)
        parts += masks[i / BITMAP_PARTS] >> i % BITMAP_PARTS & 1;
    const int32_t texels =
        max32(image->width * image->height * parts / (BITMAP_BANDS * BITMAP_PARTS), 1);
    return (uint16_t)clamp32(
        (int32_t)fixed_root((uint64_t)(MOST_PIXELS * ZOOM_QUARTERS * ZOOM_QUARTERS / texels)),
        ZOOM_QUARTERS, ATLAS_MAX_ZOOM);
}

#endif
