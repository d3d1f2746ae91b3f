/* MoTeC's .ld files, and the .ldx beside them. */
#include "formats/series/log_source.h"
#include "tests/support/motec_file.h"
#include "tests/support/text_logs.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

static const ld_channel_t two_rates[] = {
    {"Ground Speed", "km/h", 3, 2, 2, LD_SAMPLES(100, 105, 110, 115), .decimals = 1},
    {"Oil",
     "\xB0"
     "C",
     3, 2, 3, LD_SAMPLES(90, 91, 92, 93)},
};

/* Frees the file. */
static const transcript_t *transcribe_ld(bytes_t file)
{
    const transcript_t *log = transcribe_file(scratch_file(file.data, file.size), NULL);
    bytes_free(&file);
    return log;
}

START_TEST(rates_are_merged_by_time)
{
    bytes_t file = motec_file(two_rates, COUNT_OF(two_rates));
    file_put_text(&file, 158, "Ren\xE9 ");
    file_put_text(&file, 222, "11A");
    file_put_text(&file, 350, "Here");
    const transcript_t *log = transcribe_ld(file);
    ck_assert_str_eq(log->channels, "Ground Speed[km/h] Oil[\u00B0C]");
    ck_assert_str_eq(log->roles, "speed=Ground Speed");
    ck_assert_str_eq(log->rows,
                     "0:10,90 0.333333:-,91 0.5:10.5,- 0.666667:-,92 1:11,93 1.5:11.5,-");
    ck_assert_str_eq(log->origin.driver, "Ren\u00E9");
    ck_assert_str_eq(log->origin.car, "11A");
    ck_assert_str_eq(log->origin.track, "Here");
    ck_assert_int_eq(log->fault.verdict, VERDICT_OK);
}
END_TEST

START_TEST(every_type_and_scale_is_read)
{
    const ld_channel_t channels[] = {
        {"a", "", 3, 1, 1, LD_SAMPLES(-2, 3)},
        {"b", "", 5, 4, 1, LD_SAMPLES(-123456789, 0), .decimals = 7},
        {"c", "", 7, 2, 1, LD_SAMPLES(0xC500, 0x0200)},
        {"d", "", 7, 4, 1, LD_SAMPLES(0x3FC00000, 0x7F800000)},
        {"e", "", 8, 8, 1, LD_SAMPLES(0x4004000000000000, 0)},
        {"f", "", 3, 2, 1, LD_SAMPLES(1141, 0), .multiplier = 6, .divisor = 10, .decimals = -1},
        {"g", "", 3, 2, 1, LD_SAMPLES(50, -50), .shift = -40, .multiplier = 2, .decimals = 1},
        {"odd", "", 9, 2, 1, LD_SAMPLES(1, 2)},
        {"", "", 0, 0, 0, .count = 0},
    };
    const transcript_t *log = transcribe_ld(motec_file(channels, COUNT_OF(channels)));
    ck_assert_str_eq(log->rows,
                     "0:-2,-12.3456789,-5,1.5,2.5,6846,-70 1:3,0,3.05175781e-05,-,0,0,-90");
    assert_contains(log->warning.text, "the channel 'odd' is left out");
}
END_TEST

START_TEST(a_simulators_units_and_names_are_found_elsewhere)
{
    enum { EVENT_AT = 4000, VENUE_AT = 6000, VEHICLE_AT = 8000 };
    const ld_channel_t channels[] = {{"Speed", "", 3, 2, 1, LD_SAMPLES(1)},
                                     {"Beacon", "", 0, 2, 1, LD_SAMPLES(0)}};
    bytes_t file = motec_file(channels, COUNT_OF(channels));
    file_put_text(&file, LD_HEADER_BYTES + 64, "mph");
    file_put_text(&file, LD_HEADER_BYTES + LD_ENTRY_BYTES + 64, "Beacon");
    file_put_number(&file, 36, EVENT_AT, 4);
    file_put_number(&file, EVENT_AT + 1152, VENUE_AT, 2);
    file_put_text(&file, VENUE_AT, "There");
    file_put_number(&file, VENUE_AT + 1098, VEHICLE_AT, 2);
    file_put_text(&file, VEHICLE_AT, "GT");
    file_put_number(&file, VEHICLE_AT + 259, 0, 1);
    const transcript_t *log = transcribe_ld(file);
    ck_assert_str_eq(log->channels, "Speed[mph] Beacon[]");
    ck_assert_str_eq(log->origin.track, "There");
    ck_assert_str_eq(log->origin.car, "GT");
}
END_TEST

