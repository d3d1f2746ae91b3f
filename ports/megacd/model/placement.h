/* Where an object's bitmap goes on the screen, and at what size. */
#ifndef PORTS_MEGACD_MODEL_PLACEMENT_H
#define PORTS_MEGACD_MODEL_PLACEMENT_H

#include "ports/megacd/model/painter.h"

/* Of the cockpit. */
static inline bool mcd_is_instrument(const sprite_t *sprite)
{
    return sprite->art == ART_STEERING_WHEEL || sprite->art == ART_NEEDLE;
}

/* Returns false if it does not show. */
bool mcd_place_object(placed_bitmap_t *placed, const mcd_painter_t *painter,
                      const sprite_t *sprite);

/* What shows of it still does, since it shrinks toward its lowest point that is nearest the middle
 * of the screen. */
void mcd_shrink_object(placed_bitmap_t *placed, ratio_t ratio);

#endif
