/* The Mega Drive's video chip. */
#include "ports/megacd/model/dma_queue.h"
#include "tests/support/fixture.h"

enum { NAMES_A = 0x6000, NAMES_B = 0x7000, SPRITES = 0x5800, SCROLLS = 0x5C00 };

/* Tiles from SOLID up are each of one ink; CORNER has ink 1 at its top left alone. */
enum { CORNER = 1, SOLID = 16, HIGH = 0x8000 };

static mcd_vdp_t vdp;
static colour_t screen[CONSOLE_HEIGHT][CONSOLE_WIDTH];
static uint16_t sprite_count;

/* Each entry's colour is its own number. */
static void switch_on(void)
{
    mcd_vdp_reset(&vdp);
    sprite_count = 0;
    vdp.names[PLANE_A] = NAMES_A;
    vdp.names[PLANE_B] = NAMES_B;
    vdp.sprite_table = SPRITES;
    vdp.scroll_table = SCROLLS;
    for (uint32_t i = 0; i < CRAM_COLOURS; i++)
        vdp.cram[i] = (uint16_t)(i % 8 << 1 | i / 8 << 5);
    vdp.vram[(size_t)CORNER * 16] = 0x1000;
    for (size_t i = 0; i < (size_t)16 * 16; i++)
        vdp.vram[(size_t)SOLID * 16 + i] = (uint16_t)((1 + i / 16 % 15) * 0x1111);
}

static int32_t scan(void)
{
    return mcd_scan(&vdp, &(picture_t){(colour_t *)screen, CONSOLE_WIDTH, CONSOLE_HEIGHT});
}

static int32_t entry_at(int32_t x, int32_t y)
{
    static const uint32_t levels[8] = {0, 52, 87, 116, 144, 172, 206, 255};
    for (int32_t i = 0; i < CRAM_COLOURS; i++) {
        if (screen[y][x] == colour_of(levels[i % 8], levels[i / 8], 0))
            return i;
    }
    return -1;
}

static void add_sprite(int32_t x, int32_t y, int32_t columns, int32_t rows, int32_t name)
{
    uint16_t *words = &vdp.vram[SPRITES + 4 * sprite_count];
    if (sprite_count != 0)
        words[-3] |= sprite_count;
    words[0] = (uint16_t)(y + 128);
    words[1] = (uint16_t)((columns - 1) << 10 | (rows - 1) << 8);
    words[2] = (uint16_t)name;
    words[3] = (uint16_t)(x + 128);
    sprite_count++;
}

START_TEST(a_name_picks_a_palette_and_flips_its_tile)
{
    switch_on();
    vdp.cram[0] = 0x0E00;
    vdp.vram[NAMES_A + 64 + 2] = (uint16_t)(2 << 13 | _i << 11 | CORNER);
    scan();
    for (int32_t i = 0; i < 64; i++) {
        if (i == (_i & 2 ? 56 : 0) + (_i & 1 ? 7 : 0))
            ck_assert_int_eq(entry_at(16 + i % 8, 8 + i / 8), 33);
        else
            ck_assert_uint_eq(screen[8 + i / 8][16 + i % 8], 0x0000FF);
    }
}
END_TEST

START_TEST(each_line_scrolls_right_and_up_and_the_planes_wrap)
{
    switch_on();
    vdp.vram[NAMES_B + 63] = CORNER;
    vdp.vram[SCROLLS + 2 * 100 + 1] = 11;
    vdp.raster.scrolls[PLANE_B][100] = 512 - 100;
    vdp.raster.backdrops[100] = 48;
    scan();
    ck_assert_int_eq(entry_at(3, 100), 1);
    ck_assert_int_eq(entry_at(2, 100), 48);
    ck_assert_int_eq(entry_at(3, 0), 0);
}
END_TEST

START_TEST(priority_orders_the_layers)
{
    /* By the priority of B, A and the sprite, from the lowest bit; the ink is that of
     * the winner. */
    static const int32_t winners[8] = {3, 1, 2, 2, 3, 3, 3, 3};
    switch_on();
    vdp.vram[NAMES_B] = _i & 1 ? HIGH | SOLID : SOLID;
    vdp.vram[NAMES_A] = _i & 2 ? HIGH | (SOLID + 1) : SOLID + 1;
    add_sprite(0, 0, 1, 1, (_i & 4 ? HIGH : 0) | (SOLID + 2));
    add_sprite(0, 0, 1, 1, HIGH | (SOLID + 3));
    scan();
    ck_assert_int_eq(entry_at(0, 0), winners[_i]);
}
END_TEST

