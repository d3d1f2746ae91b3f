/* Turns a site into the words of a world. */
#ifndef FORMATS_TILES_PACKING_H
#define FORMATS_TILES_PACKING_H

#include "formats/tiles/site.h"

bool site_pack(bytes_t *words, const site_t *site);

#endif
