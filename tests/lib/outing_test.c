/* Laps, distances and corners of made-up drives, whose true figures are known. */
#include "formats/io/memory.h"
#include "lib/outing/outing_set.h"
#include "tests/support/suites.h"

#include <string.h>

/* Two straights and two right-hand half circles, each a quarter of the lap. Every lap takes a
 * second longer than the last. */
typedef struct {
    double length_m, lap_s, rate_hz;
    double first_lap, last_lap; /* with fractions; the line is at whole numbers */
    double noise_m;
    double stop_s; /* standing, half way through lap 2 */
    double east_m;
    int32_t rows_per_fix;
    uint32_t roles; /* a bit for each that it has */
    bool is_reversed;
} drive_t;

#define BIT(role) (1U << (role))
#define GPS (BIT(ROLE_LATITUDE) | BIT(ROLE_LONGITUDE))

static const geo_point_t start_point = {-34.5, 179.9999};

static double line_time_s(const drive_t *drive, int32_t lap)
{
    return lap * drive->lap_s + lap * (lap - 1) / 2.0 + (lap > 2 ? drive->stop_s : 0);
}

static double time_of_s(const drive_t *drive, double laps)
{
    const int32_t lap = (int32_t)laps;
    return line_time_s(drive, lap) + (laps - lap) * (drive->lap_s + lap);
}

static int32_t lap_of(const drive_t *drive, double time_s)
{
    int32_t lap = 0;
    while (line_time_s(drive, lap + 1) <= time_s)
        lap++;
    return lap;
}

/* The share of the lap's length. The car is slowest in the middle of each bend. */
static double share_at(const drive_t *drive, double time_s)
{
    const int32_t lap = lap_of(drive, time_s);
    const double moving_s = drive->lap_s + lap;
    double since_s = time_s - line_time_s(drive, lap);
    if (lap == 2 && since_s > moving_s / 2)
        since_s = fmax(since_s - drive->stop_s, moving_s / 2);
    return since_s / moving_s + 0.025 * sin(4 * M_PI * since_s / moving_s);
}

static geo_point_t point_at(const drive_t *drive, double share, planar_t error)
{
    const double radius_m = drive->length_m / 4 / M_PI;
    const double half = fmod(share, 0.5);
    const double angle = fmin(fmax(half - 0.125, 0), 0.25) * 4 * M_PI;
    planar_t place = {-radius_m * cos(angle),
                      -radius_m * sin(angle) -
                          drive->length_m * fmin(fmin(half, 0.5 - half), 0.125)};
    if (share >= 0.5)
        place = (planar_t){-place.x, -place.z};
    const tangent_plane_t plane = tangent_plane_at(start_point);
    return tangent_plane_point(&plane,
                               (planar_t){place.x + radius_m + drive->east_m + error.x,
                                          (drive->is_reversed ? -place.z : place.z) + error.z});
}

typedef struct {
    drive_t drive;
    int32_t row;
    uint32_t random;
    geo_point_t fix;
} maker_t;

static double noise_m(maker_t *maker)
{
    maker->random = maker->random * 1664525 + 1013904223;
    return maker->drive.noise_m * ((double)(maker->random >> 8) / (1 << 23) - 1);
}

static void rewind_drive(channel_log_t *log)
{
    ((maker_t *)log->reader)->row = 0;
}

static bool advance_drive(channel_log_t *log, fault_t *fault)
{
    (void)fault;
    maker_t *maker = log->reader;
    const drive_t *drive = &maker->drive;
    log->time_s = maker->row / drive->rate_hz;
    const double time_s = time_of_s(drive, drive->first_lap) + log->time_s;
    const int32_t lap = lap_of(drive, time_s);
    const double share = share_at(drive, time_s);
    if (maker->row++ % max32(drive->rows_per_fix, 1) == 0) {
        const double east_m = noise_m(maker);
        maker->fix = point_at(drive, share, (planar_t){east_m, noise_m(maker)});
    }
    double *values = log->values;
    values[ROLE_LATITUDE] = maker->fix.latitude_deg;
    values[ROLE_LONGITUDE] = maker->fix.longitude_deg;
    values[ROLE_SPEED] =
        fmod(share_at(drive, time_s + 1e-3) - share + 1, 1) * drive->length_m * 1e3;
    values[ROLE_LAP] = lap + 10;
    values[ROLE_LAP_TIME] = time_s - line_time_s(drive, lap);
    values[ROLE_LAST_LAP_TIME] = line_time_s(drive, lap) - line_time_s(drive, lap - 1);
    values[ROLE_LAP_DISTANCE] = share * drive->length_m;
    return time_s <= time_of_s(drive, drive->last_lap);
}

