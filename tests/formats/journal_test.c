#include "engine/math/random.h"
#include "formats/io/memory.h"
#include "tests/support/fixture.h"
#include "tests/support/recording.h"

#include <stdlib.h>

START_TEST(slabs_keep_any_number_exactly)
{
    enum { COLUMNS = 11 };
    row_block_t writer;
    row_block_t reader;
    row_block_create(&writer, COLUMNS);
    row_block_create(&reader, COLUMNS);
    uint32_t random = 7;
    for (int64_t block = 0, tick = 0; block < 40; block++) {
        writer.row_count = 1 + (size_t)random_below(&random, block % 4 == 3 ? 2 : MAX_BLOCK_ROWS);
        for (size_t row = 0; row < writer.row_count; row++, tick++) {
            const int64_t noise = random_below(&random, 99);
            const int64_t values[COLUMNS] = {5,
                                             tick,
                                             -tick * tick,
                                             noise,
                                             tick % 2 ? INT64_MIN : INT64_MAX,
                                             block,
                                             (int64_t)((uint64_t)random * random * random),
                                             tick / 97,
                                             noise == 0,
                                             block / 5,
                                             block % 3 == 0 ? noise : 4};
            memcpy(row_block_row(&writer, row), values, sizeof values);
        }
        bytes_t payload = {0};
        row_block_encode(&writer, block % 7 == 0, &payload);
        cursor_t cursor = cursor_over(&payload);
        ck_assert(row_block_decode(&reader, block % 7 == 0, &cursor));
        ck_assert_uint_eq(reader.row_count, writer.row_count);
        ck_assert(memcmp(reader.rows, writer.rows, writer.row_count * COLUMNS * sizeof(int64_t)) ==
                  0);
        bytes_free(&payload);
    }
    row_block_free(&writer);
    row_block_free(&reader);
}
END_TEST

START_TEST(a_replay_of_any_length_verifies_full_or_lean)
{
    static const ticks_t lengths[] = {0, 1, 29, 30, 598, 599, 600, 601, 1199};
    bytes_t full = recording_make(lengths[_i], false, NULL);
    bytes_t lean = recording_make(lengths[_i], true, NULL);
    const reading_t stored = recording_read(full.data, full.size, REPLAY_TRUSTING);
    const reading_t readings[] = {stored, recording_read(full.data, full.size, REPLAY_VERIFYING),
                                  recording_read(lean.data, lean.size, REPLAY_VERIFYING)};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        ck_assert_str_eq(readings[i].fault.text, "");
        ck_assert_int_eq(readings[i].ticks, lengths[_i]);
        ck_assert_uint_eq(readings[i].state_hash, stored.state_hash);
    }
    bytes_free(&full);
    bytes_free(&lean);
}
END_TEST

START_TEST(a_replay_cut_at_any_length_is_incomplete)
{
    bytes_t file = recording_make(630, _i == 1, NULL);
    int64_t ticks = -1;
    for (size_t size = 0; size < file.size; size++) {
        const reading_t reading = recording_read(file.data, size, REPLAY_VERIFYING);
        ck_assert_msg(reading.fault.verdict ==
                          (size < ZSTD_MAGIC_BYTES ? VERDICT_ERROR : VERDICT_INCOMPLETE),
                      "at %zu bytes: %s", size, reading.fault.text);
        /* Each byte gives back no less, and never more than half a second at once. */
        assert_between(reading.ticks, ticks, ticks + 30);
        ticks = reading.ticks;
    }
    ck_assert_int_eq(ticks, 630);
    bytes_free(&file);
}
END_TEST

START_TEST(no_changed_byte_is_silent)
{
    bytes_t file = recording_make(630, _i == 1, NULL);
    uint32_t random = random_stream(3, (uint32_t)_i);
    for (int change = 0; change < 1000 + OPENING_BYTES + CLOSING_BYTES; change++) {
        /* After the random ones, every byte of the first and last frames. */
        const size_t edge = (file.size - CLOSING_BYTES + (size_t)change - 1000) % file.size;
        const size_t at = change < 1000 ? (size_t)random_below(&random, (int32_t)file.size) : edge;
        const uint8_t flips = (uint8_t)(1 + random_below(&random, UINT8_MAX));
        file.data[at] ^= flips;
        const reading_t reading = recording_read(file.data, file.size, REPLAY_TRUSTING);
        ck_assert_msg(reading.fault.verdict == VERDICT_CORRUPT, "byte %zu of %zu ^ %d: %s %s", at,
                      file.size, flips, verdict_name(reading.fault.verdict), reading.fault.text);
        file.data[at] ^= flips;
    }
    bytes_free(&file);
}
END_TEST

START_TEST(seeking_equals_playing)
{
    bytes_t file = recording_make(1500, false, NULL);
    const char *path = scratch_file(file.data, file.size);
    fault_t fault = {0};
    replay_t *played = replay_open(path, REPLAY_VERIFYING, &fault);
    static const int64_t ticks[] = {0, 599, 600, 601, 1199, 1200, 1500};
    for (size_t i = 0; i < COUNT_OF(ticks); i++) {
        replay_t *sought = replay_open(path, REPLAY_TRUSTING, &fault);
        ck_assert(replay_seek(played, ticks[i], &fault) && replay_seek(sought, ticks[i], &fault));
        ck_assert(memcmp(&sought->state, &played->state, sizeof(state_t)) == 0);
        ck_assert(sought->has_skipped == (ticks[i] >= KEY_INTERVAL_ROWS));
        replay_close(sought);
    }
    replay_close(played);
    bytes_free(&file);
}
END_TEST

void journal_tests(TCase *tests)
{
    tcase_add_test(tests, slabs_keep_any_number_exactly);
    tcase_add_loop_test(tests, a_replay_of_any_length_verifies_full_or_lean, 0, 9);
    tcase_add_loop_test(tests, a_replay_cut_at_any_length_is_incomplete, 0, 2);
    tcase_add_loop_test(tests, no_changed_byte_is_silent, 0, 2);
    tcase_add_test(tests, seeking_equals_playing);
}
