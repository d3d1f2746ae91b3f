/* Images that the model has drawn for itself and may want again: impostors and glyphs. An image is
 * a function of its key, so a picture does not depend on what the cache held before it. */
#ifndef PORTS_PC_MODEL_IMAGE_CACHE_H
#define PORTS_PC_MODEL_IMAGE_CACHE_H

#include "ports/pc/model/coverage_canvas.h"

enum { KEY_WORDS = 6, CACHED_IMAGES = 12288, CACHE_SLOTS = 32768 };

/* The low byte of a key's first word. */
enum { KEY_OF_IMPOSTOR, KEY_OF_GLYPH, KEY_OF_LETTERING };

typedef struct {
    uint32_t words[KEY_WORDS];
} image_key_t;

typedef struct {
    image_key_t key;
    pc_image_t image;
    point2d_t origin; /* where its subject's anchor is on it */
} cached_image_t;

typedef struct {
    uint32_t *texels;
    size_t texel_count, texel_capacity;
    int32_t count;
    bool has_overflowed;
    uint16_t slots[CACHE_SLOTS]; /* each is an index in `images`, plus one */
    cached_image_t images[CACHED_IMAGES];
} image_cache_t;

void image_cache_clear(image_cache_t *cache);

/* Returns NULL if it is not there. */
const cached_image_t *image_cache_find(const image_cache_t *cache, const image_key_t *key);

/* Returns a new entry, and in `texels` room for an image of that size; or NULL if it is full. */
cached_image_t *image_cache_add(image_cache_t *cache, const image_key_t *key, int32_t width,
                                int32_t height, uint32_t **texels);

#endif
