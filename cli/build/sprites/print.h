/* Prints baked art as C. Each is a value in an initialiser, with its comma. */
#ifndef CLI_BUILD_SPRITES_PRINT_H
#define CLI_BUILD_SPRITES_PRINT_H

#include "cli/build/sprites/album.h"

void print_bytes(const uint8_t bytes[], size_t count);
void print_words(const uint16_t words[], size_t count);
void print_cels(const cel_t cels[], int32_t count);
void print_atlas(const album_t *album, const cel_t cels[]);

cel_t cel_of(const image_t *image, uint32_t data);

/* Ends the program, and so the build, unless `count` is within `most`. */
void insist_on_room(const char *what, int64_t count, int64_t most);

/* Each prints a machine's whole art. */
void bake_32x(void);
void bake_megacd(void);

#endif
