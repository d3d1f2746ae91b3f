/* Logs as series, and series as logs: an import must say all that its source did. */
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/series/channel_notes.h"
#include "formats/series/imported_replay.h"
#include "formats/series/log_source.h"
#include "formats/series/series_times.h"
#include "lib/laps/channel_sampling.h"
#include "tests/support/motec_file.h"
#include "tests/support/text_logs.h"

/* The path of the import, until the next scratch file. */
static const char *import(const char *path, const log_choices_t *choices, size_t *size_bytes)
{
    fault_t fault = {0};
    char *data = NULL;
    output_t output = {memory_require(open_memstream(&data, size_bytes)), .name = "import"};
    series_t *series = series_adopt(input_open(path, &fault), path,
                                    &(series_request_t){.choices = choices}, &fault);
    ck_assert_msg(series != NULL && import_write(&output, series, INT64_MAX, &fault, &fault), "%s",
                  fault.text);
    series_close(series);
    fclose(output.file);
    path = scratch_file(data, *size_bytes);
    memory_free(data);
    return path;
}

static const struct {
    const char *text;
    log_choices_t choices; /* which an import remembers */
} sources[] = {
    {"[header]\ntime\nlatitude\nlongitude\nvelocity kmh\n[comments]\nVenue : A\n[laptiming]\n"
     "Start 60 3120 60 3121\nSplit 61 3120 61 3121\n[data]\n1 3120 60 9\n3 3120.5 60 9\n2 3120 60 "
     "9\n",
     {0}},
    {"# RaceRender Data\nTime,GPS_Update,Latitude,Longitude,Speed (MPH),frame\n0,1,1.5,2.5,9,0.5\n"
     "1,0,1.5,2.5,9,1\n# Lap 0: 00:00:01.000\n2,1,1.6,2.5,0.1,7\n",
     {0}},
    {"a,b,c,d\n1000,1,2,3\n1500,4,,6\n",
     {"a (ms)", {[ROLE_SPEED] = "b (mph)", [ROLE_X] = "c", [ROLE_Y] = "d"}, .has_car = false}},
    /* These stay tables. */
    {"time,car,speed_kmh,gear,note\n23:59:59.5,4,10,N,x\n23:59:59.5,5,11,1,x\n00:00:00.5,4,12,2,"
     "y\n",
     {0}},
    {"timestamp,id,lat,lon\n1767150797000,1,45,9\n1767150797250,2,45.5,9\n", {0}},
};

START_TEST(an_import_reads_as_its_source_does)
{
    static transcript_t source;
    const char *path = scratch_text(sources[_i].text);
    source = *transcribe_file(path, &sources[_i].choices);
    ck_assert_msg(source.fault.verdict == VERDICT_OK && source.row_count > 1, "%s",
                  source.fault.text);
    const transcript_t *copy =
        transcribe_file(import(path, &sources[_i].choices, &(size_t){0}), NULL);
    ck_assert_str_eq(copy->fault.text, "");
    ck_assert_str_eq(copy->channels, source.channels);
    ck_assert_str_eq(copy->roles, source.roles);
    ck_assert_str_eq(copy->rows, source.rows);
    ck_assert_str_eq(copy->marks, source.marks);
    ck_assert_str_eq(copy->origin.track, source.origin.track);
    ck_assert(copy->garbled_count == source.garbled_count &&
              copy->first_garbled_line == source.first_garbled_line &&
              copy->laps.split_line_count == source.laps.split_line_count &&
              copy->laps.start_line.points[1].latitude_deg ==
                  source.laps.start_line.points[1].latitude_deg);
}
END_TEST

