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

/* The square of the map that a line is crossing, which lasts for several pixels. */
typedef struct {
    uint32_t side;
    uint32_t x, y;         /* of its corner, in texels */
    const uint16_t *stamp; /* NULL where there is nothing */
    stamp_point_t mirror;  /* to be XORed with a point in it, once that is swapped */
    bool is_swapped;
} square_t;

static square_t square_at(const uint16_t *word_ram, const asic_job_t *job, uint32_t x, uint32_t y)
{
    const uint32_t stamp_bits = job->size & ASIC_LARGE_STAMPS ? 5 : 4;
    const uint32_t map_bits = job->size & ASIC_LARGE_MAP ? 12 : 8;
    const uint32_t row_bits = map_bits - stamp_bits;
    square_t square = {1U << stamp_bits, x >> stamp_bits << stamp_bits,
                       .y = y >> stamp_bits << stamp_bits};
    if ((x | y) >> map_bits != 0 && !(job->size & ASIC_REPEATS))
        return square;
    x &= (1U << map_bits) - 1;
    y &= (1U << map_bits) - 1;
    const uint32_t map = (uint32_t)job->map * ASIC_ADDRESS_WORDS >> 2 * row_bits << 2 * row_bits;
    const uint16_t word = word_ram[map + (y >> stamp_bits << row_bits) + (x >> stamp_bits)];
    const size_t stamp = word & (job->size & ASIC_LARGE_STAMPS ? STAMP_NUMBER - 3 : STAMP_NUMBER);
    square.stamp = stamp != 0 ? &word_ram[stamp * STAMP_WORDS] : NULL;
    square.mirror = asic_orient(word, (stamp_point_t){0, 0}, square.side);
    square.is_swapped = word >> STAMP_ROTATION_SHIFT & 1;
    return square;
}

static inline uint32_t texel_in(const square_t *square, uint32_t x, uint32_t y)
{
    const uint32_t across = (square->is_swapped ? y : x) ^ square->mirror.x;
    const uint32_t down = (square->is_swapped ? x : y) ^ square->mirror.y;
    const uint32_t four = square->stamp[across / 8 * 2 * square->side + 2 * down + across / 4 % 2];
    return four >> (~across % 4 * 4) & 15;
}

/* All the bits of each of four pixels that is not clear. */
static uint32_t solid_bits(uint32_t four)
{
    return ((four | four >> 1 | four >> 2 | four >> 3) & 0x1111) * 15;
}

/* Writes those of a word's four pixels that are in `bits`. */
static void put_pixels(uint16_t *word, uint32_t four, uint32_t bits, uint16_t priority)
{
    if (priority == ASIC_OVERWRITE)
        bits &= solid_bits(four);
    else if (priority == ASIC_UNDERWRITE)
        bits &= ~solid_bits(*word);
    else if (priority != ASIC_WRITE)
        bits = 0;
    *word = (uint16_t)((*word & ~bits) | (four & bits));
}

static void run_line(uint16_t *word_ram, const asic_job_t *job, const uint16_t *trace, uint32_t row)
{
    const uint32_t column_words = 16 * ((job->last_cell & 31U) + 1);
    const uint32_t end_x = (job->offset & 7U) + (job->width & 0x1FFU);
    const uint32_t step_x = (trace[TRACE_STEP_X] ^ 0x8000U) - 0x8000U;
    const uint32_t step_y = (trace[TRACE_STEP_Y] ^ 0x8000U) - 0x8000U;
    uint32_t at_x = (uint32_t)trace[TRACE_X] << 8;
    uint32_t at_y = (uint32_t)trace[TRACE_Y] << 8;
    square_t square = {0};
    for (uint32_t x = job->offset & 7U; x < end_x;) {
        uint16_t *word = &word_ram[(row + x / 8 * column_words + x / 4 % 2) % WORD_RAM_WORDS];
        const uint32_t count = 4 - x % 4 < end_x - x ? 4 - x % 4 : end_x - x;
        uint32_t four = 0;
        for (uint32_t i = 0; i < count; i++, at_x += step_x, at_y += step_y) {
            const uint32_t u = (at_x & POSITION_MASK) >> FRACTION_BITS;
            const uint32_t v = (at_y & POSITION_MASK) >> FRACTION_BITS;
            if (((u ^ square.x) | (v ^ square.y)) >= square.side)
                square = square_at(word_ram, job, u, v);
            four = four << 4 |
                   (square.stamp != NULL ? texel_in(&square, u ^ square.x, v ^ square.y) : 0);
        }
        x += count;
        put_pixels(word, four << -x % 4 * 4, ((1U << 4 * count) - 1) << -x % 4 * 4, job->priority);
    }
}

void asic_run(uint16_t *word_ram, const asic_job_t *job)
{
    const asic_job_t own = *job; /* which a compiler knows that writing pixels cannot change */
    for (uint32_t line = 0; line < (own.height & 0xFFU); line++)
        run_line(word_ram, &own,
                 &word_ram[((own.traces & ~1U) * ASIC_ADDRESS_WORDS + line * TRACE_WORDS) %
                           WORD_RAM_WORDS],
                 (own.image & ~7U) * ASIC_ADDRESS_WORDS + 2 * (line + (own.offset >> 3 & 7U)));
}
