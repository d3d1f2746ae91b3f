/* The track points of GPX 1.0 and 1.1: see chicane-telemetry(5). */
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/xml_reader.h"
#include "formats/loggers/channel_units.h"
#include "formats/loggers/log_clock.h"
#include "formats/loggers/text_readers.h"

#include <math.h>
#include <string.h>
#include <xxhash.h>

enum { LATITUDE, LONGITUDE };

/* How far its points lie apart, and how far its speeds would have gone, to find their unit by. */
typedef struct {
    geo_point_t place;
    double time_s, speed; /* of the last point */
    double path_m, speed_sum;
} speed_check_t;

/* What starts again with each pass. */
typedef struct {
    log_clock_t clock;
    size_t point_depth; /* of the point that is open, or 0 */
    size_t point_line;
    bool is_in_track, is_in_garmin;
    double time_s; /* of that point, or NaN */
    size_t point_count;
} gpx_pass_t;

typedef struct {
    line_reader_t lines;
    xml_reader_t xml;
    bool is_surveying;     /* the first pass finds the channels, and gives no rows */
    hash_index_t channels; /* by their elements' names */
    double point[MAX_CHANNELS];
    int32_t speed_channel;
    speed_check_t check;
    gpx_pass_t pass;
} gpx_t;

#define REFUSE_ELEMENT(xml, fault, format, ...) \
    FAIL(fault, "%s:%zu: " format, (xml)->lines->name, (xml)->line, __VA_ARGS__)

static bool read_number(const char *text, double *number)
{
    return text != NULL && text_to_number(text, POINT_IS_DECIMAL, number) == NULL;
}

static bool start_point(gpx_t *gpx, const channel_log_t *log, const char **attributes,
                        fault_t *fault)
{
    static const struct {
        const char *name;
        double most;
    } angles[] = {[LATITUDE] = {"lat", 90}, [LONGITUDE] = {"lon", 180}};
    for (size_t i = 0; i < log->channel_count; i++)
        gpx->point[i] = NAN;
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        const char *text = xml_attribute(attributes, angles[i].name);
        if (!read_number(text, &gpx->point[i]) || fabs(gpx->point[i]) > angles[i].most)
            return REFUSE_ELEMENT(&gpx->xml, fault,
                                  "a point's %s is '%.40s', and not degrees up to %g",
                                  angles[i].name, text != NULL ? text : "", angles[i].most);
    }
    gpx->pass.point_depth = gpx->xml.depth;
    gpx->pass.point_line = gpx->xml.line;
    gpx->pass.time_s = NAN;
    return true;
}

static bool start_element(xml_reader_t *xml, const char *name, const char **attributes,
                          fault_t *fault)
{
    channel_log_t *log = xml->context;
    gpx_t *gpx = log->reader;
    gpx_pass_t *pass = &gpx->pass;
    if (xml->depth == 2)
        pass->is_in_track = strcmp(name, "trk") == 0;
    pass->is_in_garmin |= strcmp(name, "TrackPointExtension") == 0;
    return !pass->is_in_track || pass->point_depth != 0 || strcmp(name, "trkpt") != 0 ||
           start_point(gpx, log, attributes, fault);
}

/* GPX 1.0 and Garmin's extension give a speed in m/s. Other extensions differ. */
static const char *unit_of(const gpx_t *gpx, const char *name)
{
    static const char *const units[][2] = {
        {"ele", "m"},      {"geoidheight", "m"}, {"course", "deg"},
        {"magvar", "deg"}, {"bearing", "deg"},   {"hr", "bpm"},
        {"cad", "rpm"},    {"atemp", "C"},       {"wtemp", "C"}};
    const bool is_defined = gpx->xml.depth == gpx->pass.point_depth + 1 || gpx->pass.is_in_garmin;
    for (size_t i = 0; is_defined && i < COUNT_OF(units); i++) {
        if (strcmp(units[i][0], name) == 0)
            return units[i][1];
    }
    return is_defined && strcmp(name, "speed") == 0 ? "m/s" : "";
}

/* Any element of a point that holds a number is a channel. */
static bool read_value(channel_log_t *log, const char *name, const char *text, fault_t *fault)
{
    gpx_t *gpx = log->reader;
    double value = 0;
    if (strcmp(name, "name") == 0 || !read_number(text, &value))
        return true;
    const uint64_t key = XXH3_64bits(name, strlen(name));
    size_t channel = hash_index_find(&gpx->channels, key);
    if (channel == NO_PLACE && gpx->is_surveying) {
        channel = *hash_index_place(&gpx->channels, key) = log->channel_count;
        if (!channel_log_add_channel(log, name, unit_of(gpx, name), 0, fault))
            return false;
        if (strcmp(name, "speed") == 0)
            gpx->speed_channel = (int32_t)channel;
    }
    if (channel != NO_PLACE)
        gpx->point[channel] = value;
    return true;
}

