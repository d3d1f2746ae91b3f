/* A row of a tile or a stamp's cell is eight inks in two words. The chips' models work on bytes. */
#ifndef PORTS_MEGACD_MODEL_TILE_ROW_H
#define PORTS_MEGACD_MODEL_TILE_ROW_H

#include <stdbool.h>
#include <stdint.h>

#define EACH_PIXEL UINT64_C(0x0101010101010101)

/* Each pixel gets its ink, with `high_bits` above that. */
static inline void mcd_unpack_row(uint8_t pixels[8], const uint16_t words[2], uint32_t high_bits,
                                  bool is_flipped)
{
    /* Each ink moves into a byte of its own, with the last pixel's lowest. */
    uint64_t inks = (uint64_t)words[0] << 32 | words[1];
    inks = (inks | inks << 8) & UINT64_C(0x00FF00FF00FF00FF);
    inks = (inks | inks << 4) & UINT64_C(0x0F0F0F0F0F0F0F0F);
    inks |= (high_bits << 4) * EACH_PIXEL;
    if (is_flipped != (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__))
        inks = __builtin_bswap64(inks);
    __builtin_memcpy(pixels, &inks, sizeof inks);
}

#endif
