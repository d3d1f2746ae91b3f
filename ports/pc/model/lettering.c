/* Text in another font comes as how much its ink and its outline cover. It is coloured once, and
 * kept as an image. */
#include "ports/pc/model/lettering.h"

static image_key_t key_of(const hud_item_t *item, const lettering_t *lettering, int32_t size)
{
    uint64_t hash = UINT64_C(0xCBF29CE484222325);
    for (const char *next = item->text; *next != '\0'; next++)
        hash = (hash ^ (uint8_t)*next) * UINT64_C(0x100000001B3);
    return (image_key_t){{(uint32_t)size << 8 | KEY_OF_LETTERING,
                          (uint32_t)lettering->width << 16 | (uint32_t)lettering->height,
                          (uint32_t)(hash >> 32), (uint32_t)hash, item->top, item->bottom}};
}

static uint32_t texel_of(colour_t colour, uint8_t ink, uint8_t outline)
{
    const ratio_t inked = ink * ONE / UINT8_MAX;
    const ratio_t covered = max32(ink, outline) * ONE / UINT8_MAX;
    return (uint32_t)(covered / (ONE / WHOLE_PIXEL)) << SHARE_SHIFT |
           colour_add(colour_mix(COLOUR_BLACK, colour, inked),
                      colour_mix(COLOUR_BLACK, HUD_OUTLINE_COLOUR, covered - inked));
}

static const cached_image_t *bake(image_cache_t *cache, const image_key_t *key,
                                  const hud_item_t *item, const lettering_t *lettering,
                                  int32_t size)
{
    /* With a blank column on either side, as every image has. */
    const int32_t width = lettering->width + 2;
    uint32_t *texels = NULL;
    cached_image_t *entry = image_cache_add(cache, key, width, lettering->height, &texels);
    if (entry == NULL)
        return NULL;
    __builtin_memset(texels, 0, image_texel_count(width, lettering->height) * sizeof *texels);
    entry->image = image_in(texels, width, lettering->height);
    entry->origin = (point2d_t){SUBPIXELS, lettering->baseline * SUBPIXELS};
    for (int32_t y = 0, i = 0; y < lettering->height; y++) {
        const colour_t colour =
            colour_mix(item->bottom, item->top,
                       fixed_share((lettering->baseline - y) * SUBPIXELS, max32(size, 1)));
        for (int32_t x = 1; x <= lettering->width; x++, i++)
            texels[BAND_ROWS + x * entry->image.stride + y] =
                texel_of(colour, lettering->ink[i], lettering->outline[i]);
    }
    return entry;
}

void pc_paint_lettering(const pc_painter_t *painter, const hud_item_t *item, point2d_t foot,
                        int32_t size)
{
    const lettering_t *lettering = scene_lettering(painter->scene, item);
    const image_key_t key = key_of(item, lettering, size);
    const cached_image_t *baked = image_cache_find(painter->cache, &key);
    baked = baked != NULL ? baked : bake(painter->cache, &key, item, lettering, size);
    /* Our own strokes reach a little below the foot. */
    const point2d_t at = {(foot.x & -SUBPIXELS) +
                              lettering_left(lettering, item->align) * SUBPIXELS,
                          (foot.y + size / 12 + SUBPIXELS / 2) & -SUBPIXELS};
    if (baked != NULL)
        pc_paint_image(painter, baked, at, ONE - item->transparency);
}
