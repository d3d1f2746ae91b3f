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

/* What a word becomes through the overwrite image, which skips each byte that is zero. */
static inline uint16_t mars_overwritten(uint32_t word, uint32_t high_byte, uint32_t low_byte)
{
    const uint32_t old_high = word & 0xFF00;
    const uint32_t old_low = word & 0x00FF;
    return (uint16_t)((high_byte != 0 ? high_byte : old_high) |
                      (low_byte != 0 ? low_byte : old_low));
}

/* For a loop that writes `count` words itself, from this one on. */
static inline uint16_t *mars_claim_words(mars_vdp_t *vdp, uint32_t word, int32_t count)
{
    vdp->traffic.writes += count;
    return &vdp->buffers[1 - vdp->shown][word];
}

static inline void mars_overwrite_word(mars_vdp_t *vdp, uint32_t word, uint16_t value)
{
    uint16_t *place = mars_claim_words(vdp, word, 1);
    *place = mars_overwritten(*place, value & 0xFF00U, value & 0x00FFU);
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