static channel_log_t *log_of(drive_t drive)
{
    channel_log_t *log = channel_log_create("made.log", "Test");
    maker_t *maker = log->reader = memory_zeroed(1, sizeof *maker);
    maker->drive = drive;
    log->rewind = rewind_drive;
    log->advance = advance_drive;
    for (int32_t role = 0; role < ROLE_COUNT; role++) {
        ck_assert(channel_log_add_channel(log, "channel", "", drive.rate_hz, &(fault_t){0}));
        if ((drive.roles & BIT(role)) != 0)
            log->roles[role] = (role_source_t){.channel = role, .scale = 1};
    }
    return log;
}

static const outing_t *add(outing_set_t *set, channel_log_t *log, lap_settings_t settings)
{
    fault_t fault = {0};
    ck_assert_msg(outing_set_adopt(set, &(log_source_t){.log = log}, &settings, &fault), "%s",
                  fault.text);
    return set->outings[set->count - 1];
}

static const outing_t *measure(outing_set_t *set, channel_log_t *log, lap_settings_t settings)
{
    const outing_t *outing = add(set, log, settings);
    outing_set_measure(set);
    return outing;
}

/* Laps 1 to 4 are whole. */
static const drive_t usual = {2000, 60.123, 10, 0.4, 5.6, .roles = GPS | BIT(ROLE_SPEED)};

static void assert_usual_laps(const outing_t *outing, lap_origin_t origin, int32_t tolerance_ms)
{
    ck_assert_int_eq(outing->lap_origin, origin);
    ck_assert_uint_eq(outing->lap_count, 6);
    ck_assert_int_eq(outing->laps[0].kind, LAP_OUT);
    ck_assert_int_eq(outing->laps[5].kind, LAP_CUT_OFF);
    for (int32_t i = 1; i <= 4; i++) {
        const lap_t *lap = &outing->laps[i];
        ck_assert_int_eq(lap->kind, LAP_WHOLE);
        ck_assert_int_le(abs32(lap->time_ms - (60123 + 1000 * i)), tolerance_ms);
        ck_assert_int_eq(lap_time_at(lap, lap->course->length_m), lap->time_ms);
        millis_t total_ms = 0;
        for (size_t sector = 0; sector < lap->course->sector_count; sector++)
            total_ms += lap_sector_time(lap, sector);
        ck_assert_int_eq(total_ms, lap->time_ms);
    }
}

static geo_point_t near_start(double east_m, double south_m)
{
    return point_at(&usual, 0, (planar_t){east_m, south_m});
}

START_TEST(a_line_is_a_point_or_its_ends_or_a_point_and_a_direction)
{
    const geo_line_t lines[] = {{1, {near_start(3, 0)}},
                                {1, {near_start(-40, 0)}},
                                {2, {near_start(-8, 0), near_start(8, 0)}},
                                {2, {near_start(8, 1), near_start(-8, -1)}},
                                {2, {near_start(1, 0), near_start(1, -15)}},
                                {2, {near_start(1, 0), near_start(1, 15)}}};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        outing_set_t set = {0};
        const outing_t *outing = measure(&set, log_of(usual), (lap_settings_t){.line = lines[i]});
        assert_usual_laps(outing, LAPS_FROM_GIVEN_LINE, 1);
        ck_assert_double_eq_tol(outing->laps[1].start_s, 0.6 * usual.lap_s, 0.002);
        ck_assert_int_eq(outing->laps[1].number, 1);
        outing_set_free(&set);
    }
}
END_TEST

START_TEST(each_kind_of_lap_channel_times_laps_between_samples)
{
    static const uint32_t roles[] = {
        BIT(ROLE_LAP) | GPS,
        BIT(ROLE_LAP) | BIT(ROLE_LAP_TIME),
        BIT(ROLE_LAP) | BIT(ROLE_LAST_LAP_TIME),
        BIT(ROLE_LAP_TIME),
        BIT(ROLE_LAST_LAP_TIME),
        BIT(ROLE_LAP_DISTANCE) | BIT(ROLE_SPEED),
    };
    drive_t drive = usual;
    drive.roles = roles[_i];
    outing_set_t set = {0};
    const outing_t *outing = measure(&set, log_of(drive), (lap_settings_t){0});
    assert_usual_laps(outing, LAPS_FROM_MARKS, 3);
    ck_assert_int_eq(outing->laps[1].number, (drive.roles & BIT(ROLE_LAP)) != 0 ? 11 : 1);
    outing_set_free(&set);
}
END_TEST

START_TEST(marks_go_before_a_start_line_and_that_before_the_users)
{
    static const lap_origin_t origins[] = {LAPS_FROM_MARKS, LAPS_FROM_START_LINE,
                                           LAPS_FROM_GIVEN_LINE};
    channel_log_t *log = log_of(usual);
    log->laps.start_line = (geo_line_t){1, {near_start(0, 0)}};
    for (int32_t lap = 1; lap < 9 && _i != 1; lap++)
        lap_marks_add(&log->laps, MARK_LINE, line_time_s(&usual, lap) - 0.4 * usual.lap_s);
    outing_set_t set = {0};
    const lap_settings_t settings = {.line = log->laps.start_line, .ignores_marks = _i == 2};
    assert_usual_laps(measure(&set, log, settings), origins[_i], 1);
    outing_set_free(&set);
}
END_TEST

