/* Times as text logs write them, and their turning into seconds from a log's first row. */
#ifndef FORMATS_LOGGERS_LOG_CLOCK_H
#define FORMATS_LOGGERS_LOG_CLOCK_H

#include "formats/loggers/channel_log.h"

enum { SECONDS_PER_DAY = 86400 };

/* A receiver's time steps back a few seconds when it learns of leap seconds. */
enum { MAX_LATENESS_S = 5 };

/* What came of a line or a row. One that is refused has set a fault. */
typedef enum { ROW_TAKEN, ROW_PASSED_OVER, ROW_REFUSED } row_outcome_t;

/* Set the first two, and zero the rest. */
typedef struct {
    bool is_time_of_day;  /* so that it starts again at midnight */
    bool drops_late_rows; /* those within MAX_LATENESS_S; any other that goes back is refused */
    bool has_begun;
    double zero_s; /* the file's time at the log's start */
    double time_s; /* of the last row that was taken */
} log_clock_t;

/* Moves to the file's time for a row. One that is passed over is counted in the log as garbled. */
row_outcome_t log_clock_step(log_clock_t *clock, channel_log_t *log, double file_time_s,
                             size_t line, fault_t *fault);

/* A column's scale to seconds, given that of its unit. Where no count of seconds is so large as
 * its first time, that is Unix time in a smaller unit. */
double log_time_scale(double scale, double first_time);

/* Whether it has the look of hh:mm:ss. */
bool log_time_is_of_day(const char *text);

/* m:ss or h:mm:ss, with any decimals after a point or a comma. */
bool log_time_read_duration(const char *text, double *seconds);

/* A date and time of ISO 8601, as seconds since 1970. With no zone it is taken as UTC. */
bool log_time_read_date(const char *text, double *seconds);

/* The number hhmmss.ss, as seconds since midnight. */
bool log_time_unpack(double packed, double *seconds);

/* Since 1970. Fails for a day that there never was. */
bool log_time_count_days(int32_t year, int32_t month, int32_t day, int32_t *days);

#endif
