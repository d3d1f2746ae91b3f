#include "ports/32x/model/spans.h"

/* A colour finishes its last word, and the next takes its own half of that back. */
void mars_blit_ground(mars_ground_blit_t *blit, mars_vdp_t *vdp, mars_blit_stats_t *stats)
{
    for (const mars_stop_t *stop = blit->stops; stop < blit->end; stop++) {
        const int32_t fine_end = min32(stop->end, blit->limit) + FINE / 2;
        const uint32_t colour = blit->bank + stop->colour;
        stats->stops++;
        if (fine_end >= (int32_t)(blit->x + 1) * FINE) {
            const uint32_t byte = blit->origin + blit->x;
            stats->spans++;
            blit->x = (uint32_t)fine_end / FINE;
            if (byte % 2 != 0)
                mars_write_byte(vdp, byte, (uint8_t)colour);
            mars_paint_words(vdp, (byte + 1) / 2, (blit->origin + blit->x + 1) / 2,
                             mars_pair(colour, colour));
        }
        if (stop->end >= blit->limit)
            return;
    }
}