START_TEST(only_the_wanted_channels_make_rows)
{
    enum { COUNT = 2500 };
    static int64_t ramp[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        ramp[i] = (int64_t)i;
    const ld_channel_t channels[] = {{"fast", "", 3, 2, 100, COUNT, ramp, .shift = 0},
                                     {"slow", "", 3, 4, 7, COUNT, ramp, .shift = 0}};
    bytes_t file = motec_file(channels, COUNT_OF(channels));
    log_source_t source;
    fault_t fault = {0};
    ck_assert(
        log_source_open(&source, scratch_file(file.data, file.size), &(log_choices_t){0}, &fault));
    size_t count = 0;
    channel_log_rewind(source.log, (const bool[]){false, true});
    for (; channel_log_next(source.log, &fault); count++)
        ck_assert(source.log->values[1] == (double)count &&
                  fabs(source.log->time_s - (double)count / 7) < 1e-6);
    ck_assert_uint_eq(count, COUNT);
    log_source_close(&source);
    bytes_free(&file);
}
END_TEST

START_TEST(a_beacon_channel_gives_laps_and_splits)
{
    const ld_channel_t beacon = {"Beacon",
                                 "",
                                 0,
                                 2,
                                 1,
                                 LD_SAMPLES(0, 0, -7288, -32734, 0x4000 + 136, 100, 100, -4690,
                                            -4690, -32731, 0x4000 + 886, 56, -9, -32730, 0x4000,
                                            100)};
    ck_assert_str_eq(transcribe_ld(motec_file(&beacon, 1))->marks,
                     "line@1.136 split@6.886 line@11.000");
}
END_TEST

#define LDX(markers)                                                             \
    "<?xml version=\"1.0\"?>\r\n<LDXFile><Layers><Layer>\r\n" markers "</Layer>" \
    "<Details><String Value=\"N\xFCrburg\"/></Details></Layers></LDXFile>"
#define MARKER(kind, time) "<Marker ClassName=\"" kind "\" Time=\"" time "\"/>"

static const struct {
    const char *name, *text, *marks, *message;
} ldx_files[] = {
    {"a.b.ldx",
     LDX(MARKER("BCN", "1.25e+06") MARKER("SPLTBCN", "7e5") MARKER("IGRDBCN", "8e5")
             MARKER("BCN", "250000.0")),
     "line@0.250 split@0.700 line@1.250", ""},
    {"a.b.LDX", LDX(MARKER("BCN", "5e5")), "line@0.500", ""},
    {"a.ldx", LDX(MARKER("BCN", "5e5")), "", ""},
    {"a.b.ldx", "", "", ""},
    {"a.b.ldx", LDX(MARKER("BCN", "5e5") MARKER("BCN", "6e7")), "line@0.500 line@60.000",
     "may be of another outing"},
    {"a.b.ldx",
     LDX(MARKER("BCN", "1e5") MARKER("BCN", "1e6") MARKER("BCN", "6e7") MARKER("BCN", "9e7")), "",
     "a.b.ldx: has 2 beacons after 2.0 s"},
    {"a.b.ldx", LDX(MARKER("BCN", "soon")), "", "a.b.ldx:3: a beacon's Time, 'soon', is not"},
    {"a.b.ldx", "<gpx/>", "", "a.b.ldx:1: not an .ldx file"},
};

static void write_file(char path[64], const char *folder, const char *name, const void *data,
                       size_t size)
{
    snprintf(path, 64, "%s/%s", folder, name);
    FILE *file = fopen(path, "wb");
    ck_assert(file != NULL && fwrite(data, 1, size, file) == size && fclose(file) == 0);
}

START_TEST(the_ldx_beside_it_gives_the_marks)
{
    char folder[] = "/tmp/chicane-XXXXXX";
    char paths[2][64];
    bytes_t file = motec_file(two_rates, COUNT_OF(two_rates));
    ck_assert_ptr_nonnull(mkdtemp(folder));
    write_file(paths[0], folder, "a.b.ld", file.data, file.size);
    write_file(paths[1], folder, ldx_files[_i].name, ldx_files[_i].text,
               strlen(ldx_files[_i].text));
    const transcript_t *log = transcribe_file(paths[0], NULL);
    ck_assert(unlink(paths[0]) == 0 && unlink(paths[1]) == 0 && rmdir(folder) == 0);
    const char *message = log->fault.verdict != VERDICT_OK ? log->fault.text : log->warning.text;
    ck_assert_str_eq(log->marks, ldx_files[_i].marks);
    assert_contains(message, ldx_files[_i].message);
    ck_assert((*message == '\0') == (*ldx_files[_i].message == '\0'));
    bytes_free(&file);
}
END_TEST

START_TEST(an_ldx_alone_says_what_to_name)
{
    assert_contains(transcribe_file(scratch_text(LDX("")), NULL)->fault.text, "name the .ld file");
}
END_TEST

START_TEST(a_cut_ld_is_incomplete)
{
    bytes_t file = motec_file(two_rates, COUNT_OF(two_rates));
    for (size_t size = 4; size < file.size; size += size < LD_HEADER_BYTES ? 97 : 3) {
        const transcript_t *log = transcribe_file(scratch_file(file.data, size), NULL);
        ck_assert_msg(log->fault.verdict == VERDICT_INCOMPLETE, "%zu: %s", size, log->fault.text);
    }
    file.size -= 5;
    const transcript_t *log = transcribe_ld(file);
    ck_assert_str_eq(log->rows, "0:10,90 0.5:10.5,- 1:11,- 1.5:11.5,-");
    assert_contains(log->fault.text, "cut short after byte 2021, in the samples of 'Oil'");
}
END_TEST

START_TEST(a_damaged_ld_is_refused)
{
    bytes_t file = motec_file(two_rates, COUNT_OF(two_rates));
    file_put_number(&file, LD_HEADER_BYTES + LD_ENTRY_BYTES + LD_NEXT_AT, LD_HEADER_BYTES, 4);
    assert_contains(transcribe_ld(file)->fault.text,
                    "damaged in the list of channels: it leads back");

    file = motec_file(two_rates, COUNT_OF(two_rates));
    for (size_t i = 0; i < COUNT_OF(two_rates); i++)
        file_put_number(&file, LD_HEADER_BYTES + i * LD_ENTRY_BYTES + LD_SAMPLES_AT,
                        UINT64_C(1000) << 32, 8);
    assert_contains(transcribe_ld(file)->fault.text, "their samples overlap");

    static const int64_t zero = 0;
    ld_channel_t channels[65];
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        channels[i] = (ld_channel_t){"a", "", 3, 2, (uint16_t)(i + 1), 1, &zero, .shift = 0};
    assert_contains(transcribe_ld(motec_file(channels, COUNT_OF(channels)))->fault.text,
                    "the limit of 64 different rates");
}
END_TEST

void motec_tests(TCase *tests)
{
    tcase_add_test(tests, rates_are_merged_by_time);
    tcase_add_test(tests, every_type_and_scale_is_read);
    tcase_add_test(tests, a_simulators_units_and_names_are_found_elsewhere);
    tcase_add_test(tests, only_the_wanted_channels_make_rows);
    tcase_add_test(tests, a_beacon_channel_gives_laps_and_splits);
    tcase_add_loop_test(tests, the_ldx_beside_it_gives_the_marks, 0, COUNT_OF(ldx_files));
    tcase_add_test(tests, an_ldx_alone_says_what_to_name);
    tcase_add_test(tests, a_cut_ld_is_incomplete);
    tcase_add_test(tests, a_damaged_ld_is_refused);
}
