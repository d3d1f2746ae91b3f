#include "formats/loggers/log_clock.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

row_outcome_t log_clock_step(log_clock_t *clock, channel_log_t *log, double file_time_s,
                             size_t line, fault_t *fault)
{
    if (!clock->has_begun)
        clock->zero_s = file_time_s;
    clock->has_begun = true;
    double zero_s = clock->zero_s;
    const double step_s = file_time_s - zero_s - clock->time_s;
    if (clock->is_time_of_day && step_s < -SECONDS_PER_DAY / 2.0)
        zero_s -= SECONDS_PER_DAY;
    if (clock->is_time_of_day && step_s > SECONDS_PER_DAY - MAX_LATENESS_S)
        zero_s += SECONDS_PER_DAY;
    /* A date leaves a double with no more than microseconds. */
    const double time_s = rint((file_time_s - zero_s) * 1e6) / 1e6;
    const double lateness_s = clock->time_s - time_s;
    if (lateness_s > 0 && lateness_s <= MAX_LATENESS_S && clock->drops_late_rows) {
        channel_log_count_garbled(log, line);
        return ROW_PASSED_OVER;
    }
    if (lateness_s > 0) {
        fault_set(fault, VERDICT_ERROR,
                  "%s:%zu: the time goes back by %g s; a file must hold one recording, in order",
                  log->name, line, lateness_s);
        return ROW_REFUSED;
    }
    if (!(time_s <= (double)MAX_LOG_DAYS * SECONDS_PER_DAY)) {
        fault_set(
            fault, VERDICT_ERROR,
            "%s:%zu: the time is %g s after the first row's, which is past the limit of %d days",
            log->name, line, time_s, MAX_LOG_DAYS);
        return ROW_REFUSED;
    }
    clock->zero_s = zero_s;
    clock->time_s = time_s;
    return ROW_TAKEN;
}

double log_time_scale(double scale, double first_time)
{
    const double latest_s = 1e11;
    const bool may_be_smaller = scale == 1;
    for (int i = 0; may_be_smaller && i < 3 && first_time * scale > latest_s; i++)
        scale /= 1000;
    return scale;
}

bool log_time_is_of_day(const char *text)
{
    const char *colon = strchr(text, ':');
    return colon != NULL && colon - text <= 2 && strrchr(text, ':') != colon;
}

/* Each of these moves past what it reads. */

static bool take_digits(const char **text, size_t fewest, size_t most, int32_t *number)
{
    size_t count = 0;
    for (*number = 0; count < most && isdigit((unsigned char)**text); count++)
        *number = *number * 10 + (*(*text)++ - '0');
    return count >= fewest;
}

static bool take_one_of(const char **text, const char *characters)
{
    const bool is_there = **text != '\0' && strchr(characters, **text) != NULL;
    *text += is_there;
    return is_there;
}

static double take_fraction(const char **text)
{
    enum { MOST_DIGITS = 9 };
    if (!take_one_of(text, ".,"))
        return 0;
    const char *first = *text;
    int32_t digits = 0;
    take_digits(text, 0, MOST_DIGITS, &digits);
    const double fraction = digits / pow(10, (double)(*text - first));
    *text += strspn(*text, "0123456789");
    return fraction;
}

/* A leap second is the 60th, and so is one that a writer has rounded up. */
static bool take_sixtieths(const char **text, int32_t *number)
{
    return take_digits(text, 2, 2, number) && *number <= 60;
}

bool log_time_read_duration(const char *text, double *seconds)
{
    int32_t part = 0;
    if (!take_digits(&text, 1, 6, &part) || *text != ':')
        return false;
    *seconds = part;
    for (int count = 0; count < 2 && take_one_of(&text, ":"); count++) {
        if (!take_sixtieths(&text, &part))
            return false;
        *seconds = *seconds * 60 + part;
    }
    *seconds += take_fraction(&text);
    return *text == '\0';
}

bool log_time_count_days(int32_t year, int32_t month, int32_t day, int32_t *days)
{
    static const int32_t lengths[] = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    enum { DAYS_FROM_YEAR_1_TO_1970 = 719162 };
    const bool is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
    if (year < 1 || month < 1 || month > 12 || day < 1 ||
        day > lengths[month - 1] + (is_leap && month == 2))
        return false;
    const int32_t past = year - 1;
    *days = past * 365 + past / 4 - past / 100 + past / 400 - DAYS_FROM_YEAR_1_TO_1970;
    for (int32_t i = 1; i < month; i++)
        *days += lengths[i - 1];
    *days += (is_leap && month > 2) + day - 1;
    return true;
}

/* How far ahead of UTC: Z, +02:00, -0500, +02 or nothing. */
static bool read_zone(const char *text, int32_t *ahead_s)
{
    int32_t hours = 0;
    int32_t minutes = 0;
    take_one_of(&text, " ");
    const int32_t sign = *text == '-' ? -1 : 1;
    if (take_one_of(&text, "+-")) {
        if (!take_digits(&text, 2, 2, &hours))
            return false;
        if ((take_one_of(&text, ":") || *text != '\0') && !take_sixtieths(&text, &minutes))
            return false;
    } else {
        take_one_of(&text, "Zz");
    }
    *ahead_s = sign * (hours * 60 + minutes) * 60;
    return *text == '\0' && hours < 24;
}

bool log_time_read_date(const char *text, double *seconds)
{
    struct {
        int32_t year, month, day, hour, minute, second;
    } at = {0};
    int32_t days = 0;
    int32_t ahead_s = 0;
    if (!take_digits(&text, 4, 4, &at.year) || !take_one_of(&text, "-") ||
        !take_digits(&text, 2, 2, &at.month) || !take_one_of(&text, "-") ||
        !take_digits(&text, 2, 2, &at.day) || !take_one_of(&text, "Tt ") ||
        !take_digits(&text, 2, 2, &at.hour) || at.hour > 24 || !take_one_of(&text, ":") ||
        !take_sixtieths(&text, &at.minute) || !take_one_of(&text, ":") ||
        !take_sixtieths(&text, &at.second))
        return false;
    const double fraction = take_fraction(&text);
    if (!read_zone(text, &ahead_s) || !log_time_count_days(at.year, at.month, at.day, &days))
        return false;
    const int32_t of_day_s = (at.hour * 60 + at.minute) * 60 + at.second - ahead_s;
    *seconds = (double)days * SECONDS_PER_DAY + of_day_s + fraction;
    return true;
}

bool log_time_unpack(double packed, double *seconds)
{
    const double hours = floor(packed / 10000);
    const double minutes = floor(packed / 100) - hours * 100;
    const double rest = packed - hours * 10000 - minutes * 100;
    *seconds = (hours * 60 + minutes) * 60 + rest;
    return packed >= 0 && hours < 48 && minutes < 60 && rest < 61;
}
