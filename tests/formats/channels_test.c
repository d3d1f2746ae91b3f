/* The names, units and roles of a log's channels. */
#include "engine/math/random.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_roles.h"
#include "formats/loggers/log_clock.h"
#include "formats/telemetry/telemetry.h"
#include "tests/support/fixture.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

/* `headings` is "name|unit;name|unit". */
static channel_log_t *make_log(const char *headings)
{
    channel_log_t *log = channel_log_create("log", "test");
    while (*headings != '\0') {
        char name[256];
        const size_t length = strcspn(headings, ";");
        snprintf(name, sizeof name, "%.*s", (int)length, headings);
        char *unit = name + strcspn(name, "|");
        if (*unit != '\0')
            *unit++ = '\0';
        ck_assert(channel_log_add_channel(log, name, unit, 0, &(fault_t){0}));
        headings += length + (headings[length] == ';');
    }
    return log;
}

START_TEST(names_are_made_unique_and_utf8)
{
    static const char *const names[] = {"speed",     "speed 2",   "speed 3",
                                        "speed 2 3", "channel 5", "Öl"};
    channel_log_t *log = make_log("speed;speed 2; speed ;speed 2;|m;\xD6l|\xB0"
                                  "C");
    for (size_t i = 0; i < COUNT_OF(names); i++)
        ck_assert_str_eq(log->channels[i].name, names[i]);
    ck_assert_str_eq(log->channels[5].unit, "°C");

    char long_name[201] = "";
    memset(long_name, 0xE9, sizeof long_name - 1);
    fault_t fault = {0};
    while (channel_log_add_channel(log, long_name, long_name, 0, &fault))
        continue;
    assert_contains(fault.text, "log: has more than the limit of 4096 channels");
    const log_channel_t *last = &log->channels[MAX_CHANNELS - 1];
    ck_assert(text_is_utf8(last->name) && text_is_utf8(last->unit));
    assert_contains(last->name, "é 4090");
    channel_log_close(log);
}
END_TEST

static const struct {
    const char *headings;
    channel_role_t role;
    int32_t channel;
    double peak, in_role_unit;
} roles[] = {
    {"Drive Speed|km/h;Ground Speed|km/h;Wheel Speed FL|km/h", ROLE_SPEED, 1, 36, 10},
    {"Vehicle Speed (km/h) *OBD;Speed (MPH)", ROLE_SPEED, 1, 100, 44.704},
    {"ECU Speed|km/h;GPS_Speed|m/s", ROLE_SPEED, 1, 5, 5},
    {"velocity|knots", ROLE_SPEED, 0, 3600, 1852},
    {"speed_mph", ROLE_SPEED, 0, 100, 44.704},
    {"KPH", ROLE_SPEED, 0, 36, 10},
    {"speed", ROLE_SPEED, NO_CHANNEL, 0, 0},
    {"speed|furlongs", ROLE_SPEED, NO_CHANNEL, 0, 0},
    {"Engine Speed (RPM) *OBD", ROLE_SPEED, NO_CHANNEL, 0, 0},
    {"Engine Speed (RPM) *OBD", ROLE_RPM, 0, 7000, 7000},
    {"RPMS|1/min", ROLE_RPM, 0, 7000, 7000},
    {"engine_radps|rad/s", ROLE_RPM, 0, M_PI, 30},
    {"throttle_pos|%;accelerator_pos|%", ROLE_THROTTLE, 1, 80, 0.8},
    {"throttle", ROLE_THROTTLE, 0, 0.8, 0.8},
    {"throttle", ROLE_THROTTLE, 0, 80, 0.8},
    {"throttle", ROLE_THROTTLE, 0, 204, 0.8},
    {"Throttle|%;LapDistPct|%", ROLE_THROTTLE, 0, 0.8, 0.8},
    {"Throttle|%;LapDistPct|%", ROLE_THROTTLE, 0, 80, 0.8},
    {"Brake Temp FL|C;Brake Pres Rear|kPa;Brake Pres Front|kPa", ROLE_BRAKE, 2, 4000, 1},
    {"Brake (calculated);brake_pos-canbus|%", ROLE_BRAKE, 1, 50, 0.5},
    {"Steered Angle|deg", ROLE_STEER, 0, 90, 1},
    {"LAP_BEACON|..;STEERANGLE|deg", ROLE_STEER, 1, 90, -1},
    {"SteeringWheelAngle|rad;LapDistPct|%", ROLE_STEER, 0, 2, -1},
    {"G Force Lat|G", ROLE_LATERAL_ACCEL, 0, 1, 9.80665},
    {"lat|g;long|g", ROLE_LATITUDE, NO_CHANNEL, 0, 0},
    {"Lat|rad;Lon|rad", ROLE_LONGITUDE, 1, M_PI, 180},
    {"Altitude (ft)", ROLE_ALTITUDE, 0, 1000, 304.8},
    {"Latitude;Longitude;X;Y;Z", ROLE_X, NO_CHANNEL, 0, 0},
    {"x;y", ROLE_Z, 1, 5, -5},
    {"Lap Time|s;Running Lap Time|s", ROLE_LAP_TIME, 1, 5, 5},
    {"Lap Time|s;Running Lap Time|s", ROLE_LAST_LAP_TIME, 0, 5, 5},
    {"lap;lap_time_ms", ROLE_LAP_TIME, 1, 5000, 5},
    {"Split Time|s;distance_m;stage", ROLE_LAP_DISTANCE, NO_CHANNEL, 0, 0},
};

