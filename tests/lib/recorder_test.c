/* Recording another engine through the public API. */
#include "formats/series/series.h"
#include "lib/include/chicane/chicane.h"
#include "tests/support/fixture.h"

#include <stdlib.h>
#include <time.h>
#include <unistd.h>

typedef struct {
    int8_t tiny;
    uint16_t half;
    int32_t word;
    uint32_t flags;
    int64_t wide;
    uint64_t hash;
    float single;
    double real;
    uint8_t seed[70];
} entity_t;

static const chicane_field_t fields[] = {
    CHICANE_FIELD(entity_t, tiny, CHICANE_INTEGER, NULL),
    CHICANE_FIELD(entity_t, half, CHICANE_UNSIGNED, "1"),
    CHICANE_FIELD(entity_t, word, CHICANE_INTEGER, "mm"),
    CHICANE_FIELD(entity_t, flags, CHICANE_UNSIGNED, NULL),
    CHICANE_FIELD(entity_t, wide, CHICANE_INTEGER, NULL),
    CHICANE_FIELD(entity_t, hash, CHICANE_UNSIGNED, NULL),
    CHICANE_FIELD(entity_t, single, CHICANE_FLOAT, "m/s"),
    CHICANE_FIELD(entity_t, real, CHICANE_DOUBLE, "s"),
    CHICANE_FIELD(entity_t, seed, CHICANE_BYTES, NULL),
};

typedef struct {
    char path[32];
    chicane_recorder_t *recorder;
} recording_t;

static recording_t start(const char *entity)
{
    recording_t recording = {.path = "/tmp/chicane-rec-XXXXXX"};
    chicane_error_t error;
    ck_assert_int_eq(close(mkstemp(recording.path)), 0);
    recording.recorder = chicane_recorder_open(recording.path, entity, fields, COUNT_OF(fields),
                                               CHICANE_REPLACE, &error);
    ck_assert_msg(recording.recorder != NULL, "%s", error.message);
    return recording;
}

static void assert_field(const chicane_reader_t *reader, const char *name, const char *expected)
{
    const chicane_state_t *state = chicane_reader_state(reader);
    char text[256];
    chicane_field_text(state, chicane_field_find(state, name), text, sizeof text);
    ck_assert_str_eq(text, expected);
}

/* Returns how many rows the file has now. */
static int count_rows(const char *path, chicane_status_t *ending)
{
    chicane_error_t error;
    chicane_reader_t *reader = chicane_reader_open(path, &error);
    int count = 0;
    for (; error.status == CHICANE_OK; chicane_reader_next(reader, &error))
        count++;
    chicane_reader_close(reader);
    *ending = error.status;
    return count;
}