START_TEST(a_slow_fix_under_quick_rows_is_interpolated)
{
    drive_t drive = usual;
    drive.rate_hz = 20;
    drive.rows_per_fix = 20;
    outing_set_t set = {0};
    const outing_t *outing =
        measure(&set, log_of(drive), (lap_settings_t){.line = {1, {start_point}}});
    assert_usual_laps(outing, LAPS_FROM_GIVEN_LINE, 5);
    ck_assert_double_eq_tol(outing->position_interval_s, 1, 1e-6);
    outing_set_free(&set);
}
END_TEST

START_TEST(the_path_gives_laps_and_two_corners_at_any_scale)
{
    static const drive_t drives[] = {
        {150, 15, 25, .noise_m = 0.05}, {700, 45, 10, .noise_m = 0.15},
        {5000, 110, 5, .noise_m = 0.5}, {5000, 110, 1, .noise_m = 1.5},
        {20000, 600, 1, .noise_m = 1},
    };
    drive_t drive = drives[_i];
    drive.first_lap = 0.9;
    drive.last_lap = 4.1;
    drive.roles = GPS | (_i % 2 == 0 ? BIT(ROLE_SPEED) : 0);
    outing_set_t set = {0};
    const outing_t *outing = measure(&set, log_of(drive), (lap_settings_t){0});
    const course_t *course = set.courses[0];
    ck_assert_int_eq(outing->lap_origin, LAPS_FROM_PATH);
    ck_assert_uint_eq(outing->lap_count, 5);
    ck_assert_double_eq_tol(course->best->time_ms / 1000.0, drive.lap_s + 1, 0.15);
    ck_assert_double_eq_tol(course->length_m, drive.length_m, drive.length_m / 100);
    ck_assert_uint_eq(course->corner_count, 2);
    for (const corner_t *corner = course->corners; corner < course->corners + 2; corner++) {
        ck_assert_int_eq(corner->side, 1);
        ck_assert_double_eq_tol(corner->exit_m - corner->entry_m, drive.length_m / 4,
                                drive.length_m / 12);
        ck_assert_double_eq_tol(corner->radius_m * 4 * M_PI / drive.length_m, 0.9, 0.25);
    }
    outing_set_free(&set);
}
END_TEST

START_TEST(laps_are_aligned_by_place_or_else_by_speed)
{
    drive_t drive = usual;
    drive.roles = BIT(ROLE_LAP_TIME) | BIT(ROLE_SPEED) | (_i == 0 ? GPS : 0);
    outing_set_t set = {0};
    const outing_t *outing = measure(&set, log_of(drive), (lap_settings_t){0});
    ck_assert_uint_eq(set.courses[0]->corner_count, 2);
    ck_assert_double_eq_tol(outing->laps[5].reached_m,
                            share_at(&drive, time_of_s(&drive, 5.6)) * drive.length_m, 5);
    for (int32_t metres = 10; metres < 2000; metres += 37) {
        const double share = (double)lap_time_at(&outing->laps[1], metres) / 61123;
        ck_assert_double_eq_tol(lap_time_at(&outing->laps[4], metres), share * 64123, 5);
    }
    outing_set_free(&set);
}
END_TEST

START_TEST(gps_drift_does_not_pass_for_time_lost_in_a_corner)
{
    drive_t drives[2] = {usual, usual};
    drives[0].length_m = drives[1].length_m = 600;
    drives[1].east_m = 4;
    const lap_settings_t settings = {.line = {1, {start_point}}};
    outing_set_t set = {0};
    const outing_t *first = add(&set, log_of(drives[0]), settings);
    const outing_t *drifted = measure(&set, log_of(drives[1]), settings);
    for (int32_t metres = 0; metres < 600; metres += 7)
        ck_assert_double_eq_tol(lap_time_at(&first->laps[1], metres),
                                lap_time_at(&drifted->laps[1], metres), 5);
    outing_set_free(&set);
}
END_TEST

START_TEST(a_lap_with_a_stop_is_a_pit_lap_and_a_short_one_is_not_whole)
{
    drive_t drive = usual;
    drive.stop_s = 8;
    drive.noise_m = 0.1;
    channel_log_t *log = log_of(drive);
    for (int32_t lap = 1; lap <= 5; lap++)
        lap_marks_add(&log->laps, MARK_LINE, line_time_s(&drive, lap) - 0.4 * drive.lap_s);
    lap_marks_add(&log->laps, MARK_LINE, line_time_s(&drive, 5));
    outing_set_t set = {0};
    const outing_t *outing = measure(&set, log, (lap_settings_t){0});
    for (size_t i = 1; i <= 4; i++)
        ck_assert(outing->laps[i].is_pit == (i == 2));
    ck_assert_int_eq(outing->laps[5].kind, LAP_CUT_OFF);
    ck_assert_int_eq(outing_best_lap(outing, NULL)->time_ms, 61123);
    outing_set_free(&set);
}
END_TEST

