#include "formats/loggers/csv_notes.h"

#include "formats/io/csv_rows.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* What a spreadsheet may have put around the parts of a comment. */
#define PADDING " \t\",;|"

enum { MAX_BEACONS = 10000 };

/* TrackAddict writes a mark at the first fix after it, and fixes may be seconds apart. */
static const double comment_lag_s = 5;
/* Two marks nearer than this are of the same crossing. */
static const double same_crossing_s = 0.25;

static bool starts_with(const char *text, const char *start)
{
    return strncasecmp(text, start, strlen(start)) == 0;
}

/* No note groups its thousands, so a lone comma is a decimal one. */
static bool read_number(const char *text, double *number)
{
    const number_marks_t marks = strchr(text, '.') != NULL ? COMMA_GROUPS : POINT_GROUPS;
    return text_to_number(text, marks, number) == NULL || log_time_read_duration(text, number);
}

static double number_or_zero(const char *text)
{
    double number = 0;
    return read_number(text, &number) && number > 0 ? number : 0;
}

/* A cell has one beacon, or all of them with spaces or commas between. */
static bool read_beacons(csv_notes_t *notes, const csv_rows_t *rows, const char *cell,
                         fault_t *fault)
{
    const char *between = strchr(cell, '.') != NULL ? " ;," : " ;";
    while (*(cell += strspn(cell, " ;,")) != '\0') {
        const size_t length = strcspn(cell, between);
        char word[32];
        snprintf(word, sizeof word, "%.*s", (int)length - (cell[length - 1] == ','), cell);
        cell += length;
        double time_s = 0;
        if (!read_number(word, &time_s))
            return REFUSE_AT(rows->lines, fault, "the beacon '%s' is not a time", word);
        if (notes->beacon_count != 0 && time_s < notes->beacons_s[notes->beacon_count - 1])
            return REFUSE_AT(rows->lines, fault, "the beacon at %s is before the last", word);
        if (notes->beacon_count == MAX_BEACONS)
            return REFUSE_AT(rows->lines, fault, "more beacons than the limit of %d", MAX_BEACONS);
        notes->beacons_s = memory_grow(notes->beacons_s, &notes->beacon_capacity,
                                       notes->beacon_count + 1, sizeof *notes->beacons_s);
        notes->beacons_s[notes->beacon_count++] = time_s;
    }
    return true;
}

static bool is_one_of(const char *key, const char *const keys[])
{
    return text_find_name(keys, key) >= 0;
}

static void read_pair(csv_notes_t *notes, origin_t *origin, const char *key, const char *value)
{
    if (*value == '\0')
        return;
    if (is_one_of(key, (const char *[]){"Venue", "Track name", "Track", NULL}))
        origin_set(origin->track, value);
    else if (is_one_of(key, (const char *[]){"Vehicle", "Vehicle name", NULL}))
        origin_set(origin->car, value);
    else if (is_one_of(key, (const char *[]){"Driver", "Driver name", "Racer", "User", NULL}))
        origin_set(origin->driver, value);
    else if (is_one_of(key, (const char *[]){"Range", "Segment", NULL}))
        notes->is_one_lap = starts_with(value, "Lap ") && number_or_zero(value + 4) >= 1;
    else if (text_names_match(key, "Data Source"))
        notes->is_from_aim |= starts_with(value, "AiM");
    else if (text_names_match(key, "Sample Rate"))
        notes->rate_hz = number_or_zero(value);
    else if (text_names_match(key, "Duration"))
        notes->duration_s = number_or_zero(value);
    else if (text_names_match(key, "Start Time"))
        notes->start_s = number_or_zero(value);
}

static bool read_row(csv_notes_t *notes, origin_t *origin, csv_dialect_t dialect,
                     const csv_rows_t *rows, fault_t *fault)
{
    enum { SECOND_KEY = 4 }; /* MoTeC has two columns of notes */
    const char *key = rows->cells[0];
    if (text_names_match(key, "Beacon Markers")) {
        bool ok = true;
        for (size_t i = 1; ok && i < rows->cell_count; i++)
            ok = read_beacons(notes, rows, rows->cells[i], fault);
        return ok;
    }
    /* Race Studio 3 names a session after its track. */
    const bool is_venue = dialect == CSV_AIM && text_names_match(key, "Session") && !*origin->track;
    read_pair(notes, origin, is_venue ? "Venue" : key, csv_rows_cell(rows, 1));
    read_pair(notes, origin, csv_rows_cell(rows, SECOND_KEY), csv_rows_cell(rows, SECOND_KEY + 1));
    return true;
}

