/* What the sub 68000 hands to the main one, which sends it to the VDP over several vertical blanks.
 * Most goes where the picture that is showing does not look. The rest waits for the flip. */
#ifndef PORTS_MEGACD_MODEL_DELIVERY_H
#define PORTS_MEGACD_MODEL_DELIVERY_H

#include "ports/megacd/model/vdp.h"

enum {
    MOST_TRANSFERS = 96,
    TRANSFER_SETUP_BYTES = 32, /* that could have moved while its registers are set */
    UNUSABLE_BLANK_LINES = 2,
};

typedef struct {
    const uint16_t *from;
    uint16_t to_word, words;
} transfer_t;

typedef struct {
    transfer_t transfers[MOST_TRANSFERS];
    int32_t count, done;
    int32_t bytes; /* of those not done, with their setting up */
} queue_t;

typedef struct {
    queue_t hidden, at_flip;
    uint16_t colours[CRAM_COLOURS];
    uint16_t scroll_table;
    raster_t raster;
} delivery_t;

void queue_clear(queue_t *queue);

/* Room for some transfers of `words` in all, for the caller to fill in. */
transfer_t *queue_take(queue_t *queue, int32_t count, int32_t words);
void queue_add(queue_t *queue, int32_t to_word, const uint16_t *from, int32_t words);

/* The time that a blank has for DMA, and that a delivery needs, both in bytes. */
int32_t mcd_blank_bytes(const television_t *television);
int32_t mcd_delivery_bytes(const delivery_t *delivery);

/* Sends what fits in one blank. Returns true if that has put the new picture on the screen. */
bool mcd_use_blank(delivery_t *delivery, mcd_vdp_t *vdp, const television_t *television);

#endif