START_TEST(every_file_is_timed_at_the_line_of_the_one_that_has_one)
{
    drive_t marked = usual;
    marked.roles |= BIT(ROLE_LAP_TIME);
    outing_set_t set = {0};
    const outing_t *before = add(&set, log_of(usual), (lap_settings_t){0});
    add(&set, log_of(marked), (lap_settings_t){0});
    channel_log_t *elsewhere = log_of(usual);
    elsewhere->laps.start_line = (geo_line_t){1, {point_at(&usual, 0.3, (planar_t){0, 0})}};
    assert_usual_laps(measure(&set, elsewhere, (lap_settings_t){0}), LAPS_FROM_OTHER_FILE, 1);
    assert_usual_laps(before, LAPS_FROM_OTHER_FILE, 1);
    outing_set_free(&set);
}
END_TEST

START_TEST(another_circuit_is_refused_by_name)
{
    drive_t drives[4] = {usual, usual, usual, usual};
    drives[0].east_m = 50000;
    drives[1].length_m = 2600;
    drives[2].is_reversed = true;
    drives[3].length_m = 2200;
    drives[3].roles = BIT(ROLE_LAP_TIME) | BIT(ROLE_SPEED);
    channel_log_t *logs[2] = {log_of(usual), log_of(drives[_i])};
    origin_set(logs[0]->origin.track, "Oval");
    origin_set(logs[1]->origin.track, "Other");
    origin_set(logs[1]->origin.source, "Another logger");
    outing_set_t set = {0};
    fault_t fault = {0};
    add(&set, logs[0], (lap_settings_t){0});
    ck_assert(
        !outing_set_adopt(&set, &(log_source_t){.log = logs[1]}, &(lap_settings_t){0}, &fault));
    ck_assert_ptr_nonnull(strstr(fault.text, "it is of 'Other', and made.log is of 'Oval'"));
    outing_set_free(&set);
}
END_TEST

START_TEST(less_than_a_lap_is_one_part_with_a_course)
{
    drive_t drive = usual;
    drive.last_lap = 1.1;
    outing_set_t set = {0};
    const outing_t *outing = measure(&set, log_of(drive), (lap_settings_t){0});
    ck_assert_int_eq(outing->lap_origin, LAPS_NOT_FOUND);
    ck_assert_ptr_null(outing_best_lap(outing, NULL));
    ck_assert_uint_eq(outing->laps[0].course->corner_count, 1);
    outing_set_free(&set);
}
END_TEST

START_TEST(the_tangent_plane_has_the_ellipsoids_scale)
{
    /* At 45 degrees, a degree is 111,132 m of latitude and 78,847 m of longitude. */
    const tangent_plane_t plane = tangent_plane_at((geo_point_t){45, 7});
    ck_assert_double_eq_tol(tangent_plane_place(&plane, (geo_point_t){45.01, 7}).z, -1111.32, 0.01);
    ck_assert_double_eq_tol(tangent_plane_place(&plane, (geo_point_t){45, 7.01}).x, 788.47, 0.01);
}
END_TEST

void outing_tests(TCase *tests)
{
    tcase_add_test(tests, a_line_is_a_point_or_its_ends_or_a_point_and_a_direction);
    tcase_add_loop_test(tests, each_kind_of_lap_channel_times_laps_between_samples, 0, 6);
    tcase_add_loop_test(tests, marks_go_before_a_start_line_and_that_before_the_users, 0, 3);
    tcase_add_test(tests, a_slow_fix_under_quick_rows_is_interpolated);
    tcase_add_loop_test(tests, the_path_gives_laps_and_two_corners_at_any_scale, 0, 5);
    tcase_add_loop_test(tests, laps_are_aligned_by_place_or_else_by_speed, 0, 2);
    tcase_add_test(tests, gps_drift_does_not_pass_for_time_lost_in_a_corner);
    tcase_add_test(tests, a_lap_with_a_stop_is_a_pit_lap_and_a_short_one_is_not_whole);
    tcase_add_test(tests, every_file_is_timed_at_the_line_of_the_one_that_has_one);
    tcase_add_loop_test(tests, another_circuit_is_refused_by_name, 0, 4);
    tcase_add_test(tests, less_than_a_lap_is_one_part_with_a_course);
    tcase_add_test(tests, the_tangent_plane_has_the_ellipsoids_scale);
}