/* The words of a comment, without its mark. */
static char *trim_comment(char *line)
{
    size_t length = strlen(line);
    while (length != 0 && strchr(PADDING, line[length - 1]) != NULL)
        line[--length] = '\0';
    return line + strspn(line, "\"# ");
}

static void read_end_point(geo_line_t *line, char *text)
{
    char *rest = NULL;
    const char *latitude = strtok_r(text, PADDING, &rest);
    const char *longitude = latitude != NULL ? strtok_r(NULL, PADDING, &rest) : NULL;
    geo_point_t *point = &line->points[0];
    line->point_count = longitude != NULL && read_number(latitude, &point->latitude_deg) &&
                        read_number(longitude, &point->longitude_deg) &&
                        fabs(point->latitude_deg) <= 90 && fabs(point->longitude_deg) <= 180;
}

static void read_comments(channel_log_t *log, line_reader_t *lines, size_t names_line)
{
    static const char end_point[] = "End Point:";
    static const char vehicle[] = "Vehicle:";
    line_reader_rewind(lines);
    while (line_reader_next(lines, &(fault_t){0}) && lines->number < names_line) {
        char *text = trim_comment(lines->line);
        if (starts_with(text, end_point))
            read_end_point(&log->laps.start_line, text + strlen(end_point));
        else if (starts_with(text, vehicle))
            origin_set(log->origin.car, text + strlen(vehicle));
    }
}

bool csv_notes_read(csv_notes_t *notes, channel_log_t *log, line_reader_t *lines,
                    csv_dialect_t dialect, const csv_layout_t *layout, fault_t *fault)
{
    *notes = (csv_notes_t){.is_from_aim = dialect == CSV_AIM};
    if (dialect == CSV_TRACKADDICT)
        read_comments(log, lines, layout->names_line);
    csv_rows_t rows;
    csv_rows_open(&rows, lines, layout->separator);
    rows.skips_comments = true;
    bool ok = true;
    while (ok && csv_rows_next(&rows, &(fault_t){0}) && rows.first_line < layout->names_line)
        ok = read_row(notes, &log->origin, dialect, &rows, fault);
    csv_rows_close(&rows);
    return ok;
}

void csv_notes_free(csv_notes_t *notes)
{
    memory_free(notes->beacons_s);
}

static size_t count_beacons_within(const csv_notes_t *notes, double zero_s)
{
    size_t count = 0;
    for (size_t i = 0; i < notes->beacon_count; i++) {
        const double time_s = notes->beacons_s[i] - zero_s;
        count += time_s > -same_crossing_s && time_s < notes->duration_s + same_crossing_s;
    }
    return count;
}

void csv_notes_mark_beacons(const csv_notes_t *notes, lap_marks_t *laps, double first_row_s)
{
    if (notes->is_one_lap && notes->duration_s > 0) {
        lap_marks_add(laps, MARK_LINE, 0);
        lap_marks_add(laps, MARK_LINE, notes->duration_s);
        return;
    }
    /* An export of part of a log may count its rows and its beacons from different starts. */
    const double other_zeros_s[] = {notes->start_s, 0};
    double zero_s = first_row_s;
    for (size_t i = 0; notes->duration_s > 0 && i < COUNT_OF(other_zeros_s); i++) {
        if (count_beacons_within(notes, other_zeros_s[i]) > count_beacons_within(notes, zero_s))
            zero_s = other_zeros_s[i];
    }
    for (size_t i = 0; i < notes->beacon_count; i++) {
        const double time_s = notes->beacons_s[i] - zero_s;
        const bool is_the_end = notes->is_from_aim && i + 1 == notes->beacon_count &&
                                time_s > notes->duration_s - same_crossing_s;
        if (!is_the_end)
            lap_marks_add(laps, MARK_LINE, time_s);
    }
}