START_TEST(a_sprites_tiles_run_down_its_columns)
{
    switch_on();
    add_sprite(8, 8, 3, 2, _i << 11 | SOLID);
    scan();
    for (int32_t tile = 0; tile < 6; tile++) {
        const int32_t column = _i & 1 ? 2 - tile / 2 : tile / 2;
        const int32_t row = _i & 2 ? 1 - tile % 2 : tile % 2;
        ck_assert_int_eq(entry_at(8 + 8 * column, 8 + 8 * row), 1 + tile);
    }
}
END_TEST

START_TEST(a_line_keeps_the_first_20_sprites_of_the_chain)
{
    switch_on();
    for (int32_t i = 0; i < 22; i++)
        add_sprite(300 - 8 * i, i < 20 ? 0 : 4, 1, 1, SOLID);
    ck_assert_int_eq(scan(), 2);
    ck_assert_int_eq(entry_at(300 - 8 * 19, 7), 1);
    ck_assert_int_eq(entry_at(300 - 8 * 20, 7), 0);
    ck_assert_int_eq(entry_at(300 - 8 * 21, 8), 1);
}
END_TEST

START_TEST(a_line_has_320_sprite_pixels_seen_or_not)
{
    switch_on();
    for (int32_t i = 0; i < 9; i++)
        add_sprite(i % 2 == 0 ? -100 : 200, 0, 4, 1, 100);
    add_sprite(100, 0, 2, 1, SOLID);
    add_sprite(0, 0, 4, 1, SOLID);
    add_sprite(50, 0, 1, 1, SOLID);
    ck_assert_int_eq(scan(), 2);
    ck_assert_int_eq(entry_at(115, 0), 2);
    ck_assert_int_eq(entry_at(15, 0), 2);
    ck_assert_int_eq(entry_at(16, 0), 0);
    ck_assert_int_eq(entry_at(50, 0), 0);
}
END_TEST

START_TEST(the_chain_ends_at_link_0_or_after_80)
{
    switch_on();
    for (int32_t i = 0; i < 81; i++)
        add_sprite(i % 10 * 8, i / 10 * 8, 1, 1, SOLID);
    scan();
    ck_assert_int_eq(entry_at(72, 56), 1);
    ck_assert_int_eq(entry_at(0, 64), 0);
    vdp.vram[SPRITES + 1] = 5;
    vdp.vram[SPRITES + 4 * 5 + 1] = 0;
    scan();
    for (int32_t i = 0; i < 10; i++)
        ck_assert_int_eq(entry_at(8 * i, 0), i == 0 || i == 5);
}
END_TEST

START_TEST(a_sprite_at_raw_x_0_masks_later_ones_unless_it_is_first)
{
    switch_on();
    add_sprite(0, 0, 1, 1, SOLID);
    add_sprite(-128, 0, 1, 2, SOLID);
    add_sprite(40, 0, 1, 2, SOLID);
    scan();
    ck_assert_int_eq(entry_at(0, 7), 1);
    ck_assert_int_eq(entry_at(40, 7), 0);
    ck_assert_int_eq(entry_at(40, 8), 2);
}
END_TEST

START_TEST(a_blank_moves_no_more_than_it_has_time_for)
{
    static mcd_upload_t upload;
    static uint16_t words[10000];
    switch_on();
    memset(words, 0xFF, sizeof words);
    dma_queue_add(&upload.hidden, 1000, words, COUNT_OF(words));
    ck_assert_int_eq(mcd_blank_bytes(&TELEVISION_NTSC), 7344);
    ck_assert(!mcd_use_blank(&upload, &vdp, &TELEVISION_NTSC));
    ck_assert_uint_eq(vdp.vram[1000 + 3600], 0xFFFF);
    ck_assert_uint_eq(vdp.vram[1000 + 7344 / 2], 0);
    ck_assert(!mcd_use_blank(&upload, &vdp, &TELEVISION_NTSC));
    ck_assert(mcd_use_blank(&upload, &vdp, &TELEVISION_NTSC));
    ck_assert_mem_eq(&vdp.vram[1000], words, sizeof words);
}
END_TEST

void vdp_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_name_picks_a_palette_and_flips_its_tile, 0, 4);
    tcase_add_test(tests, each_line_scrolls_right_and_up_and_the_planes_wrap);
    tcase_add_loop_test(tests, priority_orders_the_layers, 0, 8);
    tcase_add_loop_test(tests, a_sprites_tiles_run_down_its_columns, 0, 4);
    tcase_add_test(tests, a_line_keeps_the_first_20_sprites_of_the_chain);
    tcase_add_test(tests, a_line_has_320_sprite_pixels_seen_or_not);
    tcase_add_test(tests, the_chain_ends_at_link_0_or_after_80);
    tcase_add_test(tests, a_sprite_at_raw_x_0_masks_later_ones_unless_it_is_first);
    tcase_add_test(tests, a_blank_moves_no_more_than_it_has_time_for);
}
