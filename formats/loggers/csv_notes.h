/* What a logger's CSV says apart from its channels: whose drive it is, and where its laps end. */
#ifndef FORMATS_LOGGERS_CSV_NOTES_H
#define FORMATS_LOGGERS_CSV_NOTES_H

#include "formats/loggers/csv_layout.h"
#include "formats/loggers/log_clock.h"

/* From the rows above the table. Each is 0 where the file does not say. */
typedef struct {
    double rate_hz, duration_s;
    double start_s; /* of an export, in the log that it was taken from */
    bool is_one_lap;
    bool is_from_aim; /* whose last beacon is the end of the export */
    double *beacons_s;
    size_t beacon_count, beacon_capacity;
} csv_notes_t;

/* It gives the log its origin and its start line too. Free the notes even if it fails. */
bool csv_notes_read(csv_notes_t *notes, channel_log_t *log, line_reader_t *lines,
                    csv_dialect_t dialect, const csv_layout_t *layout, fault_t *fault);
void csv_notes_free(csv_notes_t *notes);

/* Marks the beacons of MoTeC or AiM, given the time that the file has for its first row. */
void csv_notes_mark_beacons(const csv_notes_t *notes, lap_marks_t *laps, double first_row_s);

/* Race Studio may start its time again at each lap. Then this moves the clock's zero on to the
 * beacon that began the lap, or else marks one. It is for each row, before the clock's step. */
void csv_notes_follow_restart(const csv_notes_t *notes, lap_marks_t *laps, log_clock_t *clock,
                              double file_time_s);

/* How far the marks among the rows have come. Zero it to begin. */
typedef struct {
    bool has_begun;
    double line_s, split_s;      /* the last of each */
    double row_s, lap, fragment; /* of the last row */
    size_t blank_count;          /* rows on end that have no lap */
} csv_progress_t;

/* For a comment of TrackAddict's, which follows the row that the clock is at. */
void csv_notes_mark_comment(csv_progress_t *progress, lap_marks_t *laps, const log_clock_t *clock,
                            char *comment);

/* For each row of RaceChrono's, which has a row at every crossing. Out of a lap, `lap` is NaN. */
void csv_notes_mark_lap(csv_progress_t *progress, lap_marks_t *laps, double time_s, double lap,
                        double fragment);

#endif
