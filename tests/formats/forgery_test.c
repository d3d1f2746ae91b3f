/* Files whose checksums are all valid, but whose contents are not. */
#include "engine/race/race.h"
#include "formats/io/memory.h"
#include "formats/replay/replay.h"
#include "tests/support/fixture.h"
#include "tests/support/recording.h"

static void add_a_little_speed(recorder_t *recorder, state_t *state)
{
    (void)recorder;
    if (state != NULL && state->race.tick == 700)
        state->road.cars[0].body.speed ^= 1;
}

static void claim_a_better_time(recorder_t *recorder, state_t *state)
{
    if (state == NULL)
        recorder->summary.timings[0].line_time--;
}

static void leave_the_track(recorder_t *recorder, state_t *state)
{
    (void)recorder;
    if (state != NULL && state->race.tick == 600)
        state->road.cars[0].body.stage = 9;
}

static reading_t read_forged(bool is_lean, forger_t *forge, replay_mode_t mode)
{
    bytes_t file = recording_make(MAX_TICKS, is_lean, forge);
    const reading_t reading = recording_read(file.data, file.size, mode);
    bytes_free(&file);
    return reading;
}

START_TEST(a_forged_state_diverges_at_its_tick)
{
    const reading_t full = read_forged(false, add_a_little_speed, REPLAY_VERIFYING);
    ck_assert_int_eq(full.fault.verdict, VERDICT_DIVERGED);
    ck_assert_int_eq(full.first_bad_tick, 700);
    assert_contains(full.fault.text, "car0.speed");
    const reading_t lean = read_forged(true, add_a_little_speed, REPLAY_VERIFYING);
    ck_assert_int_eq(lean.fault.verdict, VERDICT_DIVERGED);
    ck_assert_int_eq(lean.first_bad_tick, 720);
}
END_TEST

START_TEST(a_forged_finishing_time_diverges)
{
    const reading_t reading = read_forged(_i == 1, claim_a_better_time, REPLAY_VERIFYING);
    ck_assert_int_eq(reading.fault.verdict, VERDICT_DIVERGED);
    assert_contains(reading.fault.text, "claims");
}
END_TEST

START_TEST(a_keyframe_out_of_range_is_never_used)
{
    const reading_t reading = read_forged(false, leave_the_track, REPLAY_TRUSTING);
    ck_assert_int_eq(reading.fault.verdict, VERDICT_CORRUPT);
    ck_assert_int_eq(reading.ticks, 599);
}
END_TEST

/* The same replay, unsealed, with a record of this tag in a frame of its own after
 * the signature. */
static reading_t read_with_record(uint32_t tag)
{
    bytes_t file = recording_make(100, false, NULL);
    bytes_t record = {0};
    bytes_t spliced = {0};
    record_add(&record, tag, &(bytes_t){(uint8_t *)"news", 4, 4});
    bytes_add(&spliced, file.data, OPENING_BYTES);
    uint8_t *room = bytes_room(&spliced, 256);
    spliced.size += ZSTD_compress(room, 256, record.data, record.size, 1);
    bytes_add(&spliced, file.data + OPENING_BYTES, file.size - OPENING_BYTES - CLOSING_BYTES);
    const reading_t reading = recording_read(spliced.data, spliced.size, REPLAY_VERIFYING);
    bytes_free(&file);
    bytes_free(&record);
    bytes_free(&spliced);
    return reading;
}

START_TEST(unknown_records_are_skipped_or_refused_by_name)
{
    ck_assert_int_eq(read_with_record(TAG('n', 'o', 't', 'e')).ticks, 100);
    const reading_t required = read_with_record(TAG('W', 'I', 'N', 'D'));
    ck_assert_int_eq(required.fault.verdict, VERDICT_UNSUPPORTED);
    assert_contains(required.fault.text, "'WIND'");
}
END_TEST

