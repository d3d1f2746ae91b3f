/* The CSV of loggers, and any other that has a time. */
#include "engine/math/random.h"
#include "formats/io/cell_picker.h"
#include "formats/io/csv_rows.h"
#include "formats/loggers/text_logger.h"
#include "tests/support/text_logs.h"

#define MOTEC_NOTES(range, beacons)                                        \
    "\"Format\",\"MoTeC CSV File\",,,\"Workbook\",\"\"\r\n"                \
    "\"Venue\",\"N\xFCrburgring\",,,\"Worksheet\",\"\"\r\n"                \
    "\"Vehicle\",\"GT3, blue\"\r\n\"Driver\",\"A\"\r\n"                    \
    "\"Log Time\",\"12:34:56\",,,\"Start Time\",\"100.000\",\"s\"\r\n"     \
    "\"Sample Rate\",\"2.000\",\"Hz\",,\"End Time\",\"101.500\",\"s\"\r\n" \
    "\"Duration\",\"1.500\",\"s\"\r\n\"Range\",\"" range "\"\r\n"          \
    "\"Beacon Markers\",\"" beacons "\"\r\n\r\n\r\n"
#define MOTEC_HEADER "\"Time\",\"Ground Speed\",\"Gear\"\r\n\"s\",\"km/h\",\"\"\r\n\r\n\r\n"
#define MOTEC_ROWS \
    "\"0.000\",\"90.5\",\"3\"\r\n\"0.500\",\"91.0\",\"\"\r\n\"1.000\",\"92.0\",\"4\"\r\n"

START_TEST(motec_gives_its_notes_and_beacons)
{
    const transcript_t *log =
        transcribe_whole(MOTEC_NOTES("entire outing", "0.250 1.125 ") MOTEC_HEADER MOTEC_ROWS);
    ck_assert_str_eq(log->channels, "Ground Speed[km/h] Gear[]");
    ck_assert_str_eq(log->rows, "0:90.5,3 0.5:91,- 1:92,4");
    ck_assert_str_eq(log->marks, "line@0.250 line@1.125");
    ck_assert_str_eq(log->origin.source, "MoTeC CSV");
    ck_assert_str_eq(log->origin.track, "Nürburgring");
    ck_assert_str_eq(log->origin.car, "GT3, blue");
    ck_assert_str_eq(log->origin.driver, "A");

    log = transcribe_whole(MOTEC_NOTES("zoomed", "100.250 101.125") MOTEC_HEADER MOTEC_ROWS);
    ck_assert_str_eq(log->marks, "line@0.250 line@1.125");
    log = transcribe_whole(MOTEC_NOTES("Lap 3", "") MOTEC_HEADER MOTEC_ROWS);
    ck_assert_str_eq(log->marks, "line@0.000 line@1.500");
    log = transcribe_whole(
        MOTEC_NOTES("entire outing", "") "\"Ground Speed\",\"Engine RPM\"\n"
                                         "\"km/h\",\"rpm\"\n\n\"90\",\"5000\"\n\"91\",\"5100\"\n");
    ck_assert_str_eq(log->rows, "0:90,5000 0.5:91,5100");
    assert_log_refused(MOTEC_NOTES("", "1.0 soon") MOTEC_HEADER MOTEC_ROWS, VERDICT_ERROR,
                       "log:9: the beacon 'soon' is not a time");
    assert_log_survives_cuts(MOTEC_NOTES("", "") MOTEC_HEADER MOTEC_ROWS,
                             strlen(MOTEC_NOTES("", "") MOTEC_HEADER));
}
END_TEST

static const char *const aim_files[] = {
    /* Race Studio 3. */
    "\"Format\",\"AiM CSV File\"\n\"Session\",\"Adria\"\n\"Racer\",\"B\"\n\"Time\",\"1:34 PM\"\n"
    "\"Sample Rate\",\"2\"\n\"Duration\",\"2.000\"\n\"Segment\",\"Session\"\n"
    "\"Beacon Markers\",\"1.000\",\"2.000\"\n\"Segment Times\",\"0:01.000\",\"0:01.000\"\n\n"
    "\"Time\",\"GPS Speed\",\"RPM\"\n\"s\",\"km/h\",\"rpm\"\n\n"
    "\"0.000\",\"49.125\",\"6000\"\n\"0.500\",\"50\",\"6100\"\n\"1.000\",\"51\",\"6200\"\n\"1."
    "500\",\"52\",\"6300\"\n",
    /* The same, from a spreadsheet that has decimal commas. */
    "Format;AiM CSV File;;\nSession;Adria;;\nRacer;B;;\nTime;13:34;;\nSample "
    "Rate;2;;\nDuration;2;;\n"
    "Beacon Markers;1,000;2;\n;;;\nTime;GPS Speed;RPM;\ns;km/h;rpm;\n;;;\n"
    "0;49,125;6000;\n0,5;50;6100;\n1;51;6200;\n1,5;52;6.300;\n",
    /* Race Studio 2, with its names twice, its channels numbered, and a time for each lap. */
    "\"Format\",\"AIM CSV File\"\n\"Venue\",\"Adria\"\n\"User\",\"B\"\n\"Sample Rate\",\"2\"\n"
    "\"Duration\",\"2.000\"\n\"Beacon Markers\",\"1.000, 2.000, \"\n\n"
    "\"Time\",\"GPS Speed\",\"RPM\",\n\"Time\",\"GPS Speed\",\"RPM\",\n\"sec\",\"km/h\",\"rpm\",\n"
    "\"\",\"1\",\"2\",\n\n0.000,49.125,6000,\n0.500,50,6100,\n0.000,51,6200,\n0.500,52,6300,\n",
};

