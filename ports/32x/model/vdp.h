/* The 32X's video chip in packed-pixel mode: all that the drawing code touches of the machine. */
#ifndef PORTS_32X_MODEL_VDP_H
#define PORTS_32X_MODEL_VDP_H

#include "engine/art/picture_buffer.h"

enum {
    MARS_BUFFER_WORDS = 65536,
    MARS_LINE_TABLE_WORDS = 256,
    MARS_PAGE_WORDS = 256, /* a fill wraps inside one */
    MARS_COLOURS = 256,
};

static inline uint16_t mars_colour(colour_t colour)
{
    return (uint16_t)((colour >> 19 & 0x001F) | (colour >> 6 & 0x03E0) | (colour << 7 & 0x7C00));
}

#ifdef ON_32X
#include "ports/32x/model/vdp_hardware.h"
#else
typedef struct {
    int32_t writes, fills, filled_words;
} mars_traffic_t;

typedef struct {
    uint16_t buffers[2][MARS_BUFFER_WORDS]; /* the left pixel of a word is its high byte */
    uint16_t palette[MARS_COLOURS];         /* blue, green and red, of five bits each */
    uint32_t shown;                         /* only the other buffer can be written */
    mars_traffic_t traffic;                 /* since it was last cleared */
} mars_vdp_t;

static inline void mars_write_word(mars_vdp_t *vdp, uint32_t word, uint16_t value)
{
    vdp->buffers[1 - vdp->shown][word] = value;
    vdp->traffic.writes++;
}

/* Through the overwrite image, which skips each byte that is zero. */
static inline void mars_overwrite_word(mars_vdp_t *vdp, uint32_t word, uint16_t value)
{
    const unsigned kept = (value >> 8 == 0 ? 0xFF00U : 0) | ((value & 0xFF) == 0 ? 0x00FFU : 0);
    mars_write_word(vdp, word, (uint16_t)((vdp->buffers[1 - vdp->shown][word] & kept) | value));
}

/* A lone byte of zero is dropped, even outside the overwrite image. */
static inline void mars_write_byte(mars_vdp_t *vdp, uint32_t byte, uint8_t value)
{
    mars_overwrite_word(vdp, byte / 2, (uint16_t)(byte % 2 == 0 ? value << 8 : value));
}

void mars_vdp_reset(mars_vdp_t *vdp);

/* Auto-fill, of 1 to MARS_PAGE_WORDS words. */
void mars_fill(mars_vdp_t *vdp, uint32_t word, int32_t count, uint16_t value);

/* The buffer may not be touched until a fill is over. Here that takes no time. */
static inline void mars_await_fill(mars_vdp_t *vdp)
{
    (void)vdp;
}

static inline void mars_set_colour(mars_vdp_t *vdp, size_t index, uint16_t entry)
{
    vdp->palette[index] = entry;
}

void mars_swap(mars_vdp_t *vdp);

/* What the shown buffer puts on the screen. */
void mars_scan(const mars_vdp_t *vdp, const picture_t *picture);

/* What an entry of the palette looks like. */
colour_t mars_shown_colour(uint32_t entry);
#endif

#endif
