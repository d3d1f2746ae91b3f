#include "ports/megacd/model/dma_queue.h"

#include "engine/math/fixed.h"

void dma_queue_clear(dma_queue_t *queue)
{
    queue->count = queue->done = queue->bytes = 0;
}

dma_transfer_t *dma_queue_reserve(dma_queue_t *queue, int32_t count, int32_t words)
{
    dma_transfer_t *first = &queue->transfers[queue->count];
    queue->count += count;
    queue->bytes += count * TRANSFER_SETUP_BYTES + 2 * words;
    return first;
}

void dma_queue_add(dma_queue_t *queue, int32_t to_word, const uint16_t *from, int32_t words)
{
    if (words != 0)
        *dma_queue_reserve(queue, 1, words) =
            (dma_transfer_t){from, (uint16_t)to_word, (uint16_t)words};
}

int32_t mcd_blank_bytes(const television_t *television)
{
    return mul16(television->lines - CONSOLE_HEIGHT - UNUSABLE_BLANK_LINES, BLANK_LINE_BYTES);
}

static int32_t flip_bytes(const mcd_upload_t *upload)
{
    return upload->at_flip.bytes + TRANSFER_SETUP_BYTES + 2 * CRAM_COLOURS;
}

int32_t mcd_upload_bytes(const mcd_upload_t *upload)
{
    return upload->hidden.bytes + flip_bytes(upload);
}

/* Returns what is left of `bytes`. A transfer that does not fit is split. */
static int16_t send(dma_queue_t *queue, mcd_vdp_t *vdp, int16_t bytes)
{
    dma_transfer_t *transfer = &queue->transfers[queue->done];
    for (const dma_transfer_t *end = &queue->transfers[queue->count];
         transfer < end && bytes >= TRANSFER_SETUP_BYTES + 2; transfer++) {
        const uint16_t room = (uint16_t)(bytes - TRANSFER_SETUP_BYTES) / 2;
        const uint16_t words = transfer->words < room ? transfer->words : room;
        mcd_dma(vdp, transfer->to_word, transfer->from, words);
        bytes = (int16_t)(bytes - TRANSFER_SETUP_BYTES - 2 * words);
        if (words < transfer->words) {
            *transfer =
                (dma_transfer_t){transfer->from + words, (uint16_t)(transfer->to_word + words),
                                 (uint16_t)(transfer->words - words)};
            break;
        }
    }
    queue->done = (int32_t)(transfer - queue->transfers);
    return bytes;
}

bool mcd_use_blank(mcd_upload_t *upload, mcd_vdp_t *vdp, const television_t *television)
{
    const int16_t spare = send(&upload->hidden, vdp, (int16_t)mcd_blank_bytes(television));
    if (upload->hidden.done < upload->hidden.count || spare < flip_bytes(upload))
        return false;
    send(&upload->at_flip, vdp, spare);
    mcd_flip(vdp, upload->colours, &upload->raster, upload->scroll_table);
    return true;
}
