/* The DMA transfers for one picture, which the sub 68000 queues and the main one sends over several
 * vertical blanks. Most go to VRAM that is not on show. The rest wait for the flip. */
#ifndef PORTS_MEGACD_MODEL_DMA_QUEUE_H
#define PORTS_MEGACD_MODEL_DMA_QUEUE_H

#include "ports/megacd/model/vdp.h"

/* A blank's time is counted in the bytes that DMA could move in it, at 2.4 cycles each. The loop in
 * the ROM's blank interrupt takes 114 cycles to set up a transfer, and the VDP up to 20 to start
 * it. The unusable lines are the blank's first, in which the interrupt starts, and its last, in
 * which the VDP is fetching sprites and the interrupt ends. */
enum {
    MOST_TRANSFERS = 64,
    TRANSFER_SETUP_BYTES = 60,
    UNUSABLE_BLANK_LINES = 2,
    LEAST_BLANK_BYTES = (262 - CONSOLE_HEIGHT - UNUSABLE_BLANK_LINES) * BLANK_LINE_BYTES,
    STAGED_BYTES = 16 << 10,  /* of an upload, which the main 68000 can copy out of Word RAM */
    MOST_PLANNING_FRAMES = 6, /* for which it puts its ticks before that work */
};

typedef struct {
    const uint16_t *from;
    uint16_t to_word, words;
} dma_transfer_t;

typedef struct {
    dma_transfer_t transfers[MOST_TRANSFERS];
    int32_t count, done;
    int32_t bytes; /* of them all, including setup */
} dma_queue_t;

typedef struct {
    dma_queue_t hidden, at_flip;
    uint16_t colours[CRAM_COLOURS];
    uint16_t scroll_table;
    mcd_raster_t raster;
} mcd_upload_t;

/* Copying frees Word RAM sooner, but more than two cars leave the main 68000 no time for it. */
static inline int32_t mcd_staged_bytes(int32_t cars)
{
    return cars <= 2 ? STAGED_BYTES : 0;
}

void dma_queue_clear(dma_queue_t *queue);

/* Room for some transfers of `words` in all, for the caller to fill in. */
dma_transfer_t *dma_queue_reserve(dma_queue_t *queue, int32_t count, int32_t words);
void dma_queue_add(dma_queue_t *queue, int32_t to_word, const uint16_t *from, int32_t words);

/* The time that a blank has for DMA, and that an upload needs, both in bytes. */
int32_t mcd_blank_bytes(const television_t *television);
int32_t mcd_upload_bytes(const mcd_upload_t *upload);

/* Sends what fits in one blank. Returns true if that has put the new picture on the screen. */
bool mcd_use_blank(mcd_upload_t *upload, mcd_vdp_t *vdp, const television_t *television);

#endif