static void check_speed(gpx_t *gpx)
{
    const double m_per_degree = 111195;
    const double longest_step_s = 5;
    speed_check_t *check = &gpx->check;
    const geo_point_t place = {gpx->point[LATITUDE], gpx->point[LONGITUDE]};
    const double speed = gpx->speed_channel != NO_CHANNEL ? gpx->point[gpx->speed_channel] : NAN;
    const double step_s = gpx->pass.clock.time_s - check->time_s;
    /* At rest, the path is only noise. */
    if (speed > 1 && check->speed > 1 && step_s <= longest_step_s) {
        const double east = (place.longitude_deg - check->place.longitude_deg) *
                            cos(place.latitude_deg * M_PI / 180);
        check->path_m += m_per_degree * hypot(east, place.latitude_deg - check->place.latitude_deg);
        check->speed_sum += step_s * (speed + check->speed) / 2;
    }
    check->place = place;
    check->time_s = gpx->pass.clock.time_s;
    check->speed = speed;
}

/* The unit in which its speeds agree with its path, if there is one. */
static const char *measure_speed_unit(const speed_check_t *check)
{
    static const char *const units[] = {"m/s", "km/h", "mph", "knots"};
    const double tolerance = 0.06;
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        role_source_t source = {0};
        channel_unit_read(MEASURE_SPEED, units[i], &source);
        if (fabs(check->speed_sum * source.scale - check->path_m) < tolerance * check->path_m)
            return units[i];
    }
    return "";
}

static bool end_point(channel_log_t *log, fault_t *fault)
{
    gpx_t *gpx = log->reader;
    gpx_pass_t *pass = &gpx->pass;
    pass->point_depth = 0;
    pass->point_count++;
    if (isnan(pass->time_s)) {
        channel_log_count_garbled(log, pass->point_line);
        return true;
    }
    const row_outcome_t outcome =
        log_clock_step(&pass->clock, log, pass->time_s, pass->point_line, fault);
    if (outcome == ROW_TAKEN && gpx->is_surveying)
        check_speed(gpx);
    else if (outcome == ROW_TAKEN)
        xml_reader_pause(&gpx->xml);
    return outcome != ROW_REFUSED;
}

static bool end_element(xml_reader_t *xml, const char *name, const char *text, fault_t *fault)
{
    channel_log_t *log = xml->context;
    gpx_pass_t *pass = &((gpx_t *)log->reader)->pass;
    pass->is_in_garmin &= strcmp(name, "TrackPointExtension") != 0;
    if (pass->point_depth == 0)
        return true;
    if (xml->depth == pass->point_depth)
        return end_point(log, fault);
    if (xml->depth != pass->point_depth + 1 || strcmp(name, "time") != 0)
        return read_value(log, name, text, fault);
    return *text == '\0' || log_time_read_date(text, &pass->time_s) ||
           REFUSE_ELEMENT(xml, fault, "'%.80s' is not a time such as 2026-04-11T11:32:21.5Z", text);
}

static void rewind_rows(channel_log_t *log)
{
    static const xml_handlers_t handlers = {start_element, end_element};
    gpx_t *gpx = log->reader;
    xml_reader_close(&gpx->xml);
    xml_reader_open(&gpx->xml, &gpx->lines, &handlers, log);
    gpx->pass = (gpx_pass_t){.clock.drops_late_rows = true};
}

static bool advance(channel_log_t *log, fault_t *fault)
{
    gpx_t *gpx = log->reader;
    if (!xml_reader_run(&gpx->xml, fault))
        return false;
    log->time_s = gpx->pass.clock.time_s;
    memcpy(log->values, gpx->point, log->channel_count * sizeof *log->values);
    return true;
}

static bool survey(channel_log_t *log, fault_t *fault)
{
    gpx_t *gpx = log->reader;
    fault_t reading = {0};
    gpx->is_surveying = true;
    rewind_rows(log);
    xml_reader_run(&gpx->xml, &reading);
    gpx->is_surveying = false;
    if (!fault_is_benign(&reading))
        return FAIL(fault, "%s", reading.text);
    if (gpx->pass.point_count == 0)
        return FAIL(fault,
                    "%s: has no track points (trkpt), so it is a route or places, and no drive",
                    log->name);
    if (!gpx->pass.clock.has_begun || (gpx->pass.point_count > 1 && gpx->pass.clock.time_s == 0))
        return FAIL(fault, "%s: its %zu points have %s, so it is a route and no drive", log->name,
                    gpx->pass.point_count, gpx->pass.clock.has_begun ? "one time" : "no times");
    char *unit = gpx->speed_channel != NO_CHANNEL ? log->channels[gpx->speed_channel].unit : NULL;
    if (unit != NULL && *unit == '\0')
        snprintf(unit, MAX_UNIT_BYTES + 1, "%s", measure_speed_unit(&gpx->check));
    return true;
}

static void release(channel_log_t *log)
{
    gpx_t *gpx = log->reader;
    hash_index_free(&gpx->channels);
    xml_reader_close(&gpx->xml);
    line_reader_close(&gpx->lines);
}

bool gpx_open(channel_log_t *log, line_reader_t *lines, fault_t *fault)
{
    gpx_t *gpx = log->reader = memory_zeroed(1, sizeof *gpx);
    gpx->lines = *lines;
    gpx->speed_channel = NO_CHANNEL;
    log->rewind = rewind_rows;
    log->advance = advance;
    log->release = release;
    return channel_log_add_channel(log, "latitude", "deg", 0, fault) &&
           channel_log_add_channel(log, "longitude", "deg", 0, fault) && survey(log, fault);
}
