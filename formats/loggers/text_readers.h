/* For text_logger.c: the reader of each kind. */
#ifndef FORMATS_LOGGERS_TEXT_READERS_H
#define FORMATS_LOGGERS_TEXT_READERS_H

#include "formats/io/line_reader.h"
#include "formats/loggers/channel_log.h"

typedef enum { CSV_PLAIN, CSV_MOTEC, CSV_AIM, CSV_RACECHRONO, CSV_TRACKADDICT } csv_dialect_t;

/* Each fills in a new log, and moves the lines into it whether or not it succeeds. */
bool csv_logger_open(channel_log_t *log, line_reader_t *lines, csv_dialect_t dialect,
                     const log_choices_t *choices, fault_t *fault);
bool vbo_open(channel_log_t *log, line_reader_t *lines, fault_t *fault);
bool nmea_open(channel_log_t *log, line_reader_t *lines, fault_t *fault);
bool gpx_open(channel_log_t *log, line_reader_t *lines, fault_t *fault);

#define REFUSE_AT(lines, fault, format, ...) \
    FAIL(fault, "%s:%zu: " format, (lines)->name, (lines)->number, __VA_ARGS__)

/* Says that the current line is as a logger leaves it when its power fails, and returns false. */
static inline bool last_row_is_cut(const line_reader_t *lines, fault_t *fault)
{
    return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s:%zu: the last row was cut short", lines->name,
                   lines->number);
}

#endif
