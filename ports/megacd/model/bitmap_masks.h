/* How an image becomes one of the Mega-CD's bitmaps: see art.h. */
#ifndef PORTS_MEGACD_MODEL_BITMAP_MASKS_H
#define PORTS_MEGACD_MODEL_BITMAP_MASKS_H

#include "ports/common/model/ink_image.h"
#include "ports/megacd/model/art.h"

enum { MCD_SPAN_ZOOM = 6 * ZOOM_QUARTERS };

void mcd_find_masks(uint16_t masks[BITMAP_BANDS], const image_t *image, bool turns);

/* Scenery stops growing before it would take the tiles of everything behind it. */
uint16_t mcd_most_scenery_zoom(const image_t *image, const uint16_t masks[BITMAP_BANDS]);

/* In a square that is stored as the VDP and the ASIC have it, and is clear there. */
static inline void mcd_set_cell_ink(uint16_t words[], uint32_t side, stamp_point_t at, uint8_t ink)
{
    words[(at.x / 8 * side + at.y) * 2 + at.x / 4 % 2] |= (uint16_t)(ink << (12 - at.x % 4 * 4));
}

/* The blank texels on each side of a bitmap that rotates. */
static inline int32_t mcd_turning_margin(int32_t width)
{
    return width * 7 / 32 + 1;
}

#endif
