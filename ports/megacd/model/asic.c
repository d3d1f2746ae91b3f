#include "ports/megacd/model/asic.h"

enum { POSITION_MASK = 0xFFFFFF, FRACTION_BITS = 11 };

stamp_point_t asic_orient(uint16_t map_word, stamp_point_t point, uint32_t side)
{
    const uint32_t last = side - 1;
    if (map_word & STAMP_FLIP)
        point.x = last - point.x;
    for (uint32_t turns = map_word >> STAMP_ROTATION_SHIFT & 3; turns > 0; turns--)
        point = (stamp_point_t){last - point.y, point.x};
    return point;
}

static uint32_t texel_at(const uint16_t *word_ram, const asic_job_t *job, uint32_t x, uint32_t y)
{
    const uint32_t stamp_bits = job->size & ASIC_LARGE_STAMPS ? 5 : 4;
    const uint32_t map_bits = job->size & ASIC_LARGE_MAP ? 12 : 8;
    const uint32_t row_bits = map_bits - stamp_bits;
    if ((x | y) >> map_bits != 0 && !(job->size & ASIC_REPEATS))
        return 0;
    x &= (1U << map_bits) - 1;
    y &= (1U << map_bits) - 1;
    const uint32_t map = (uint32_t)job->map * ASIC_ADDRESS_WORDS >> 2 * row_bits << 2 * row_bits;
    const uint16_t word = word_ram[map + (y >> stamp_bits << row_bits) + (x >> stamp_bits)];
    const uint32_t stamp = word & (job->size & ASIC_LARGE_STAMPS ? STAMP_NUMBER - 3 : STAMP_NUMBER);
    if (stamp == 0)
        return 0;
    const uint32_t side = 1U << stamp_bits;
    const stamp_point_t at =
        asic_orient(word, (stamp_point_t){x & (side - 1), y & (side - 1)}, side);
    const uint32_t four =
        word_ram[stamp * STAMP_WORDS + at.x / 8 * 2 * side + 2 * at.y + at.x / 4 % 2];
    return four >> (12 - at.x % 4 * 4) & 15;
}

static void put_pixel(uint16_t *word, uint32_t x, uint32_t texel, uint16_t priority)
{
    const uint32_t shift = 12 - x % 4 * 4;
    if (priority == ASIC_WRITE || (priority == ASIC_OVERWRITE && texel != 0) ||
        (priority == ASIC_UNDERWRITE && (*word >> shift & 15) == 0))
        *word = (uint16_t)((*word & ~(15U << shift)) | texel << shift);
}

void asic_run(uint16_t *word_ram, const asic_job_t *job)
{
    const uint32_t column_words = 16 * ((job->last_cell & 31U) + 1);
    const uint32_t first_x = job->offset & 7U;
    for (uint32_t line = 0; line < (job->height & 0xFFU); line++) {
        const uint16_t *trace =
            &word_ram[((job->traces & ~1U) * ASIC_ADDRESS_WORDS + line * TRACE_WORDS) %
                      WORD_RAM_WORDS];
        const uint32_t row =
            (job->image & ~7U) * ASIC_ADDRESS_WORDS + 2 * (line + (job->offset >> 3 & 7U));
        const uint32_t step_x = (trace[TRACE_STEP_X] ^ 0x8000U) - 0x8000U;
        const uint32_t step_y = (trace[TRACE_STEP_Y] ^ 0x8000U) - 0x8000U;
        uint32_t at_x = (uint32_t)trace[TRACE_X] << 8;
        uint32_t at_y = (uint32_t)trace[TRACE_Y] << 8;
        for (uint32_t x = first_x; x < first_x + (job->width & 0x1FFU); x++) {
            put_pixel(&word_ram[(row + x / 8 * column_words + x / 4 % 2) % WORD_RAM_WORDS], x,
                      texel_at(word_ram, job, at_x >> FRACTION_BITS, at_y >> FRACTION_BITS),
                      job->priority);
            at_x = (at_x + step_x) & POSITION_MASK;
            at_y = (at_y + step_y) & POSITION_MASK;
        }
    }
}
