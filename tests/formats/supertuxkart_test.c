/* SuperTuxKart's replays. */
#include "formats/io/bytes.h"
#include "tests/support/text_logs.h"

#include <math.h>

#define LAP_M 400.0
#define GRID_M 4.0 /* behind the line */

static void add_line(bytes_t *file, const char *line)
{
    bytes_add(file, line, strlen(line));
}

/* Round a circle at a steady speed, with the game's slips: a distance that is a lap short just past
 * the line, and that falls back in the middle of each lap. */
static void add_kart(bytes_t *file, int version, double speed_mps)
{
    enum { ROWS = 640 };
    const double radius_m = LAP_M / (2 * acos(-1));
    add_line(file, "size:     640\n");
    for (int row = 0; row < ROWS; row++) {
        const double driven_m = speed_mps * row / 10 - GRID_M;
        const double in_lap_m = fmod(driven_m, LAP_M);
        const double slip_m = in_lap_m < 2 ? LAP_M : in_lap_m > 200 && in_lap_m < 250 ? 150 : 0;
        char newer[64];
        char line[256];
        snprintf(newer, sizeof newer, "0  0 0.5 0 0 0  %f ", driven_m - slip_m);
        snprintf(line, sizeof line, "%f  %f 0.2 %f  0 0 0 1  %f  0.5  0 0 0 0 %s0 0 0 0 1\n",
                 row / 10.0, radius_m * (1 - cos(driven_m / radius_m)),
                 radius_m * sin(driven_m / radius_m), speed_mps, version == 4 ? newer : "");
        add_line(file, line);
    }
}

/* Kart 1 wins, at 20 m/s. */
static const transcript_t *transcribe_race(int version, const log_choices_t *choices,
                                           size_t cut_bytes)
{
    bytes_t file = {0};
    add_line(&file, version == 4 ? "version: 4\nstk_version: 1.4\nkart: tux\nkart_color: 0\n"
                                   "kart: kiki A&#x20;&#x2606;&#66;&\nkart_color: 0\n"
                                 : "version: 3\r\nkart: tux\r\nkart: kiki\r\n");
    add_line(&file, "kart_list_end\nreverse: 1\ntrack: old mine\nlaps: 3\nmin_time: 60.2\n");
    add_kart(&file, version, 16);
    add_kart(&file, version, 20);
    const transcript_t *log =
        transcribe_file(scratch_file(file.data, file.size - cut_bytes), choices);
    bytes_free(&file);
    return log;
}

static const log_choices_t second_kart = {.has_car = true, .car = 1};

START_TEST(the_winners_laps_add_up_to_its_time)
{
    const transcript_t *log = transcribe_race(_i, &second_kart, 0);
    ck_assert_str_eq(log->marks, "start@0.000 line@20.200 line@40.200 finish@60.200");
    ck_assert_str_eq(log->roles, "x=x y=y z=z speed=speed steer=steer");
    ck_assert_str_eq(log->origin.track, "old mine (reverse)");
    ck_assert_str_eq(log->origin.car, "kiki");
    ck_assert_str_eq(log->origin.driver, _i == 4 ? "A \u2606B&" : "");
    assert_contains(log->rows,
                    _i == 4 ? ",0.5,0,0,0,-404,0,0,0,0,1 0.1:" : ",20,0.5,0,0,0,0,0,0,0,0,1 0.1:");
    ck_assert(log->fault.verdict == VERDICT_OK && log->warning.verdict == VERDICT_OK);
}
END_TEST

START_TEST(a_slower_kart_has_its_own_laps)
{
    const transcript_t *log = transcribe_race(_i, NULL, 0);
    ck_assert_str_eq(log->marks, "start@0.000 line@25.250 line@50.250");
    assert_contains(log->warning.text, "has 2 karts, and kart 0 is read");
    assert_contains(transcribe_race(_i, &(log_choices_t){.has_car = true, .car = 2}, 0)->fault.text,
                    "there is no kart 2");
}
END_TEST

START_TEST(a_cut_replay_is_incomplete)
{
    const transcript_t *log = transcribe_race(4, &second_kart, 30);
    ck_assert_int_eq(log->fault.verdict, VERDICT_INCOMPLETE);
    ck_assert_uint_eq(log->row_count, 639);
    assert_contains(log->marks, "finish@60.200");
    ck_assert_str_eq(transcribe_race(4, &second_kart, 40000)->marks, "");
}
END_TEST

#define HEADER "version: 3\nkart: tux\nkart_list_end\n"
#define ROW(time) time " 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 0 0 0\n"

static const char *const refusals[][2] = {
    {"version: 5\nkart: tux\n", ":1: only versions 3 and 4"},
    {HEADER "laps: many\n", ":4: laps is 'many'"},
    {HEADER "size: 1\n1 2 3\n", ":5: the row has 3 numbers, and must have 19"},
    {HEADER "size: 1\n" ROW("x"), ":5: time 'x' is not a number"},
    {HEADER "size: 2\n" ROW("2") ROW("1"), ":6: the time goes back"},
    {HEADER "size: 1\n" ROW("1") ROW("2"), ":6: there are more rows than 'size:' says"},
    {HEADER "size: 0\n", "kart 0 has no rows"},
    {HEADER "size: 2000000\n", "must be a number from 0 to 1000000"},
};

START_TEST(a_bad_replay_is_refused_by_place_and_cause)
{
    const transcript_t *log = transcribe_file(scratch_text(refusals[_i][0]), NULL);
    assert_contains(log->fault.text, refusals[_i][1]);
    ck_assert(!fault_is_benign(&log->fault));
}
END_TEST

void supertuxkart_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_winners_laps_add_up_to_its_time, 3, 5);
    tcase_add_loop_test(tests, a_slower_kart_has_its_own_laps, 3, 5);
    tcase_add_test(tests, a_cut_replay_is_incomplete);
    tcase_add_loop_test(tests, a_bad_replay_is_refused_by_place_and_cause, 0, COUNT_OF(refusals));
}
