#include "formats/loggers/motec_beacons.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/xml_reader.h"

#include <math.h>
#include <string.h>

enum { MAX_BEACONS = 100000, LATE_BEACON_S = 5 };

bool motec_ldx_recognises(line_reader_t *lines)
{
    enum { MOST_LINES = 4 };
    bool is_xml = false;
    bool is_ldx = false;
    line_reader_rewind(lines);
    while (!is_ldx && lines->number < MOST_LINES && line_reader_next(lines, &(fault_t){0})) {
        is_xml |= lines->number == 1 && lines->line[0] == '<';
        is_ldx = is_xml && strstr(lines->line, "<LDXFile") != NULL;
    }
    line_reader_rewind(lines);
    return is_ldx;
}

static bool add_beacon(xml_reader_t *xml, mark_kind_t kind, const char *time, fault_t *fault)
{
    lap_marks_t *laps = xml->context;
    double time_us = 0;
    if (time == NULL || text_to_number(time, POINT_IS_DECIMAL, &time_us) != NULL ||
        !isfinite(time_us))
        return FAIL(fault, "%s:%zu: a beacon's Time, '%.80s', is not a number", xml->lines->name,
                    xml->line, time != NULL ? time : "");
    if (laps->mark_count == MAX_BEACONS)
        return FAIL(fault, "%s:%zu: more beacons than the limit of %d", xml->lines->name, xml->line,
                    MAX_BEACONS);
    lap_marks_add(laps, kind, time_us / 1e6);
    return true;
}

static bool start_element(xml_reader_t *xml, const char *name, const char **attributes,
                          fault_t *fault)
{
    const char *kind = strcmp(name, "Marker") == 0 ? xml_attribute(attributes, "ClassName") : NULL;
    if (xml->depth == 1 && strcmp(name, "LDXFile") != 0)
        return FAIL(fault, "%s:%zu: not an .ldx file, since it begins with <%.80s>",
                    xml->lines->name, xml->line, name);
    /* What follows the markers may be in a code page that the file does not declare. */
    if (strcmp(name, "Details") == 0 && ((const lap_marks_t *)xml->context)->mark_count != 0)
        xml_reader_pause(xml);
    if (kind == NULL || (strcmp(kind, "BCN") != 0 && strcmp(kind, "SPLTBCN") != 0))
        return true;
    return add_beacon(xml, *kind == 'S' ? MARK_SPLIT : MARK_LINE, xml_attribute(attributes, "Time"),
                      fault);
}

static bool read_ldx(lap_marks_t *laps, const char *path, fault_t *fault)
{
    static const xml_handlers_t handlers = {.start = start_element};
    line_reader_t lines = {0};
    xml_reader_t xml = {0};
    fault_t reading = {0};
    FILE *file = input_open(path, &reading);
    /* An empty file is not XML, but is taken to have no beacons; a byte is peeked at to tell. */
    if (file != NULL && line_reader_open(&lines, file, path, &(bytes_t){0}, NULL, &reading) &&
        ungetc(getc(file), file) != EOF) {
        xml_reader_open(&xml, &lines, &handlers, laps);
        xml_reader_run(&xml, &reading);
    }
    xml_reader_close(&xml);
    line_reader_close(&lines);
    return reading.verdict == VERDICT_OK || FAIL(fault, "%s", reading.text);
}

/* To be freed; or NULL. */
static char *find_ldx(const char *log_path)
{
    static const char *const extensions[] = {"ldx", "LDX", "Ldx"};
    const char *dot = strrchr(log_path, '.');
    const size_t stem_size =
        dot != NULL && strchr(dot, '/') == NULL ? (size_t)(dot - log_path) : strlen(log_path);
    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        char *path = memory_format("%.*s.%s", (int)stem_size, log_path, extensions[i]);
        if (path_is_file(path) && !paths_are_one_file(path, log_path))
            return path;
        memory_free(path);
    }
    return NULL;
}

static size_t count_lines_after(const lap_marks_t *laps, double time_s)
{
    size_t count = 0;
    for (size_t i = 0; i < laps->mark_count; i++)
        count += laps->marks[i].kind == MARK_LINE && laps->marks[i].time_s > time_s;
    return count;
}

static void drop_lone_splits(lap_marks_t *laps)
{
    if (count_lines_after(laps, -INFINITY) == 0)
        laps->mark_count = 0;
}

/* A recording may stop in its last lap, so one late beacon proves nothing. */
static void check_outing(channel_log_t *log, const char *path, double duration_s)
{
    lap_marks_t *laps = &log->laps;
    const size_t late_count = count_lines_after(laps, duration_s + LATE_BEACON_S);
    if (late_count == 0)
        return;
    log->warning = (fault_t){0};
    fault_set(&log->warning, VERDICT_ERROR,
              "%s: has %zu beacon%s after %.1f s, when %s ends; its marks %s", path, late_count,
              late_count > 1 ? "s" : "", duration_s, log->name,
              late_count > 1 ? "are of another outing, and are left out"
                             : "may be of another outing");
    if (late_count > 1)
        laps->mark_count = 0;
}

bool motec_ldx_read_beside(channel_log_t *log, double duration_s, fault_t *fault)
{
    char *path = find_ldx(log->name);
    if (path == NULL)
        return true;
    const bool ok = read_ldx(&log->laps, path, fault);
    drop_lone_splits(&log->laps);
    check_outing(log, path, duration_s);
    memory_free(path);
    return ok;
}

/* Each beacon takes a few samples: some that are negative, then the milliseconds with bit 14 set,
 * then its kind. The first of them comes in the second after the one in which it was passed. */
void motec_read_beacon_channel(channel_log_t *log, int32_t channel)
{
    enum { HAS_MILLIS = 0x4000, MILLIS_MASK = 0x3FF, LAP_CODE = 100, SPLIT_CODE = 56 };
    bool is_wanted[MAX_CHANNELS] = {false};
    is_wanted[channel] = true;
    double second_s = NAN;
    double fraction_s = NAN;
    channel_log_rewind(log, is_wanted);
    while (channel_log_next(log, &(fault_t){0})) {
        const double code = log->values[channel];
        if (code < 0) {
            second_s = isnan(second_s) ? log->time_s - 1 : second_s;
        } else if (code >= HAS_MILLIS && code <= INT16_MAX) {
            fraction_s = ((int32_t)code & MILLIS_MASK) / 1000.0;
        } else {
            if ((code == LAP_CODE || code == SPLIT_CODE) && !isnan(second_s + fraction_s))
                lap_marks_add(&log->laps, code == LAP_CODE ? MARK_LINE : MARK_SPLIT,
                              second_s + fraction_s);
            second_s = fraction_s = NAN;
        }
    }
    drop_lone_splits(&log->laps);
}
