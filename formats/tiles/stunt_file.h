/* Stunt track files: see chicane-tiles(5). */
#ifndef FORMATS_TILES_STUNT_FILE_H
#define FORMATS_TILES_STUNT_FILE_H

#include "formats/tiles/site.h"

static inline bool is_stunt_file(value_t root)
{
    return value_at(root, "tiles").node != NULL;
}

/* Reads the models and the tiles, and looks for no route. Free the site in any case. */
bool stunt_file_read(site_t *site, value_t root);

/* Adds the whole track's words. The road of a draft may stop short. */
bool stunt_file_compile(bytes_t *words, value_t root, bool is_draft);

#endif