START_TEST(aim_reads_alike_however_it_was_saved)
{
    const transcript_t *log = transcribe_whole(aim_files[_i]);
    ck_assert_str_eq(log->roles, "speed=GPS Speed rpm=RPM");
    ck_assert_str_eq(log->rows, "0:49.125,6000 0.5:50,6100 1:51,6200 1.5:52,6300");
    ck_assert_str_eq(log->marks, "line@1.000");
    ck_assert_str_eq(log->origin.track, "Adria");
    ck_assert_str_eq(log->origin.driver, "B");
}
END_TEST

#define RACECHRONO "This file is created using RaceChrono Pro v9 ( http://racechrono.com/ ).\n"

START_TEST(racechrono_names_its_sources_and_marks_its_laps)
{
    const transcript_t *log = transcribe_whole(
        RACECHRONO "Format,3\nTrack name,\"Here\"\nCreated,31/12/2025,02:54\nNote,\n\n"
                   "timestamp,lap_number,speed,speed\nunix time,,m/s,m/s\n,,200: obd,100: gps\n"
                   "1767150797.44,1,29,30\n1767150798.441,2,,31\n1767150798.43,2,,31\n");
    ck_assert_str_eq(log->channels, "lap_number[] speed *obd[m/s] speed[m/s]");
    ck_assert_str_eq(log->roles, "speed=speed lap=lap_number");
    ck_assert_str_eq(log->rows, "0:1,29,30 1.001:2,-,31");
    ck_assert_str_eq(log->marks, "line@1.001");
    ck_assert(log->garbled_count == 1 && log->first_garbled_line == 12);
    ck_assert_str_eq(log->origin.track, "Here");

    log = transcribe_whole(RACECHRONO "timestamp,fragment_id,lap_number\n0,0,\n1,0,\n2,0,1\n3,0,\n"
                                      "4,0,1\n5,0,2\n6,0,\n7,0,\n100,1,3\n101,1,4\n");
    ck_assert_str_eq(log->marks,
                     "line@2.000 line@5.000 line@6.000 pit-in@7.000 pit-out@100.000 line@101.000");

    log = transcribe_whole(RACECHRONO "Format,2\n\nTime (s),Session fragment #,Lap #,Trap name,"
                                      "Speed (m/s),RPM (rpm) *obd\n"
                                      "5.0,0,1,,30,\n5.5,0,2,\"Start, finish\",31,\n");
    ck_assert_str_eq(log->roles, "speed=Speed rpm=RPM *obd lap=Lap #");
    ck_assert_str_eq(log->rows, "0:0,1,30,- 0.5:0,2,31,-");
    ck_assert_str_eq(log->marks, "line@0.500");
}
END_TEST

#define TRACKADDICT                                                                 \
    "# RaceRender Data: TrackAddict 4\n# Vehicle: Van\n# OBD Mode: BT; ID: \"ELM\n" \
    "# End Point: 51.5, -1.25  @ -1.00 deg\n"

START_TEST(trackaddict_marks_are_in_its_comments)
{
    const transcript_t *log = transcribe_whole(
        TRACKADDICT
        "\"Time\",\"Lap\"\n0.000,0\n10.4,0\n# Lap 0: 00:00:10.125\n# Pit Lane Entry\n"
        "15,1\n# Pit Lane Exit\n30.2,1\n# Sector 1: 00:00:20.000\n50.2,1\n"
        "# Sector 2: 00:00:20.000\n70.2,1\n# Sector 3: 00:00:20.000\n# Lap 1: 00:01:00.000\n"
        "80.2,2\n# Sector 1: 00:00:10.000\n100.2,2\n# Sector 2: 00:00:30.000\n"
        "300,3\n# Lap 3: 00:01:01.000\n# Session End");
    ck_assert_str_eq(log->marks,
                     "line@10.125 pit-in@10.400 pit-out@15.000 split@30.125 split@50.125 "
                     "line@70.125 split@80.125 split@100.125 line@239.000 line@300.000");
    const geo_line_t *line = &log->laps.start_line;
    ck_assert(line->point_count == 1 && line->points[0].latitude_deg == 51.5 &&
              line->points[0].longitude_deg == -1.25);
    ck_assert_str_eq(log->origin.car, "Van");
    ck_assert_str_eq(transcribe(TRACKADDICT "Time,Lap\n0,0\n10.4,0\n# Lap 0: 00:00:10")->marks, "");
}
END_TEST

