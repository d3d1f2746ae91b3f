/* The scenery that replaces each of LayOut's sprite types. The file has only their numbers. */
#ifndef FORMATS_CANNONBALL_SPRITE_TYPES_H
#define FORMATS_CANNONBALL_SPRITE_TYPES_H

#include <stdint.h>

enum { SPRITE_TYPES = 256, SPRITE_WATER = 62 };

/* The id of the scenery that is most like it, or ART_NONE. */
uint16_t sprite_type_art(int32_t type);

#endif