START_TEST(a_slower_channels_gaps_cost_an_import_little)
{
    enum { COUNT = 30000 };
    static int64_t ramp[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        ramp[i] = (int64_t)i;
    const ld_channel_t channels[] = {{"Speed", "mph", 3, 2, 100, COUNT, ramp, .decimals = 2},
                                     {"speed", "", 3, 2, 20, COUNT / 5, ramp, .decimals = 1}};
    bytes_t file = motec_file(channels, COUNT_OF(channels));
    size_t size_bytes = 0;
    log_source_t source;
    fault_t fault = {0};
    ck_assert(log_source_open(&source,
                              import(scratch_file(file.data, file.size), NULL, &size_bytes),
                              &(log_choices_t){0}, &fault));
    ck_assert_uint_lt(size_bytes, 1000);
    channel_log_t *log = source.log;
    ck_assert(source.is_import && log->channels[1].rate_hz == 20);
    ck_assert_double_eq_tol(log->roles[ROLE_SPEED].scale, 0.44704, 1e-9);
    size_t count = 0;
    for (channel_log_rewind(log, (const bool[]){false, true}); channel_log_next(log, &fault);
         count++)
        ck_assert(log->values[1] == (double)count / 10 && log->time_s == (double)count / 20);
    ck_assert_uint_eq(count, COUNT / 5);
    log_source_close(&source);
    bytes_free(&file);
}
END_TEST

START_TEST(notes_that_are_cut_or_name_no_channel_are_not_valid)
{
    series_t *series = series_open(scratch_text(sources[0].text), &(fault_t){0});
    bytes_t notes = series->notes;
    ck_assert(channel_notes_are_valid(&notes, &series->table));
    notes.size--;
    ck_assert(!channel_notes_are_valid(&notes, &series->table));
    notes.size++;
    notes.data[notes.size - 11] = 3;
    ck_assert(!channel_notes_are_valid(&notes, &series->table));
    series_close(series);
}
END_TEST

START_TEST(json_lines_give_one_cars_rows)
{
    const char *path = scratch_text(
        "{\"t\":5,\"id\":\"a\",\"speed_mps\":1}\n{\"t\":5,\"id\":\"b\",\"speed_mps\":2}\n"
        "{\"t\":6,\"id\":\"b\",\"speed_mps\":3}\n{\"t\":6,\"id\":\"a\"}\n");
    ck_assert_str_eq(transcribe_file(path, NULL)->rows, "0:1 1:-");
    ck_assert_str_eq(transcribe_file(path, &(log_choices_t){.has_car = true, .car = 1})->rows,
                     "0:2 1:3");
    assert_contains(transcribe_file(path, &(log_choices_t){.has_car = true, .car = 2})->fault.text,
                    "there is no car 2");
    assert_contains(transcribe_file(scratch_text("{\"t\":5}\n{\"t\":4}\n"), NULL)->fault.text,
                    ":2: the time goes back");
    assert_contains(transcribe_file(scratch_text("{\"x\":5}\n"), NULL)->fault.text,
                    "--column time=NAME");
}
END_TEST

START_TEST(a_window_keeps_the_rows_between_two_times)
{
    fault_t fault = {0};
    series_clock_t clock;
    series_t *series =
        series_open(scratch_text("t,x\n0.1,0\n0.2,1\n0.3,2\n0.4,3\n0.5,4\n"), &fault);
    ck_assert(series_find_clock(series, &(log_choices_t){0}, &clock, &fault) &&
              series_keep_times(series, &clock, 0.2, 0.4, &fault));
    ck_assert(series->tick == 0 && series->row[1] == 2);
    ck_assert(series_next(series, &fault) && series->tick == 1 && series->row[1] == 3);
    ck_assert(!series_next(series, &fault) && fault.verdict == VERDICT_OK);
    series_close(series);
}
END_TEST

/* The rows are uneven, and have a gap; so a line too many passed over would show. */
START_TEST(sampling_a_long_csv_passes_over_no_row_that_counts)
{
    enum { ROWS = 4000, COUNT = 30 };
    bytes_t file = {0};
    bytes_add(&file, "t,x\n", 4);
    for (int row = 0; row < ROWS; row++) {
        char line[32];
        const int size = snprintf(line, sizeof line, "%d,%d.5\n", 2 * row + (row > 2000), row % 7);
        bytes_add(&file, line, (size_t)size);
    }
    double times_s[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        times_s[i] = 260.5 * (double)i;
    log_source_t source;
    ck_assert(log_source_open(&source, scratch_file(file.data, file.size), &(log_choices_t){0},
                              &(fault_t){0}));
    double *unskipped = channel_log_sample(source.log, times_s, COUNT);
    for (channel_log_rewind(source.log, NULL); channel_log_next(source.log, &(fault_t){0});)
        continue;
    double *skipped = channel_log_sample(source.log, times_s, COUNT);
    for (size_t i = 0; i < COUNT; i++)
        ck_assert_double_eq(skipped[i], unskipped[i]);
    memory_free(unskipped);
    memory_free(skipped);
    log_source_close(&source);
    bytes_free(&file);
}
END_TEST

void log_import_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_import_reads_as_its_source_does, 0, COUNT_OF(sources));
    tcase_add_test(tests, a_slower_channels_gaps_cost_an_import_little);
    tcase_add_test(tests, notes_that_are_cut_or_name_no_channel_are_not_valid);
    tcase_add_test(tests, json_lines_give_one_cars_rows);
    tcase_add_test(tests, a_window_keeps_the_rows_between_two_times);
    tcase_add_test(tests, sampling_a_long_csv_passes_over_no_row_that_counts);
}