START_TEST(trackaddict_has_a_fix_only_when_it_was_taken)
{
    const transcript_t *log = transcribe(
        TRACKADDICT "Time,GPS_Update,GPS_Delay,Speed (MPH),Accel X,OBD_Update,RPM *OBD\n"
                    "0,1,0,50,0.1,1,900\n0.5,0,0,50,0.2,0,900\n1,1,0.75,60,0.3,1,950\n5,1,0");
    ck_assert_str_eq(log->rows,
                     "0:1,0,50,0.1,1,900 0.25:-,-,60,-,-,- 0.5:0,0,-,0.2,0,- 1:1,0.75,-,0.3,1,950");
    ck_assert_int_eq(log->fault.verdict, VERDICT_INCOMPLETE);
    ck_assert_str_eq(log->fault.text, "log:9: the last row was cut short");
}
END_TEST

static const char *const plain_files[] = {
    "time,speed_kmh\n10,90\n11.5,91\n",
    "A title\n\nSpeed [km/h]\tTime [ms]\n90\t500\n\n91\t2000",
    "t;speed\n(seconds);(kph)\n0;90\n# a note\nt;speed\n1,5;91\n",
    "# time,speed (km/h)\n0,90\n1.5,91\n",
    "time,driver,speed (km/h)\n23:59:59.5,\"Smith, J\",90\n0:00:01,\"Smith,\nJ\",91\n",
    "time,speed (km/h)\n0:59.0,90\n1:00.5,91\n",
    "timestamp,speed (km/h)\n2025-12-31T23:59:59Z,90\n2026-01-01 01:00:00.5+01:00,91\n",
    "timestamp,speed (km/h)\n1767150797000,90\n1767150798500,91\n",
};

START_TEST(any_csv_with_a_time_is_read)
{
    const transcript_t *log = transcribe_whole(plain_files[_i]);
    ck_assert_str_eq(log->rows, "0:90 1.5:91");
    assert_contains(log->roles, "speed=");
}
END_TEST

START_TEST(columns_and_cars_can_be_chosen)
{
    static const char cars[] = "when,car,v,gear\n0,0,1,N\n0,1,2,R\n500,0,3,1\n500,1,4,n\n";
    log_choices_t choices = {.time_column = "when (ms)", .role_columns[ROLE_SPEED] = "v (mph)"};
    const transcript_t *log = transcribe_bytes(cars, strlen(cars), &choices);
    ck_assert_str_eq(log->roles, "speed=v gear=gear");
    ck_assert_str_eq(log->rows, "0:0,1,0 0.5:0,3,1");
    choices.has_car = true;
    choices.car = 1;
    ck_assert_str_eq(transcribe_bytes(cars, strlen(cars), &choices)->rows, "0:1,2,-1 0.5:1,4,0");
    choices.car = 2;
    ck_assert_str_eq(transcribe_bytes(cars, strlen(cars), &choices)->fault.text,
                     "log: has no rows of car 2");
    assert_log_refused(cars, VERDICT_ERROR,
                       "no column is known to be the time; name one of when, car");
}
END_TEST

static const char *const refusals[][2] = {
    {"time,rpm\n0,1\n1,#REF!\n", "log:3: '#REF!' in column 2 (rpm) is not a number"},
    {MOTEC_NOTES("", ""), "log: its first 11 lines have no row of names with times under it"},
    {"time,rpm\n0,1\n,2\n", "log:3: '' in column 1 (time) is not a time"},
    {"time,rpm\n1/2/2024 10:00,1\n1/2/2024 10:01,2\n",
     "log:2: '1/2/2024 10:00' in column 1 (time) is not a time"},
    {"time,rpm\n0,1\n2,1\n1.5,1\n", "log:4: the time goes back by 0.5 s"},
    {"time,rpm\n0,1\n1e9,1\n",
     "log:3: the time is 1e+09 s after the first row's, which is past the limit of 20 days"},
    {"time,rpm\n0,1\n1,5,900\n", "log:3: '900' is in cell 3, which has no heading"},
    {"time;rpm\n0;1.200\n", "log:2: '1.200' in column 2 (rpm) could be in thousands"},
    {"time,rpm\n0,1\n1,\"2\n3,4\n", "log:3: a quote is never closed"},
};

