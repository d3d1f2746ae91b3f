/* Whether there is room for a new tile among a site's. */
#ifndef CLI_EDITOR_ROOM_H
#define CLI_EDITOR_ROOM_H

#include "formats/tiles/site.h"

/* The height of the flat ground in a cell, or of the foot of a slope. */
uint16_t room_ground(const site_t *site, int32_t x, int32_t z);

/* It would stand on the ground, and touch nothing. A road may displace scenery, and one that
 * `climbs_slope` needs a slope that faces its own way. */
bool room_is_there(const site_t *site, const tile_t *tile, bool climbs_slope);

/* Whether one of the site's tiles is scenery in a new one's way. */
bool room_must_clear(const site_t *site, const tile_t *tile, size_t other);

/* Whether a car can fly through a point's cell at that height. */
bool room_to_fly(const site_t *site, vector_t at);

#endif