START_TEST(every_type_keeps_its_bits_and_its_unit)
{
    /* A signalling NaN, and the very NaN that stands for an empty cell in text. */
    entity_t odd = {
        -128, 65535, INT32_MIN, UINT32_MAX, INT64_MIN, UINT64_MAX, .seed = {[0] = 1, [69] = 0xFE}};
    memcpy(&odd.single, &(uint32_t){0xFF800001}, sizeof odd.single);
    memcpy(&odd.real, &(int64_t){EMPTY_CELL}, sizeof odd.real);
    recording_t recording = start("unit");
    chicane_recorder_write(recording.recorder, -2, INT64_MAX, &odd, NULL);
    chicane_recorder_write(recording.recorder, -3, -1, &(entity_t){.single = 0.1F, .real = -0.0},
                           NULL);
    ck_assert_int_eq(chicane_recorder_close(recording.recorder, NULL), CHICANE_OK);

    chicane_reader_t *reader = chicane_reader_open(recording.path, NULL);
    static const char *const expected[][2] = {{"frame", "-2"},
                                              {"unit", "9223372036854775807"},
                                              {"tiny", "-128"},
                                              {"half", "65535"},
                                              {"word", "-2147483648"},
                                              {"flags", "4294967295"},
                                              {"wide", "-9223372036854775808"},
                                              {"hash", "18446744073709551615"},
                                              {"single", "nan(0xff800001)"},
                                              {"real", "nan(0x7ff8000000000e00)"},
                                              {"seed+64", "0x0000000000fe"}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_field(reader, expected[i][0], expected[i][1]);
    const chicane_state_t *state = chicane_reader_state(reader);
    ck_assert_str_eq(chicane_field_unit(state, chicane_field_find(state, "single")), "m/s");
    ck_assert_int_eq(chicane_reader_next(reader, NULL), CHICANE_OK);
    assert_field(reader, "single", "0.1");
    assert_field(reader, "real", "-0");
    /* The first row at or after that tick is now behind. */
    ck_assert_int_eq(chicane_reader_seek(reader, -2, NULL), CHICANE_OK);
    assert_field(reader, "frame", "-2");
    chicane_reader_close(reader);
    unlink(recording.path);
}
END_TEST

START_TEST(rows_reach_the_file_while_the_program_does_nothing)
{
    recording_t recording = start(NULL);
    chicane_status_t ending = CHICANE_OK;
    for (int frame = 0; frame < 3; frame++)
        chicane_recorder_write(recording.recorder, frame, 0, &(entity_t){.word = frame}, NULL);
    /* The test's own time limit ends this if they never do. */
    while (count_rows(recording.path, &ending) != 3)
        nanosleep(&(struct timespec){.tv_nsec = 20000000}, NULL);
    ck_assert_int_eq(ending, CHICANE_INCOMPLETE);
    chicane_recorder_write(recording.recorder, 3, 0, &(entity_t){0}, NULL);
    ck_assert_int_eq(chicane_recorder_flush(recording.recorder, NULL), CHICANE_OK);
    ck_assert_int_eq(count_rows(recording.path, &ending), 4);
    ck_assert_int_eq(chicane_recorder_close(recording.recorder, NULL), CHICANE_OK);
    ck_assert_int_eq(count_rows(recording.path, &ending), 4);
    ck_assert_int_eq(ending, CHICANE_END);
    unlink(recording.path);
}
END_TEST

START_TEST(a_row_that_is_refused_fails_the_closing_and_leaves_the_file_incomplete)
{
    recording_t recording = start("body");
    chicane_error_t error;
    const entity_t row = {0};
    ck_assert_int_eq(chicane_recorder_write(recording.recorder, 0, 0, &row, &error), CHICANE_OK);
    ck_assert_int_eq(chicane_recorder_write(recording.recorder, INT64_MIN, 0, &row, NULL),
                     CHICANE_ERROR);
    ck_assert_int_eq(chicane_recorder_write(recording.recorder, 1, 0, &row, NULL), CHICANE_ERROR);
    ck_assert_int_eq(chicane_recorder_close(recording.recorder, &error), CHICANE_ERROR);
    assert_contains(error.message, "further from 0 than the limit");
    ck_assert_int_eq(count_rows(recording.path, &error.status), 1);
    ck_assert_int_eq(error.status, CHICANE_INCOMPLETE);
    unlink(recording.path);
}
END_TEST

static const struct {
    const char *path;
    chicane_field_t field;
    const char *message;
} mistakes[] = {
    {"/dev/null", {"x", CHICANE_FLOAT, NULL, 0, 8}, "'x' has 8 bytes, which its type cannot have"},
    {"/dev/null", {"x", CHICANE_INTEGER, NULL, 0, 3}, "has 3 bytes"},
    {"/dev/null", {"x", CHICANE_BYTES, NULL, 0, 0}, "has 0 bytes"},
    {"/dev/null", {"x", CHICANE_BYTES, NULL, 0, SIZE_MAX}, "past the limit"},
    {"/dev/null", {"x", (chicane_type_t)9, NULL, 0, 4}, "unknown type 9"},
    {"/dev/null", {"BODY", CHICANE_INTEGER, NULL, 0, 4}, "'BODY' is there twice"},
    {"/dev/null", {"tick", CHICANE_INTEGER, NULL, 0, 4}, "would be taken for the frame"},
    {"/dev/null", {"", CHICANE_INTEGER, NULL, 0, 4}, "needs a name"},
    {"/dev/null", {"x", CHICANE_INTEGER, "\xB0", 0, 4}, "needs a unit"},
    {"/dev/full", {"x", CHICANE_INTEGER, NULL, 0, 4}, "No space left"},
    {"/no/such/folder", {"x", CHICANE_INTEGER, NULL, 0, 4}, "/no/such/folder: No such file"},
};

START_TEST(a_mistake_in_opening_is_still_there_at_the_closing)
{
    chicane_error_t error;
    chicane_recorder_t *recorder =
        chicane_recorder_open(mistakes[_i].path, "body", &mistakes[_i].field, 1, 0, &error);
    ck_assert_ptr_null(recorder);
    ck_assert_int_eq(chicane_recorder_write(recorder, 0, 0, "row", &error), CHICANE_ERROR);
    ck_assert_int_eq(chicane_recorder_close(recorder, &error), CHICANE_ERROR);
    assert_contains(error.message, mistakes[_i].message);
}
END_TEST

void recorder_tests(TCase *tests)
{
    tcase_add_test(tests, every_type_keeps_its_bits_and_its_unit);
    tcase_add_test(tests, rows_reach_the_file_while_the_program_does_nothing);
    tcase_add_test(tests, a_row_that_is_refused_fails_the_closing_and_leaves_the_file_incomplete);
    tcase_add_loop_test(tests, a_mistake_in_opening_is_still_there_at_the_closing, 0,
                        (int)COUNT_OF(mistakes));
}
