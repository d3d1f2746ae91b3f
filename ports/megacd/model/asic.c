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
static inline uint16_t map_word_at(const uint16_t *memory, const asic_job_t *job,
                                   uint32_t stamp_bits, const cursor_t *cursor)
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

static const uint16_t *stamp_of(const uint16_t *memory, const asic_job_t *job, uint16_t map_word)
{
    const size_t number =
        map_word & (job->size & ASIC_LARGE_STAMPS ? STAMP_NUMBER - 3 : STAMP_NUMBER);
    return number != 0 ? &memory[number * STAMP_WORDS] : NULL;
}

/* For each word across a stamp of either size, where its top one is. */
static const uint8_t stamp_columns[2][8] = {{0, 1, 32, 33}, {0, 1, 64, 65, 128, 129, 192, 193}};

/* Reads inks until the cursor leaves its square, or there are `most`. Returns how many. */
static uint32_t cross_square(uint8_t inks[], uint32_t most, const uint16_t *memory,
                             const asic_job_t *job, const cursor_t *cursor)
{
    const uint32_t stamp_bits = job->size & ASIC_LARGE_STAMPS ? 5 : 4;
    const uint32_t span = 1U << (stamp_bits + FRACTION_BITS);
    const uint16_t word = map_word_at(memory, job, stamp_bits, cursor);
    const uint16_t *stamp = stamp_of(memory, job, word);
    const uint8_t *tops = stamp_columns[stamp_bits - 4];
    cursor_t at = cursor_in_stamp(*cursor, word, span);
    uint32_t count = 0;
    if (stamp == NULL) {
        for (; count < most && (at.x | at.y) < span; count++, at.x += at.step_x, at.y += at.step_y)
            inks[count] = 0;
        return count;
    }
    for (; count < most && (at.x | at.y) < span; count++, at.x += at.step_x, at.y += at.step_y) {
        const uint32_t four =
            stamp[tops[at.x >> (FRACTION_BITS + 2)] + 2 * (at.y >> FRACTION_BITS)];
        inks[count] = (uint8_t)((uint16_t)(four << (at.x >> (FRACTION_BITS - 2) & 12)) >> 12);
    }
    return count;
}

enum { ROW_TEXELS = 1024 };

/* Unpacks the row of the map that a level line keeps to, as far as the line goes, each texel at its
 * X under a mask. Returns the mask, or 0 if the line goes too far. */
static uint32_t unpack_map_row(uint8_t texels[ROW_TEXELS], const uint16_t *memory,
                               const asic_job_t *job, const cursor_t *cursor, uint32_t width)
{
    const uint32_t stamp_bits = job->size & ASIC_LARGE_STAMPS ? 5 : 4;
    const uint32_t side = 1U << stamp_bits;
    const uint32_t span = side << FRACTION_BITS;
    const bool wraps = (job->size & (ASIC_REPEATS | ASIC_LARGE_MAP)) == ASIC_REPEATS;
    const uint32_t mask = (wraps ? MAP_SIDE : ROW_TEXELS) - 1;
    const bool goes_left = cursor->step_x >> 31 != 0;
    const uint32_t length = width * (goes_left ? 0 - cursor->step_x : cursor->step_x);
    const uint32_t left = goes_left ? cursor->x - length : cursor->x;
    const uint32_t squares = (left % span + length) / span + 1;
    if (squares * side > mask + 1 && !wraps)
        return 0;
    const size_t top = 2 * (size_t)(cursor->y % span >> FRACTION_BITS);
    cursor_t at = {left - left % span, cursor->y, 1 << FRACTION_BITS, 0};
    for (uint32_t i = 0; i < squares && i * side <= mask; i++, at.x += span) {
        uint8_t *inks = &texels[at.x >> FRACTION_BITS & mask];
        const uint16_t word = map_word_at(memory, job, stamp_bits, &at);
        const uint16_t *stamp = stamp_of(memory, job, word);
        if (stamp == NULL) {
            for (size_t x = 0; x < side; x += STAMP_SIDE)
                __builtin_memset(&inks[x], 0, STAMP_SIDE);
        } else if (word >> STAMP_ROTATION_SHIFT == 0) {
            for (size_t cell = 0; cell < side / 8; cell++)
                mcd_unpack_row(&inks[8 * cell], &stamp[top + cell * 2 * side], 0, false);
        } else if (word >> STAMP_ROTATION_SHIFT == STAMP_FLIP >> STAMP_ROTATION_SHIFT) {
            for (size_t cell = 0; cell < side / 8; cell++)
                mcd_unpack_row(&inks[side - 8 - 8 * cell], &stamp[top + cell * 2 * side], 0, true);
        } else {
            cross_square(inks, side, memory, job, &at);
        }
    }
    return mask;
}

