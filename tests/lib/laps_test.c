/* Comparing and summing up laps, and what the report holds of them. */
#include "formats/io/memory.h"
#include "lib/laps/channel_sampling.h"
#include "lib/laps/packed_series.h"
#include "lib/laps/report_plan.h"
#include "tests/support/recording.h"

#include <math.h>

static millis_t add_drive(lap_analysis_t *analysis, ai_kind_t kind, ticks_t stall_tick)
{
    fault_t fault = {0};
    fixture_t *race = fixture_start(BARE_TRACK("{straight: 300}, {left: 300, radius: 120}, "
                                               "{straight: 200}, {right: 200, radius: 150}"),
                                    (event_t){.mode = MODE_TRIAL, .laps = 3});
    ck_assert(outing_set_add(&analysis->set, recording_of(race, kind, stall_tick),
                             &(lap_settings_t){0}, &fault));
    const millis_t time = timing_result(race->timing);
    fixture_free(race);
    return time;
}

/* Returns B's time less A's. */
static millis_t compare_drives(lap_analysis_t *analysis, ticks_t stall_tick)
{
    fault_t fault = {0};
    const millis_t a = add_drive(analysis, AI_CLASSIC, MAX_TICKS);
    const millis_t b = add_drive(analysis, AI_PLANNER, stall_tick);
    lap_analysis_measure(analysis);
    ck_assert(lap_comparison_of_two(
        &analysis->comparison,
        (const outing_t *[]){analysis->set.outings[0], analysis->set.outings[1]},
        (int32_t[]){NO_LAP_CHOSEN, NO_LAP_CHOSEN}, &fault));
    return b - a;
}

START_TEST(splits_and_corners_each_add_up_to_the_difference_of_the_times)
{
    lap_analysis_t analysis = {0};
    const millis_t delta = compare_drives(&analysis, 200 + 431 * _i);
    const lap_comparison_t *comparison = &analysis.comparison;
    millis_t by_splits = 0;
    millis_t by_corners = 0;
    int32_t corners = 0;
    for (const lap_pair_t *pair = comparison->pairs;
         pair < comparison->pairs + comparison->pair_count; pair++) {
        millis_t times[2];
        for (size_t sector = 0; lap_pair_split(pair, sector, times); sector++)
            by_splits += times[1] - times[0];
        for (size_t i = 0; i < lap_pair_section_count(pair); i++, corners++) {
            const pair_section_t both = lap_pair_section(pair, i);
            by_corners += both.times_ms[1] - both.times_ms[0];
        }
    }
    ck_assert(comparison->is_whole);
    ck_assert_int_eq(corners, 6);
    ck_assert_int_eq(comparison->times_ms[1] - comparison->times_ms[0], delta);
    ck_assert_int_eq(by_splits, delta);
    ck_assert_int_eq(by_corners, delta);
    lap_analysis_free(&analysis);
}
END_TEST

START_TEST(a_report_keeps_to_its_budget_and_favours_the_laps_that_it_opens_with)
{
    enum { LAPS = 6, SERIES = 9, FULL = 601 };
    static const struct {
        size_t budget, picks, others;
    } cases[] = {{(size_t)LAPS * SERIES * FULL, FULL, FULL},
                 {(size_t)4 * SERIES * FULL + 2, FULL, 300},
                 {(size_t)LAPS * SERIES * 100, 100, 100},
                 {(size_t)2 * SERIES * 50, 50, 0}};
    lap_analysis_t analysis = {0};
    compare_drives(&analysis, MAX_TICKS);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        planned_lap_t *plans = report_plan(&analysis, cases[i].budget);
        size_t spent = 0;
        size_t picks = 0;
        for (const planned_lap_t *plan = plans; plan < plans + LAPS; plan++) {
            const size_t least = plan->pick != 0 ? cases[i].picks : cases[i].others;
            assert_between((int32_t)plan->points[REPORT_TRACES], (int32_t)least,
                           (int32_t)least + 1);
            spent += SERIES * plan->points[REPORT_TRACES];
            picks += plan->pick;
        }
        ck_assert_uint_le(spent, cases[i].budget);
        ck_assert_uint_eq(picks, 1 + 2);
        memory_free(plans);
    }
    lap_analysis_free(&analysis);
}
END_TEST

enum { LAP_M = 400 };

