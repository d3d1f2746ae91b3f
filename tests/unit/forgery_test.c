/* Files whose checksums are all valid, but whose contents are not. */
#include "tests/unit/fixture.h"
#include "tests/unit/recording.h"

static void add_a_little_speed(recorder_t *recorder, state_t *state)
{
    (void)recorder;
    if (state != NULL && state->race.tick == 700)
        state->road.cars[0].body.speed ^= 1;
}

static void claim_a_better_time(recorder_t *recorder, state_t *state)
{
    if (state == NULL)
        recorder->summary.timing.line_time--;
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

/* The same replay, unsealed, with a record of this tag in a frame of its own after the signature.
 */
static reading_t read_with_record(uint32_t tag)
{
    bytes_t file = recording_make(100, false, NULL);
    bytes_t record = {0};
    bytes_t spliced = {0};
    record_add(&record, tag, &(bytes_t){(uint8_t *)"news", 4, 4});
    bytes_add(&spliced, file.data, OPENING_BYTES);
    spliced.size += ZSTD_compress(bytes_room(&spliced, 256), 256, record.data, record.size, 1);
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

void forgery_tests(TCase *tests)
{
    tcase_add_test(tests, a_forged_state_diverges_at_its_tick);
    tcase_add_loop_test(tests, a_forged_finishing_time_diverges, 0, 2);
    tcase_add_test(tests, a_keyframe_out_of_range_is_never_used);
    tcase_add_test(tests, unknown_records_are_skipped_or_refused_by_name);
}
