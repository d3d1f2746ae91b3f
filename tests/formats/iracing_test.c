/* iRacing's .ibt files. */
#include "formats/series/log_source.h"
#include "tests/support/motec_file.h"
#include "tests/support/text_logs.h"

enum { ENTRY_BYTES = 144, RECORD_BYTES = 28, RECORD_COUNT_AT = 140 };

static const char session[] = "---\nWeekendInfo:\n TrackName: ring gp\n"
                              " TrackDisplayName: N\xFCrburg: the Ring\n TrackConfigName: GP\n\n"
                              "DriverInfo:\n DriverCarIdx: 1\n Drivers:\n"
                              " - CarIdx: 0\n   UserName: Pace Car\n   CarScreenName: Safety\n"
                              " - CarIdx: 1\n   UserName: *A [B\n   CarScreenName: \"F4\"\n"
                              " - CarIdx: 10\n   UserName: Other\n\n"
                              "SplitTimeInfo:\n Sectors:\n - SectorNum: 0\n   SectorStartPct: 0.0\n"
                              " - SectorNum: 1\n   SectorStartPct: 0.25\n...\n";

/* The session's clock drops a tick, and then starts again. */
static bytes_t ibt_file(void)
{
    static const double clock_s[] = {900, 900.5, 901.5, 3};
    static const struct {
        uint32_t type, place, count;
        const char *name, *unit;
    } variables[] = {{5, 0, 1, "SessionTime", "s"}, {4, 8, 1, "SteeringWheelAngle", "rad"},
                     {4, 12, 1, "Throttle", "%"},   {2, 16, 1, "Gear", ""},
                     {3, 20, 1, "Flags", ""},       {1, 24, 2, "On", ""},
                     {0, 26, 1, "Letter", ""}};
    const size_t session_at = ENTRY_BYTES * (1 + COUNT_OF(variables));
    const size_t header[] = {2,
                             1,
                             2,
                             0,
                             strlen(session),
                             session_at,
                             COUNT_OF(variables),
                             ENTRY_BYTES,
                             1,
                             RECORD_BYTES,
                             0,
                             0,
                             0,
                             session_at + strlen(session)};
    bytes_t file = {0};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        bytes_add_number(&file, header[i], 4);
    file_put_number(&file, RECORD_COUNT_AT, COUNT_OF(clock_s), 4);
    for (size_t i = 0, at = ENTRY_BYTES; i < COUNT_OF(variables); i++, at += ENTRY_BYTES) {
        file_put_number(&file, at, variables[i].type, 4);
        file_put_number(&file, at + 4, variables[i].place, 4);
        file_put_number(&file, at + 8, variables[i].count, 4);
        file_put_text(&file, at + 16, variables[i].name);
        file_put_text(&file, at + 112, variables[i].unit);
    }
    file_put_text(&file, session_at, session);
    for (size_t i = 0; i < COUNT_OF(clock_s); i++) {
        uint64_t bits = 0;
        memcpy(&bits, &clock_s[i], sizeof bits);
        bytes_add_number(&file, bits, 8);
        bytes_add_number(&file, 0x3F0000003FC00000, 8);
        bytes_add_number(&file, i - 1, 4);
        bytes_add_number(&file, 0x00C8010080000000, 8);
    }
    return file;
}

static const transcript_t *transcribe_ibt(bytes_t file)
{
    const transcript_t *log = transcribe_file(scratch_file(file.data, file.size), NULL);
    bytes_free(&file);
    return log;
}

#define REST ",2.14748365e+09,0,1,200"

START_TEST(an_ibt_gives_every_type_and_its_session)
{
    const transcript_t *log = transcribe_ibt(ibt_file());
    ck_assert_str_eq(log->channels, "SessionTime[s] SteeringWheelAngle[rad] Throttle[%] Gear[] "
                                    "Flags[] On[0][] On[1][] Letter[]");
    ck_assert_str_eq(log->rows, "0:900,1.5,0.5,-1" REST " 0.5:900.5,1.5,0.5,0" REST
                                " 1.5:901.5,1.5,0.5,1" REST " 2:3,1.5,0.5,2" REST);
    ck_assert_str_eq(log->origin.track, "N\u00FCrburg: the Ring (GP)");
    ck_assert_str_eq(log->origin.driver, "*A [B");
    ck_assert_str_eq(log->origin.car, "F4");
    ck_assert(log->laps.split_share_count == 1 && log->laps.split_shares[0] == 0.25);
    ck_assert_int_eq(log->fault.verdict, VERDICT_OK);
}
END_TEST

START_TEST(its_pedals_run_to_one_and_its_wheel_turns_left)
{
    bytes_t file = ibt_file();
    log_source_t source;
    ck_assert(log_source_open(&source, scratch_file(file.data, file.size), &(log_choices_t){0},
                              &(fault_t){0}));
    ck_assert(source.log->roles[ROLE_THROTTLE].scale == 1 &&
              source.log->roles[ROLE_STEER].scale == -1);
    log_source_close(&source);
    bytes_free(&file);
}
END_TEST

static const struct {
    size_t at;
    uint64_t value;
    size_t cut_bytes, row_count;
    verdict_t verdict;
    const char *message;
} changes[] = {
    {RECORD_COUNT_AT, 0, 0, 4, VERDICT_OK, ""},
    {RECORD_COUNT_AT, 2, 0, 2, VERDICT_OK, ""},
    {RECORD_COUNT_AT, 0, 1, 3, VERDICT_INCOMPLETE, "in record 4"},
    {RECORD_COUNT_AT, 4, RECORD_BYTES, 3, VERDICT_INCOMPLETE, "in record 4"},
    {RECORD_COUNT_AT, 4, 200, 0, VERDICT_INCOMPLETE, "in the session's text"},
    {RECORD_COUNT_AT, 0, 112, 0, VERDICT_ERROR, "no record was written"},
    {36, 0, 0, 0, VERDICT_CORRUPT, "a record has 0 bytes"},
    {ENTRY_BYTES, 6, 0, 0, VERDICT_UNSUPPORTED,
     "byte 144: the variable 'SessionTime' has the unknown type 6"},
    {ENTRY_BYTES + 4, 21, 0, 0, VERDICT_CORRUPT, "'SessionTime' does not fit a record"},
    {ENTRY_BYTES + 8, UINT32_MAX, 0, 0, VERDICT_CORRUPT, "'SessionTime' does not fit a record"},
};

START_TEST(an_ibt_that_is_unclosed_cut_or_damaged_says_so)
{
    bytes_t file = ibt_file();
    file_put_number(&file, changes[_i].at, changes[_i].value, 4);
    file.size -= changes[_i].cut_bytes;
    const transcript_t *log = transcribe_ibt(file);
    assert_contains(log->fault.text, changes[_i].message);
    ck_assert_int_eq(log->fault.verdict, changes[_i].verdict);
    ck_assert_uint_eq(log->row_count, changes[_i].row_count);
}
END_TEST

void iracing_tests(TCase *tests)
{
    tcase_add_test(tests, an_ibt_gives_every_type_and_its_session);
    tcase_add_test(tests, its_pedals_run_to_one_and_its_wheel_turns_left);
    tcase_add_loop_test(tests, an_ibt_that_is_unclosed_cut_or_damaged_says_so, 0,
                        COUNT_OF(changes));
}