START_TEST(a_role_is_found_by_name_and_unit)
{
    channel_log_t *log = make_log(roles[_i].headings);
    ck_assert(channel_roles_assign(log, &(log_choices_t){0}, &(fault_t){0}));
    const role_source_t *source = &log->roles[roles[_i].role];
    ck_assert_int_eq(source->channel, roles[_i].channel);
    ck_assert_double_eq_tol(roles[_i].peak * channel_role_scale(source, roles[_i].peak),
                            roles[_i].in_role_unit, 1e-9);
    channel_log_close(log);
}
END_TEST

#define CAR_COLUMN_HEADING(id, name, unit, steps) #name ";"

START_TEST(our_own_columns_fill_their_roles)
{
    static const struct {
        channel_role_t role;
        const char *name;
        double scale;
    } own[] = {{ROLE_X, "x_m", 1},
               {ROLE_Y, "y_m", 1},
               {ROLE_Z, "z_m", 1},
               {ROLE_SPEED, "speed_kmh", 1 / 3.6},
               {ROLE_THROTTLE, "throttle", 1 / 255.0},
               {ROLE_BRAKE, "brake", 1 / 255.0},
               {ROLE_STEER, "steer", 1 / 127.0},
               {ROLE_GEAR, "gear", 1},
               {ROLE_LAP, "lap", 1},
               {ROLE_SECTOR, "sector", 1},
               {ROLE_LAST_LAP_TIME, "last_lap_ms", 1e-3},
               {ROLE_LAP_DISTANCE, "distance_m", 1},
               {ROLE_SPLIT_TIME, "split_ms", 1e-3},
               {ROLE_RACE_TIME, "race_time_ms", 1e-3},
               {ROLE_STAGE, "stage", 1}};
    channel_log_t *log = make_log(CAR_COLUMNS(CAR_COLUMN_HEADING));
    ck_assert(channel_roles_assign(log, &(log_choices_t){0}, &(fault_t){0}));
    for (size_t i = 0; i < COUNT_OF(own); i++) {
        const role_source_t *source = &log->roles[own[i].role];
        ck_assert_int_ne(source->channel, NO_CHANNEL);
        ck_assert_str_eq(log->channels[source->channel].name, own[i].name);
        ck_assert_double_eq_tol(channel_role_scale(source, 1), own[i].scale, 1e-12);
    }
    ck_assert_int_eq(log->roles[ROLE_RPM].channel, NO_CHANNEL);
    channel_log_close(log);
}
END_TEST