/* Packs a line's inks into words, from the word that its first pixel is in. */
static void read_line(uint16_t fours[], const uint16_t *memory, const asic_job_t *job,
                      cursor_t cursor, uint32_t first_x, uint32_t end_x)
{
    uint8_t inks[ROW_TEXELS];
    const uint32_t words = (end_x + 3) / 4;
    const uint32_t step = cursor.step_x;
    cursor_t start = cursor;
    start.x -= first_x * step;
    const uint32_t mask =
        cursor.step_y == 0 ? unpack_map_row(inks, memory, job, &start, 4 * words) : 0;
    if (mask != 0) {
        for (uint32_t i = 0, x = start.x; i < words; i++, x += 4 * step)
            fours[i] = (uint16_t)(inks[x >> FRACTION_BITS & mask] << 12 |
                                  inks[(x + step) >> FRACTION_BITS & mask] << 8 |
                                  inks[(x + 2 * step) >> FRACTION_BITS & mask] << 4 |
                                  inks[(x + 3 * step) >> FRACTION_BITS & mask]);
        return;
    }
    __builtin_memset(inks, 0, 8);
    __builtin_memset(&inks[end_x], 0, 4);
    for (uint32_t x = first_x; x < end_x;) {
        const uint32_t count = cross_square(&inks[x], end_x - x, memory, job, &cursor);
        x += count;
        cursor.x += count * cursor.step_x;
        cursor.y += count * cursor.step_y;
    }
    for (size_t i = 0; i < words; i++)
        fours[i] = (uint16_t)(inks[4 * i] << 12 | inks[4 * i + 1] << 8 | inks[4 * i + 2] << 4 |
                              inks[4 * i + 3]);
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

static void write_line(uint16_t *memory, const asic_job_t *job, const uint16_t fours[],
                       uint32_t first_x, uint32_t end_x, uint32_t row)
{
    const uint32_t column_words = 16 * ((job->last_cell & 31U) + 1);
    for (uint32_t x = first_x / 4 * 4; x < end_x; x += 4) {
        uint32_t word = row + x / 8 * column_words + x / 4 % 2;
        /* The usual case: whole cells, written as they are. */
        if (job->priority == ASIC_WRITE && x % 8 == 0 && x >= first_x) {
            for (; x + 8 <= end_x; x += 8, word += column_words)
                __builtin_memcpy(&memory[word % WORD_RAM_WORDS], &fours[x / 4], 2 * sizeof *fours);
            if (x == end_x)
                break;
        }
        const uint32_t bits = (x < first_x ? 0xFFFFU >> (first_x - x) * 4 : 0xFFFF) &
                              (x + 4 > end_x ? 0xFFFFU << (x + 4 - end_x) * 4 : 0xFFFF);
        put_pixels(&memory[word % WORD_RAM_WORDS], fours[x / 4], bits, job->priority);
    }
}

void asic_run(uint16_t *memory, const asic_job_t *job)
{
    const asic_job_t own = *job; /* which a compiler knows that writing pixels cannot change */
    const uint32_t first_x = own.offset & 7U;
    const uint32_t end_x = first_x + (own.width & WIDTH_MASK);
    uint16_t fours[(8 + WIDTH_MASK + 4) / 4];
    cursor_t last = {0};
    for (uint32_t line = 0; line < (own.height & 0xFFU); line++) {
        const uint16_t *trace =
            &memory[((own.traces & ~1U) * ASIC_ADDRESS_WORDS + line * TRACE_WORDS) %
                    WORD_RAM_WORDS];
        const cursor_t cursor = {
            (uint32_t)trace[TRACE_START_X] << 8, (uint32_t)trace[TRACE_START_Y] << 8,
            (trace[TRACE_STEP_X] ^ 0x8000U) - 0x8000U, (trace[TRACE_STEP_Y] ^ 0x8000U) - 0x8000U};
        /* An enlarged bitmap repeats its rows, and no job draws on its own stamps. */
        if (line == 0 || cursor.x != last.x || cursor.step_x != last.step_x ||
            (cursor.step_y | last.step_y) != 0 || (cursor.y ^ last.y) >> FRACTION_BITS != 0)
            read_line(fours, memory, &own, cursor, first_x, end_x);
        last = cursor;
        write_line(memory, &own, fours, first_x, end_x,
                   (own.image & ~7U) * ASIC_ADDRESS_WORDS + 2 * (line + (own.offset >> 3 & 7U)));
    }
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
