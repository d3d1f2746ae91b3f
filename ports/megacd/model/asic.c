#include "ports/megacd/model/asic.h"

#include "ports/megacd/model/display_list.h"

enum { POSITION_MASK = 0xFFFFFF, FRACTION_BITS = 11, WIDTH_MASK = 0x1FF };

stamp_point_t asic_orient(uint16_t map_word, stamp_point_t point, uint32_t side)
{
    const uint32_t last = side - 1;
    if (map_word & STAMP_FLIP)
        point.x = last - point.x;
    for (uint32_t turns = map_word >> STAMP_ROTATION_SHIFT & 3; turns > 0; turns--)
        point = (stamp_point_t){last - point.y, point.x};
    return point;
}

/* A position on a traced line, and its step for each pixel, with FRACTION_BITS. */
typedef struct {
    uint32_t x, y, step_x, step_y;
} cursor_t;

/* The word for the square of the map that a cursor is in, or 0 off the map. */
static uint16_t map_word_at(const uint16_t *memory, const asic_job_t *job, uint32_t stamp_bits,
                            const cursor_t *cursor)
{
    const uint32_t map_bits = job->size & ASIC_LARGE_MAP ? 12 : 8;
    const uint32_t row_bits = map_bits - stamp_bits;
    if (((cursor->x | cursor->y) & POSITION_MASK) >> (FRACTION_BITS + map_bits) != 0 &&
        !(job->size & ASIC_REPEATS))
        return 0;
    const uint32_t column = cursor->x >> (FRACTION_BITS + stamp_bits) & ((1U << row_bits) - 1);
    const uint32_t row = cursor->y >> (FRACTION_BITS + stamp_bits) & ((1U << row_bits) - 1);
    const uint32_t map = (uint32_t)job->map * ASIC_ADDRESS_WORDS >> 2 * row_bits << 2 * row_bits;
    return memory[map + (row << row_bits) + column];
}

/* The same cursor within its stamp, which may be flipped and turned. */
static cursor_t cursor_in_stamp(cursor_t cursor, uint16_t map_word, uint32_t span)
{
    const stamp_point_t corner = asic_orient(map_word, (stamp_point_t){0, 0}, 2);
    const uint32_t mirror_x = 0 - corner.x;
    const uint32_t mirror_y = 0 - corner.y;
    if (map_word >> STAMP_ROTATION_SHIFT & 1)
        cursor = (cursor_t){cursor.y, cursor.x, cursor.step_y, cursor.step_x};
    return (cursor_t){(cursor.x ^ mirror_x) % span, (cursor.y ^ mirror_y) % span,
                      (cursor.step_x ^ mirror_x) - mirror_x, (cursor.step_y ^ mirror_y) - mirror_y};
}

/* The usual case: the line keeps to one row of its stamp. */
static uint32_t read_along_row(uint8_t inks[], uint32_t most, const uint16_t *row,
                               const uint8_t tops[], cursor_t at, uint32_t span)
{
    uint8_t texels[32];
    for (size_t cell = 0; cell < span >> (FRACTION_BITS + 3); cell++)
        mcd_unpack_row(&texels[cell * 8], &row[tops[2 * cell]], 0, false);
    uint32_t count = 0;
    for (; count < most && at.x < span; count++, at.x += at.step_x)
        inks[count] = texels[at.x >> FRACTION_BITS];
    return count;
}

/* Reads inks until the cursor leaves its square, or there are `most`. Returns how many. */
static uint32_t cross_square(uint8_t inks[], uint32_t most, const uint16_t *memory,
                             const asic_job_t *job, const cursor_t *cursor)
{
    const uint32_t stamp_bits = job->size & ASIC_LARGE_STAMPS ? 5 : 4;
    const uint32_t span = 1U << (stamp_bits + FRACTION_BITS);
    const uint16_t word = map_word_at(memory, job, stamp_bits, cursor);
    const size_t number = word & (job->size & ASIC_LARGE_STAMPS ? STAMP_NUMBER - 3 : STAMP_NUMBER);
    const uint16_t *stamp = &memory[number * STAMP_WORDS];
    /* For each word across a stamp, where its top one is. */
    static const uint8_t columns[2][8] = {{0, 1, 32, 33}, {0, 1, 64, 65, 128, 129, 192, 193}};
    const uint8_t *tops = columns[stamp_bits - 4];
    cursor_t at = cursor_in_stamp(*cursor, word, span);
    uint32_t count = 0;
    if (number == 0) {
        for (; count < most && (at.x | at.y) < span; count++, at.x += at.step_x, at.y += at.step_y)
            inks[count] = 0;
        return count;
    }
    if (at.step_y == 0)
        return read_along_row(inks, most, &stamp[2 * (size_t)(at.y >> FRACTION_BITS)], tops, at,
                              span);
    for (; count < most && (at.x | at.y) < span; count++, at.x += at.step_x, at.y += at.step_y) {
        const uint32_t four =
            stamp[tops[at.x >> (FRACTION_BITS + 2)] + 2 * (at.y >> FRACTION_BITS)];
        inks[count] = (uint8_t)((uint16_t)(four << (at.x >> (FRACTION_BITS - 2) & 12)) >> 12);
    }
    return count;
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

static void run_line(uint16_t *memory, const asic_job_t *job, const uint16_t *trace, uint32_t row)
{
    const uint32_t column_words = 16 * ((job->last_cell & 31U) + 1);
    const uint32_t first_x = job->offset & 7U;
    const uint32_t end_x = first_x + (job->width & WIDTH_MASK);
    cursor_t cursor = {(uint32_t)trace[TRACE_X] << 8, (uint32_t)trace[TRACE_Y] << 8,
                       (trace[TRACE_STEP_X] ^ 0x8000U) - 0x8000U,
                       (trace[TRACE_STEP_Y] ^ 0x8000U) - 0x8000U};
    uint8_t inks[8 + WIDTH_MASK + 4];
    __builtin_memset(inks, 0, 8);
    __builtin_memset(&inks[end_x], 0, 4);
    for (uint32_t x = first_x; x < end_x;) {
        const uint32_t count = cross_square(&inks[x], end_x - x, memory, job, &cursor);
        x += count;
        cursor.x += count * cursor.step_x;
        cursor.y += count * cursor.step_y;
    }
    uint32_t bits = 0xFFFFU >> first_x % 4 * 4;
    for (uint32_t x = first_x / 4 * 4; x < end_x; x += 4, bits = 0xFFFF) {
        if (x + 4 > end_x)
            bits &= 0xFFFFU << (x + 4 - end_x) * 4;
        put_pixels(&memory[(row + x / 8 * column_words + x / 4 % 2) % WORD_RAM_WORDS],
                   (uint32_t)(inks[x] << 12 | inks[x + 1] << 8 | inks[x + 2] << 4 | inks[x + 3]),
                   bits, job->priority);
    }
}

void asic_run(uint16_t *memory, const asic_job_t *job)
{
    const asic_job_t own = *job; /* which a compiler knows that writing pixels cannot change */
    for (uint32_t line = 0; line < (own.height & 0xFFU); line++)
        run_line(memory, &own,
                 &memory[((own.traces & ~1U) * ASIC_ADDRESS_WORDS + line * TRACE_WORDS) %
                         WORD_RAM_WORDS],
                 (own.image & ~7U) * ASIC_ADDRESS_WORDS + 2 * (line + (own.offset >> 3 & 7U)));
}

/* Here a job takes no time. */
bool asic_is_busy(void)
{
    return false;
}

void display_list_submit(display_list_t *list, mcd_command_t *end)
{
    list->end = end;
    display_list_run(list);
}