static fault_t choose(channel_role_t role, const char *choice, role_source_t *source)
{
    channel_log_t *log = make_log("Speed|km/h;v;w|furlongs;Latitude;Longitude;east;north");
    log_choices_t choices = {0};
    choices.role_columns[role] = choice;
    fault_t fault = {0};
    channel_roles_assign(log, &choices, &fault);
    *source = log->roles[role];
    channel_log_close(log);
    return fault;
}

START_TEST(a_speed_with_no_unit_is_left_with_a_warning)
{
    channel_log_t *log = make_log("Speed");
    ck_assert(channel_roles_assign(log, &(log_choices_t){0}, &(fault_t){0}));
    assert_contains(log->warning.text, "log: 'Speed' is not used, since its unit is not known");
    channel_log_close(log);
}
END_TEST

START_TEST(a_choice_is_obeyed_or_refused)
{
    role_source_t source;
    ck_assert_str_eq(choose(ROLE_SPEED, "V (mph)", &source).text, "");
    ck_assert(source.channel == 1 && source.scale == 0.44704);
    ck_assert_str_eq(choose(ROLE_SPEED, "speed [m/s]", &source).text, "");
    ck_assert(source.channel == 0 && source.scale == 1);
    fault_t fault = choose(ROLE_SPEED, "v", &source);
    assert_contains(fault.text, "log: for the speed, 'v' needs a unit; put one of km/h, mph");
    fault = choose(ROLE_SPEED, "w", &source);
    assert_contains(fault.text, "needs a unit other than 'furlongs'");
    fault = choose(ROLE_GEAR, "cog", &source);
    assert_contains(fault.text, "called 'cog' for the gear; it has Speed, v, w");
    fault = choose(ROLE_X, "east", &source);
    assert_contains(fault.text, "or else x with y or z");
}
END_TEST

START_TEST(a_date_is_read_as_the_c_library_writes_it)
{
    uint32_t random = 5;
    for (int i = 0; i < 2000; i++) {
        const time_t utc = (time_t)random_below(&random, 24000) * SECONDS_PER_DAY +
                           (time_t)random_below(&random, 28800) * 3;
        const int ahead_minutes = (random_below(&random, 97) - 48) * 15;
        const time_t local = utc + (time_t)ahead_minutes * 60;
        char text[64];
        const size_t length =
            strftime(text, sizeof text, "%FT%T.25", gmtime_r(&local, &(struct tm){0}));
        snprintf(text + length, sizeof text - length, "%c%02d%s%02d", ahead_minutes < 0 ? '-' : '+',
                 abs(ahead_minutes) / 60, i % 2 ? ":" : "", abs(ahead_minutes) % 60);
        double seconds = 0;
        if (!log_time_read_date(text, &seconds) || seconds != (double)utc + 0.25)
            ck_abort_msg("%s is read as %f", text, seconds);
    }
    static const char *const wrong[] = {"2025-02-29T00:00:00Z", "2024-13-01T00:00:00Z",
                                        "2024-01-01", "2024-01-01T00:61:00",
                                        "2024-01-01T00:00:00 PM"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        ck_assert_msg(!log_time_read_date(wrong[i], &(double){0}), "%s", wrong[i]);
}
END_TEST

void channels_tests(TCase *tests)
{
    tcase_add_test(tests, names_are_made_unique_and_utf8);
    tcase_add_loop_test(tests, a_role_is_found_by_name_and_unit, 0, COUNT_OF(roles));
    tcase_add_test(tests, our_own_columns_fill_their_roles);
    tcase_add_test(tests, a_speed_with_no_unit_is_left_with_a_warning);
    tcase_add_test(tests, a_choice_is_obeyed_or_refused);
    tcase_add_test(tests, a_date_is_read_as_the_c_library_writes_it);
}
