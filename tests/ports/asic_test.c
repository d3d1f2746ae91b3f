/* The Mega-CD's graphics ASIC. Addresses here are in bytes, as its documents give them. */
#include "engine/math/random.h"
#include "ports/megacd/model/asic.h"
#include "tests/support/fixture.h"

enum { MAP = 0x20000, TRACES = 0x1C000, IMAGE = 0x18000, IMAGE_CELLS = 4, STAMP = 4 };

static uint16_t word_ram[WORD_RAM_WORDS];

static uint32_t nibble_shift(uint32_t byte, uint32_t x)
{
    return (byte % 2 == 0 ? 8U : 0) + (x % 2 == 0 ? 4U : 0);
}

static void set_texel(uint32_t stamp, uint32_t side, uint32_t u, uint32_t v, uint32_t ink)
{
    const uint32_t byte = stamp * 128 + u / 8 * 4 * side + 4 * v + u % 8 / 2;
    word_ram[byte / 2] |= (uint16_t)(ink << nibble_shift(byte, u));
}

static uint32_t pixel(uint32_t x, uint32_t y)
{
    const uint32_t byte = IMAGE + x / 8 * 32 * IMAGE_CELLS + 4 * y + x % 8 / 2;
    return word_ram[byte / 2] >> nibble_shift(byte, x) & 15;
}

static void set_trace(size_t line, uint16_t x, uint16_t y, uint16_t step_x, uint16_t step_y)
{
    memcpy(&word_ram[TRACES / 2 + 4 * line], (uint16_t[]){x, y, step_x, step_y}, 8);
}

static void run(asic_job_t job)
{
    job.map = MAP / 4;
    job.last_cell = IMAGE_CELLS - 1;
    job.image = IMAGE / 4;
    job.traces = TRACES / 4;
    asic_run(word_ram, &job);
}

/* The first pixels of a line, as hexadecimal digits. */
static const char *line_text(uint32_t y, uint32_t count)
{
    static char text[33];
    for (uint32_t x = 0; x < count; x++)
        text[x] = "0123456789ABCDEF"[pixel(x, y)];
    text[count] = '\0';
    return text;
}

/* Each texel of the map's first square is its own column's number. */
static void lay_ruler(void)
{
    memset(word_ram, 0, sizeof word_ram);
    for (uint32_t i = 0; i < 16 * 16; i++)
        set_texel(STAMP, 16, i % 16, i / 16, i % 16);
    word_ram[MAP / 2] = STAMP;
}

START_TEST(stamps_flip_and_rotate_at_both_sizes)
{
    /* Where the texel at (2, 5) shows, from the left and the top; if negative, from the
     * far side. */
    static const int32_t places[8][2] = {{2, 5},  {5, -2},  {-2, -5}, {-5, 2},
                                         {-2, 5}, {-5, -2}, {2, -5},  {5, 2}};
    const uint32_t side = _i < 8 ? 16 : 32;
    const int32_t *place = places[_i % 8];
    memset(word_ram, 0, sizeof word_ram);
    set_texel(STAMP, side, 2, 5, 9);
    /* A large stamp ignores its number's low two bits. */
    word_ram[MAP / 2] = (uint16_t)(_i % 8 << 13 | (side == 32 ? STAMP + 3 : STAMP));
    for (uint16_t line = 0; line < side; line++)
        set_trace(line, 0, 8 * line, 0x0800, 0);
    run((asic_job_t){
        .size = side == 32 ? 2 : 0, .width = (uint16_t)side, .height = (uint16_t)side});
    const uint32_t x = (uint32_t)(place[0] < 0 ? (int32_t)side - 1 + place[0] : place[0]);
    const uint32_t y = (uint32_t)(place[1] < 0 ? (int32_t)side - 1 + place[1] : place[1]);
    for (uint32_t i = 0; i < side * side; i++)
        ck_assert_uint_eq(pixel(i % side, i / side), i == y * side + x ? 9 : 0);
}
END_TEST