START_TEST(a_bad_row_is_refused_by_place_and_cause)
{
    assert_log_refused(refusals[_i][0], VERDICT_ERROR, refusals[_i][1]);
}
END_TEST

START_TEST(a_time_that_a_spreadsheet_has_rounded_is_refused)
{
    char text[4096] = "timestamp,rpm\n";
    for (int i = 0; i < 100; i++)
        snprintf(text + strlen(text), sizeof text - strlen(text), "1.76715E+09,%d\n", i);
    assert_log_refused(text, VERDICT_ERROR, "all of its rows have the same time");
}
END_TEST

START_TEST(an_engines_log_is_not_taken_for_a_loggers)
{
    static const char *const texts[] = {"frame,time,x\n0,0,1\n",
                                        "{\"frame\": 0}\n",
                                        "[header]\nframe,x\n0,1\n",
                                        "<svg/>",
                                        "frame,said\n0,\"$GPTXT,01*62\"\n",
                                        "frame,price\n0,$12345\n"};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        line_reader_t lines;
        line_reader_open(&lines, fopen(scratch_text(texts[i]), "rb"), "log", &(bytes_t){0}, NULL,
                         &(fault_t){0});
        ck_assert_msg(!text_logger_recognises(&lines), "%s", texts[i]);
        line_reader_close(&lines);
    }
}
END_TEST

static size_t write_random_row(char *line, size_t count, uint32_t *random)
{
    static const char *const cells[] = {"",        "1",    " 2.5 ",   "-1234567.875", "\"7\"",
                                        "\" 8 \"", "\"\"", "\"a,b\"", "\"a\"\"b\""};
    const int32_t kinds = random_below(random, 2)   ? 4
                          : random_below(random, 2) ? 7
                                                    : (int32_t)COUNT_OF(cells);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += (size_t)sprintf(line + size, "%s%s", i != 0 ? "," : "",
                                cells[random_below(random, kinds)]);
    return size;
}

START_TEST(picked_cells_are_those_of_a_full_split)
{
    enum { MOST_CELLS = 60, ROWS = 3000 };
    uint32_t random = 9;
    size_t cut_count = 0;
    cell_picker_t picker = {0};
    for (int row = 0; row < ROWS; row++) {
        const size_t width = 1 + (size_t)random_below(&random, MOST_CELLS);
        const size_t count = width + (random_below(&random, 8) == 0);
        bool is_picked[MOST_CELLS];
        for (size_t i = 0; i < width; i++)
            is_picked[i] = random_below(&random, 1 + row % 20) == 0;
        char line[1024];
        char copy[sizeof line];
        const size_t size = write_random_row(line, count, &random);
        memcpy(copy, line, size + 1);
        cell_picker_set(&picker, is_picked, width);
        if (!cell_picker_cut(&picker, line, size, ',', width)) {
            ck_assert_str_eq(line, copy);
            continue;
        }
        cut_count++;
        line_reader_t lines;
        csv_rows_t rows;
        line_reader_open(&lines, fopen(scratch_text(copy), "rb"), "log", &(bytes_t){0}, NULL,
                         &(fault_t){0});
        csv_rows_open(&rows, &lines, ',');
        ck_assert(csv_rows_next(&rows, &(fault_t){0}) && rows.cell_count == width);
        for (size_t i = 0; i < width; i++) {
            if (is_picked[i] && strcmp(picker.cells[i], rows.cells[i]) != 0)
                ck_abort_msg("cell %zu of %s", i, copy);
        }
        csv_rows_close(&rows);
        line_reader_close(&lines);
    }
    cell_picker_free(&picker);
    ck_assert_uint_gt(cut_count, ROWS / 4);
}
END_TEST

void csv_logger_tests(TCase *tests)
{
    tcase_add_test(tests, motec_gives_its_notes_and_beacons);
    tcase_add_loop_test(tests, aim_reads_alike_however_it_was_saved, 0, COUNT_OF(aim_files));
    tcase_add_test(tests, racechrono_names_its_sources_and_marks_its_laps);
    tcase_add_test(tests, trackaddict_marks_are_in_its_comments);
    tcase_add_test(tests, trackaddict_has_a_fix_only_when_it_was_taken);
    tcase_add_loop_test(tests, any_csv_with_a_time_is_read, 0, COUNT_OF(plain_files));
    tcase_add_test(tests, columns_and_cars_can_be_chosen);
    tcase_add_loop_test(tests, a_bad_row_is_refused_by_place_and_cause, 0, COUNT_OF(refusals));
    tcase_add_test(tests, a_time_that_a_spreadsheet_has_rounded_is_refused);
    tcase_add_test(tests, an_engines_log_is_not_taken_for_a_loggers);
    tcase_add_test(tests, picked_cells_are_those_of_a_full_split);
}