/* A sample each metre. It slows from 50 m/s at 100 m to 20 at 200, and speeds up again from 220. */
static cornering_t drive_corner(bool has_pedals, size_t brake_m, size_t throttle_m)
{
    float distances[LAP_M];
    float speeds[LAP_M];
    float brakes[LAP_M];
    float throttles[LAP_M];
    for (size_t i = 0; i < LAP_M; i++) {
        distances[i] = (float)i;
        speeds[i] = fmaxf(fminf(50, 80 - 0.3F * (float)i), fmaxf(20, 0.2F * (float)i - 24));
        brakes[i] = i >= brake_m && i < 190 ? 0.8F : 0.05F;
        throttles[i] = i < brake_m || i >= throttle_m ? 1 : 0.2F;
    }
    corner_t corners[] = {{1, 1, 50, 10, 40}, {2, -1, 30, 180, 260}};
    const course_t course = {
        .length_m = LAP_M, .corners = corners, .corner_count = 2, .approach_m = 100};
    const outing_t outing = {.traces = {[TRACE_SPEED] = speeds,
                                        [TRACE_BRAKE] = has_pedals ? brakes : NULL,
                                        [TRACE_THROTTLE] = has_pedals ? throttles : NULL}};
    const lap_t lap = {&outing, &course, .sample_count = LAP_M, .distances_m = distances,
                       .reached_m = LAP_M};
    return lap_cornering(&lap, course_section(&course, 1));
}

START_TEST(braking_and_throttle_come_from_the_pedals_or_else_the_speed)
{
    cornering_t cornering = drive_corner(true, 96, 231);
    ck_assert(cornering.brake_m == 96 && cornering.throttle_m == 231);
    ck_assert_double_eq_tol(cornering.lowest_mps, 20, 0.01);
    /* Before the section's start, and before the slowest place. */
    cornering = drive_corner(true, 60, 195);
    ck_assert(cornering.brake_m == 60 && cornering.throttle_m == 195);
    cornering = drive_corner(true, LAP_M, 0);
    ck_assert(isnan(cornering.brake_m) && isnan(cornering.throttle_m));
    cornering = drive_corner(false, 0, 0);
    ck_assert_double_eq_tol(cornering.brake_m, 100, 6);
    ck_assert_double_eq_tol(cornering.throttle_m, 220, 9);
}
END_TEST

static void assert_packed(const double values[], size_t count, const char *expected)
{
    json_t *text = series_pack(values, count, series_fitting_power(values, count));
    ck_assert_pstr_eq(json_string_value(text), expected);
    json_decref(text);
}

START_TEST(series_are_packed_as_in_source_maps)
{
    assert_packed((double[]){0, 1, 17, 16, 139}, 5, "AACgBD2H");
    assert_packed((double[]){0.5, -0.75}, 2, "HofluC");
    assert_packed((double[]){7, 7, 7}, 3, "AO");
    assert_packed((double[]){1, NAN}, 2, NULL);
}
END_TEST

static void rewind_rows(channel_log_t *log)
{
    *(int32_t *)log->reader = 0;
}

/* A row each second to the fourth: a ramp, a gear, a channel of every other row, and none. */
static bool next_row(channel_log_t *log, fault_t *fault)
{
    (void)fault;
    const int32_t row = (*(int32_t *)log->reader)++;
    log->time_s = row;
    log->values[0] = row + 0.5;
    log->values[1] = row;
    log->values[2] = row % 2 == 1 ? row * 1.5 : NAN;
    log->values[3] = NAN;
    return row <= 4;
}

START_TEST(channels_of_any_rate_are_sampled_at_the_same_times)
{
    static const double times[] = {0.25, 1.75, 1.75, 9};
    static const double expected[] = {0.75, 2.25, 2.25, 4.5, 0, 2, 2, 4, 1.5, 2.625, 2.625, 4.5};
    fault_t fault = {0};
    channel_log_t *log = channel_log_create("log", "test");
    for (size_t i = 0; i < 4; i++)
        ck_assert(channel_log_add_channel(log, "channel", "", 0, &fault));
    log->reader = memory_zeroed(1, sizeof(int32_t));
    log->rewind = rewind_rows;
    log->advance = next_row;
    double *values = channel_log_sample(log, times, COUNT_OF(times));
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        ck_assert_double_eq(values[i], expected[i]);
    ck_assert_double_nan(values[COUNT_OF(expected)]);
    memory_free(values);
    channel_log_close(log);
}
END_TEST

void laps_tests(TCase *tests)
{
    tcase_add_loop_test(tests, splits_and_corners_each_add_up_to_the_difference_of_the_times, 0, 6);
    tcase_add_test(tests, a_report_keeps_to_its_budget_and_favours_the_laps_that_it_opens_with);
    tcase_add_test(tests, braking_and_throttle_come_from_the_pedals_or_else_the_speed);
    tcase_add_test(tests, series_are_packed_as_in_source_maps);
    tcase_add_test(tests, channels_of_any_rate_are_sampled_at_the_same_times);
}