START_TEST(a_trace_samples_and_then_steps)
{
    static const struct {
        uint16_t size, x, step_x, step_y;
        const char *pixels;
    } cases[] = {
        {0, 1 * 8, 0x0800, 0, "12345678"},           {0, 1 * 8, 0x0400, 0, "11223344"},
        {0, 1 * 8 + 4, 0x0400, 0, "12233445"},       {0, 1 * 8, 0x0C00, 0, "124578AB"},
        {0, 1 * 8, 0x07FF, 0, "11234567"},           {0, 9 * 8, 0xF800, 0, "98765432"},
        {0, 9 * 8, 0xFE00, 0, "98888777"},           {0, 3 * 8, 0x0800, 0x2000, "34560000"},
        {0, 0x10000 - 3 * 8, 0x0800, 0, "00001234"}, {0, 257 * 8, 0x0800, 0, "00000000"},
        {1, 257 * 8, 0x0800, 0, "12345678"},         {5, 257 * 8, 0x0800, 0, "00000000"},
        {5, 4097 * 8, 0x0800, 0, "12345678"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        lay_ruler();
        set_trace(0, cases[i].x, 0, cases[i].step_x, cases[i].step_y);
        run((asic_job_t){.size = cases[i].size, .width = 8, .height = 1});
        ck_assert_str_eq(line_text(0, 8), cases[i].pixels);
    }
}
END_TEST

/* A level line is read a row of the map at a time. One that slopes by the least step stays in the
 * same row, but is read a texel at a time. */
START_TEST(level_and_sloping_lines_agree)
{
    static uint8_t level[TRACES - IMAGE];
    uint32_t random = random_stream(3, (uint32_t)_i);
    for (size_t i = 0; i < WORD_RAM_WORDS; i++)
        word_ram[i] = (uint16_t)(random_below(&random, 256) << 8 | random_below(&random, 256));
    for (size_t i = MAP / 2; i < WORD_RAM_WORDS; i++)
        word_ram[i] &= 0xE03F; /* stamps that are clear of the image */
    for (int32_t round = 0; round < 40; round++) {
        const asic_job_t job = {.priority = (uint16_t)(round % 3),
                                .size = (uint16_t)_i,
                                .offset = (uint16_t)random_below(&random, 8),
                                .width = (uint16_t)random_below(&random, 330),
                                .height = 2};
        const uint16_t x = (uint16_t)(random_below(&random, 4000) - 1000);
        const uint16_t y = (uint16_t)(8 * random_below(&random, 280));
        const uint16_t step = (uint16_t)((random_below(&random, 4096) - 2048) * (1 + round % 16));
        for (uint16_t slope = 0; slope < 2; slope++) {
            memset(&word_ram[IMAGE / 2], 0x30, TRACES - IMAGE);
            set_trace(0, x, y, step, slope);
            set_trace(1, x, (uint16_t)(y + 4 * (round % 4)), step, slope);
            run(job);
            if (slope == 0)
                memcpy(level, &word_ram[IMAGE / 2], TRACES - IMAGE);
        }
        ck_assert_msg(memcmp(level, &word_ram[IMAGE / 2], TRACES - IMAGE) == 0, "round %d",
                      (int)round);
    }
}
END_TEST

START_TEST(a_maps_rows_follow_one_another_and_stamp_0_is_blank)
{
    static const uint16_t row_words[4] = {16, 8, 256, 128};
    const uint32_t side = _i % 2 == 0 ? 16 : 32;
    memset(word_ram, 0, sizeof word_ram);
    set_texel(0, side, 0, 0, 5);
    set_texel(STAMP, side, 0, 0, 7);
    word_ram[MAP / 2 + 3 * row_words[_i] + 2] = STAMP;
    set_trace(0, (uint16_t)(2 * side * 8), (uint16_t)(3 * side * 8), 0, 0);
    run((asic_job_t){.size = (uint16_t)(_i << 1), .width = 1, .height = 2});
    ck_assert_uint_eq(pixel(0, 0), 7);
    ck_assert_uint_eq(pixel(0, 1), 0);
}
END_TEST

START_TEST(priority_decides_which_pixels_are_written)
{
    static const char *const results[4] = {"0123", "F1F3", "F123", "F0F0"};
    lay_ruler();
    word_ram[IMAGE / 2] = 0xF0F0;
    set_trace(0, 0, 0, 0x0800, 0);
    run((asic_job_t){.priority = (uint16_t)_i, .width = 4, .height = 1});
    ck_assert_str_eq(line_text(0, 4), results[_i]);
}
END_TEST

START_TEST(the_offset_moves_the_image_across_its_tiles)
{
    lay_ruler();
    set_trace(0, 8, 0, 0x0800, 0);
    set_trace(1, 16, 0, 0x0800, 0);
    run((asic_job_t){.offset = 7 << 3 | 6, .width = 4, .height = 2});
    ck_assert_str_eq(line_text(6, 12), "000000000000");
    ck_assert_str_eq(line_text(7, 12), "000000123400");
    ck_assert_str_eq(line_text(8, 12), "000000234500");
}
END_TEST

START_TEST(a_line_costs_what_the_slower_emulators_charge)
{
    ck_assert_int_eq(asic_line_cycles(256), 1740);
    ck_assert_int_eq(32 * asic_line_cycles(32), 7296);
}
END_TEST

void asic_tests(TCase *tests)
{
    tcase_add_loop_test(tests, level_and_sloping_lines_agree, 0, 8);
    tcase_add_loop_test(tests, stamps_flip_and_rotate_at_both_sizes, 0, 16);
    tcase_add_test(tests, a_trace_samples_and_then_steps);
    tcase_add_loop_test(tests, a_maps_rows_follow_one_another_and_stamp_0_is_blank, 0, 4);
    tcase_add_loop_test(tests, priority_decides_which_pixels_are_written, 0, 4);
    tcase_add_test(tests, the_offset_moves_the_image_across_its_tiles);
    tcase_add_test(tests, a_line_costs_what_the_slower_emulators_charge);
}