void csv_notes_follow_restart(const csv_notes_t *notes, lap_marks_t *laps, log_clock_t *clock,
                              double file_time_s)
{
    const double period_s = notes->rate_hz > 0 ? 1 / notes->rate_hz : 0;
    const double reach_s = period_s + same_crossing_s;
    if (!clock->has_begun || file_time_s > reach_s ||
        clock->time_s + clock->zero_s - file_time_s <= same_crossing_s)
        return;
    double start_s = clock->time_s + period_s - file_time_s;
    size_t i = 0;
    while (i < notes->beacon_count && fabs(notes->beacons_s[i] - start_s) > reach_s)
        i++;
    if (i < notes->beacon_count)
        start_s = fmax(notes->beacons_s[i], clock->time_s - file_time_s);
    else if (notes->beacon_count == 0)
        lap_marks_add(laps, MARK_LINE, start_s);
    clock->zero_s = -start_s;
}

/* The time in "Lap 2: 00:01:47.089". */
static bool read_comment_time(const char *text, const char *word, double *seconds)
{
    if (!starts_with(text, word))
        return false;
    text += strlen(word);
    text += strspn(text, "0123456789");
    return *text == ':' && read_number(text + 1 + strspn(text + 1, " "), seconds) && *seconds > 0;
}

/* Laps are given by their lengths, which add up from time 0 unless some are missing. */
static void mark_lap_end(csv_progress_t *progress, lap_marks_t *laps, double row_s, double length_s)
{
    double end_s = progress->line_s + length_s;
    if (fabs(end_s - row_s) > comment_lag_s) {
        end_s = row_s;
        if (end_s - length_s > fmax(progress->line_s, 0))
            lap_marks_add(laps, MARK_LINE, end_s - length_s);
    }
    /* The last sector ends with the lap. */
    if (laps->mark_count != 0 && laps->marks[laps->mark_count - 1].kind == MARK_SPLIT &&
        progress->split_s > end_s - same_crossing_s)
        laps->mark_count--;
    lap_marks_add(laps, MARK_LINE, end_s);
    progress->line_s = progress->split_s = end_s;
}

/* Its time may count from the line or from the last sector, and the row that it follows tells. */
static void mark_sector_end(csv_progress_t *progress, lap_marks_t *laps, double row_s,
                            double length_s)
{
    const double from_line_s = progress->line_s + length_s;
    const double from_split_s = progress->split_s + length_s;
    const double end_s =
        fabs(from_line_s - row_s) < fabs(from_split_s - row_s) ? from_line_s : from_split_s;
    if (fabs(end_s - row_s) > comment_lag_s)
        return;
    lap_marks_add(laps, MARK_SPLIT, end_s);
    progress->split_s = end_s;
}

void csv_notes_mark_comment(csv_progress_t *progress, lap_marks_t *laps, const log_clock_t *clock,
                            char *comment)
{
    if (!clock->has_begun)
        return;
    if (!progress->has_begun)
        *progress = (csv_progress_t){true, .line_s = -clock->zero_s, .split_s = -clock->zero_s};
    const char *text = trim_comment(comment);
    double length_s = 0;
    if (read_comment_time(text, "Lap ", &length_s))
        mark_lap_end(progress, laps, clock->time_s, length_s);
    else if (read_comment_time(text, "Sector ", &length_s))
        mark_sector_end(progress, laps, clock->time_s, length_s);
    else if (starts_with(text, "Pit Lane Entry"))
        lap_marks_add(laps, MARK_PIT_ENTRY, clock->time_s);
    else if (starts_with(text, "Pit Lane Exit"))
        lap_marks_add(laps, MARK_PIT_EXIT, clock->time_s);
}

void csv_notes_mark_lap(csv_progress_t *progress, lap_marks_t *laps, double time_s, double lap,
                        double fragment)
{
    /* One empty cell may only be missing; with a second, the lap has ended. */
    const size_t blank_count = isnan(lap) ? progress->blank_count + 1 : 0;
    const bool was_in_lap = progress->has_begun && !isnan(progress->lap);
    if (progress->has_begun && fragment > progress->fragment) {
        /* The recording was paused, as it is in the pits. */
        lap_marks_add(laps, MARK_PIT_ENTRY, progress->row_s);
        lap_marks_add(laps, MARK_PIT_EXIT, time_s);
    } else if (blank_count == 2 && was_in_lap) {
        lap_marks_add(laps, MARK_LINE, progress->row_s);
    } else if (blank_count == 0 &&
               (was_in_lap ? lap != progress->lap : progress->blank_count > 1)) {
        lap_marks_add(laps, MARK_LINE, time_s);
    } else if (blank_count == 1 && was_in_lap) {
        lap = progress->lap;
    }
    *progress = (csv_progress_t){true, .row_s = time_s, .lap = lap, .fragment = fragment,
                                 .blank_count = blank_count};
}