START_TEST(a_seek_table_that_points_astray_is_damage)
{
    bytes_t file = recording_make(700, false, NULL);
    closing_t closing;
    ck_assert(record_read_closing(file.data + file.size - CLOSING_BYTES, &closing));
    uint8_t ending[256];
    const size_t size = ZSTD_decompress(ending, sizeof ending, file.data + closing.ending_offset,
                                        file.size - CLOSING_BYTES - closing.ending_offset);
    const size_t table_bytes = RECORD_HEAD_BYTES + 2 * SEEK_ENTRY_BYTES + RECORD_CHECK_BYTES;
    /* The first run changes nothing, to show that the rest of this forgery is sound. */
    ending[RECORD_HEAD_BYTES + SEEK_ENTRY_BYTES + 4] ^= (uint8_t)_i;
    bytes_t records = {0};
    record_add(&records, TAG_SEEK, &(bytes_t){ending + RECORD_HEAD_BYTES, 2 * SEEK_ENTRY_BYTES, 0});
    bytes_add(&records, ending + table_bytes, size - table_bytes);
    file.size = closing.ending_offset;
    uint8_t *room = bytes_room(&file, 256);
    file.size += ZSTD_compress(room, 256, records.data, records.size, 1);
    closing.digest = XXH3_64bits(file.data, file.size);
    record_add_closing(&file, &closing);
    const reading_t reading = recording_read(file.data, file.size, REPLAY_VERIFYING);
    ck_assert_int_eq(reading.fault.verdict, _i == 0 ? VERDICT_OK : VERDICT_CORRUPT);
    bytes_free(&records);
    bytes_free(&file);
}
END_TEST

START_TEST(a_rerun_finds_state_that_a_keyframe_leaves_out)
{
    fixture_t *race = fixture_start(NULL, (event_t){.traffic = 3});
    layout_t layout;
    state_layout(&layout, &race->setup);
    /* The second run forgets the traffic's random stream. */
    ck_assert_str_eq(layout.slots[2].field->name, "traffic_random");
    if (_i == 1)
        layout.slots[2] = layout.slots[0];
    state_t rerun;
    const slot_t *parted = NULL;
    for (; parted == NULL && race->state.race.tick < 1900; fixture_hold(race, FLAT_OUT, 1))
        parted = keyframe_rerun_step(&rerun, &race->setup, &layout, &FLAT_OUT, &race->state);
    ck_assert((parted != NULL) == (_i == 1));
    fixture_free(race);
}
END_TEST

START_TEST(a_bomb_of_optional_records_is_refused)
{
    bytes_t zeros = {memory_zeroed(MAX_RECORD_BYTES, 1), MAX_RECORD_BYTES, MAX_RECORD_BYTES};
    bytes_t record = {0};
    bytes_t file = {0};
    record_add(&record, TAG('p', 'a', 'd', 's'), &zeros);
    const size_t frame_bytes = ZSTD_compress(zeros.data, zeros.size, record.data, record.size, 1);
    record_add_opening(&file);
    for (int i = 0; i < 1000; i++)
        bytes_add(&file, zeros.data, frame_bytes);
    const reading_t reading = recording_read(file.data, file.size, REPLAY_TRUSTING);
    assert_contains(reading.fault.text, "more optional records than the limit");
    bytes_free(&zeros);
    bytes_free(&record);
    bytes_free(&file);
}
END_TEST

void forgery_tests(TCase *tests)
{
    tcase_add_test(tests, a_forged_state_diverges_at_its_tick);
    tcase_add_loop_test(tests, a_forged_finishing_time_diverges, 0, 2);
    tcase_add_test(tests, a_keyframe_out_of_range_is_never_used);
    tcase_add_test(tests, unknown_records_are_skipped_or_refused_by_name);
    tcase_add_loop_test(tests, a_seek_table_that_points_astray_is_damage, 0, 2);
    tcase_add_loop_test(tests, a_rerun_finds_state_that_a_keyframe_leaves_out, 0, 2);
    tcase_add_test(tests, a_bomb_of_optional_records_is_refused);
}
