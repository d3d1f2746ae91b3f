/* Prints baked art as C. Each is a value in an initialiser, with its comma. */
#ifndef CLI_BUILD_SPRITES_PRINT_C_H
#define CLI_BUILD_SPRITES_PRINT_C_H

#include "cli/build/sprites/sprite_set.h"

void print_bytes(const uint8_t bytes[], size_t count);
void print_words(const uint16_t words[], size_t count);
void print_bitmaps(const atlas_bitmap_t bitmaps[], int32_t count);
void print_atlas(const sprite_set_t *set, const atlas_bitmap_t bitmaps[]);

/* Fails the build if `count` exceeds `most`. */
void require_at_most(const char *what, int64_t count, int64_t most);

/* Each prints a machine's whole art. */
void bake_32x(void);
void bake_megacd(void);

#endif
