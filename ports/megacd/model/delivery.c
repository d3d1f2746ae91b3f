#include "ports/megacd/model/delivery.h"

#include "engine/math/fixed.h"

void queue_clear(queue_t *queue)
{
    queue->count = queue->done = queue->bytes = 0;
}

transfer_t *queue_take(queue_t *queue, int32_t count, int32_t words)
{
    transfer_t *first = &queue->transfers[queue->count];
    queue->count += count;
    queue->bytes += count * TRANSFER_SETUP_BYTES + 2 * words;
    return first;
}

void queue_add(queue_t *queue, int32_t to_word, const uint16_t *from, int32_t words)
{
    if (words != 0)
        *queue_take(queue, 1, words) = (transfer_t){from, (uint16_t)to_word, (uint16_t)words};
}

int32_t mcd_blank_bytes(const television_t *television)
{
    return mul16(television->lines - CONSOLE_HEIGHT - UNUSABLE_BLANK_LINES, BLANK_LINE_BYTES);
}

static int32_t flip_bytes(const delivery_t *delivery)
{
    return delivery->at_flip.bytes + TRANSFER_SETUP_BYTES + 2 * CRAM_COLOURS;
}

int32_t mcd_delivery_bytes(const delivery_t *delivery)
{
    return delivery->hidden.bytes + flip_bytes(delivery);
}

/* Returns what is left of `bytes`. A transfer that does not fit is split. */
static int32_t send(queue_t *queue, mcd_vdp_t *vdp, int32_t bytes)
{
    while (queue->done < queue->count && bytes >= TRANSFER_SETUP_BYTES + 2) {
        transfer_t *transfer = &queue->transfers[queue->done];
        const int32_t words = min32(transfer->words, (bytes - TRANSFER_SETUP_BYTES) >> 1);
        mcd_dma(vdp, transfer->to_word, transfer->from, words);
        *transfer = (transfer_t){transfer->from + words, (uint16_t)(transfer->to_word + words),
                                 (uint16_t)(transfer->words - words)};
        queue->done += transfer->words == 0;
        bytes -= TRANSFER_SETUP_BYTES + 2 * words;
    }
    return bytes;
}

bool mcd_use_blank(delivery_t *delivery, mcd_vdp_t *vdp, const television_t *television)
{
    const int32_t spare = send(&delivery->hidden, vdp, mcd_blank_bytes(television));
    if (delivery->hidden.done < delivery->hidden.count || spare < flip_bytes(delivery))
        return false;
    send(&delivery->at_flip, vdp, spare);
    mcd_flip(vdp, delivery->colours, &delivery->raster, delivery->scroll_table);
    return true;
}
