/* Reads the .repl files of Ultimate Stunts (format 0.7.4): lines of text mixed with big-endian
 * records, a record for each car in each frame. */
#include "formats/io/memory.h"
#include "formats/series/readers.h"
#include "formats/telemetry/telemetry.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_LINE_BYTES = 256,
    MAX_OBJECTS = 256,
    MAX_OBJECT_BYTES = UINT16_MAX,
    WHEELS = 4,
    ROTATION_AT = 17,
    VELOCITY_AT = 23,
    STEER_AT = 35,
    GEAR_AT = 36,
    THROTTLE_AT = 39,
    WHEELS_AT = 40,
    WHEEL_BYTES = 6,
    FLAGS_AT = 64,
    QUIET_RECORD_BYTES = FLAGS_AT + 1,
    COLLISION_RECORD_BYTES = QUIET_RECORD_BYTES + 3,
    FLAG_COLLISION = 1,
    FLAG_CRASHED = 2,
    FULL_CONTROL = 125, /* full lock, or full throttle */
    QUATERNION_STEPS = 100000,
};

/* A stored number less its bias, times `factor`, is a number of the column's steps. */
typedef struct {
    const char *name, *unit;
    uint32_t steps;
    uint8_t at, size_bytes, factor;
} quantity_t;

static const quantity_t position[] = {
    {"x_m", "m", 1000, 5, 4, 1}, {"y_m", "m", 1000, 9, 4, 1}, {"z_m", "m", 1000, 13, 4, 1}};

static const quantity_t body[] = {
    {"state_time_s", "s", 1000, 1, 4, 5},      {"vx_mps", "m/s", 100, 23, 2, 1},
    {"vy_mps", "m/s", 100, 25, 2, 1},          {"vz_mps", "m/s", 100, 27, 2, 1},
    {"spin_x_radps", "rad/s", 1000, 29, 2, 1}, {"spin_y_radps", "rad/s", 1000, 31, 2, 1},
    {"spin_z_radps", "rad/s", 1000, 33, 2, 1}, {"engine_radps", "rad/s", 10, 37, 2, 4},
    {"impact_mps", "m/s", 10, 65, 1, 4},       {"scrape_mps", "m/s", 10, 66, 1, 4},
};

static const quantity_t wheel[] = {
    {"spin_radps", "rad/s", 10, 0, 2, 4}, {"roll_rad", "rad", 1000, 2, 1, 25},
    {"steer_rad", "rad", 1000, 3, 1, 8},  {"skid", "", 1000, 4, 1, 8},
    {"height_m", "m", 1000, 5, 1, 8},
};

typedef struct {
    FILE *file;      /* the series closes it */
    uint64_t offset; /* in the file, for messages */
    uint64_t frames_offset;
    int64_t object_count;
    int64_t frame_time_us;
    double rotations[MAX_OBJECTS][4]; /* each car's last */
    uint8_t record[MAX_OBJECT_BYTES];
    int64_t row[MAX_RACE_NUMBERS];
} reader_t;

static bool refuse(const series_t *series, fault_t *fault, const char *cause)
{
    const reader_t *reader = series->reader;
    if (ferror(reader->file))
        return FAIL(fault, "%s: %s", series->name, strerror(errno));
    if (feof(reader->file))
        return FAIL_AS(fault, VERDICT_INCOMPLETE,
                       "%s: the recording was cut short after byte %" PRIu64, series->name,
                       reader->offset);
    return FAIL_AS(fault, VERDICT_CORRUPT, "%s: damaged before byte %" PRIu64 ": %s", series->name,
                   reader->offset, cause);
}

static bool read_record(reader_t *reader, size_t size)
{
    const size_t count = fread(reader->record, 1, size, reader->file);
    reader->offset += count;
    return count == size;
}

static bool read_line(reader_t *reader, char line[MAX_LINE_BYTES])
{
    line[0] = '\0';
    const size_t size = fgets(line, MAX_LINE_BYTES, reader->file) != NULL ? strlen(line) : 0;
    reader->offset += size;
    if (size == 0 || line[size - 1] != '\n')
        return false;
    line[size - 1] = '\0';
    return true;
}

/* A line that holds a number, which it gives times `scale`. */
static bool read_number(reader_t *reader, double low, double high, double scale, int64_t *scaled)
{
    char line[MAX_LINE_BYTES];
    char *end = NULL;
    if (!read_line(reader, line))
        return false;
    const double number = strtod(line, &end);
    if (end == line || *end != '\0' || !(number >= low && number <= high))
        return false;
    *scaled = llround(number * scale);
    return true;
}

static int64_t unbiased(const uint8_t *bytes, size_t size_bytes)
{
    int64_t stored = 0;
    int64_t largest = 0;
    for (size_t i = 0; i < size_bytes; i++) {
        stored = stored << 8 | bytes[i];
        largest = largest << 8 | UINT8_MAX;
    }
    return stored - largest / 2;
}

static int64_t *put_quantities(int64_t *cell, const quantity_t list[], size_t count,
                               const uint8_t *record)
{
    for (size_t i = 0; i < count; i++)
        *cell++ = unbiased(record + list[i].at, list[i].size_bytes) * list[i].factor;
    return cell;
}

/* Reads three 16-bit numbers, and returns the length of their vector. */
static double read_vector(double vector[3], const uint8_t *bytes, double step)
{
    for (size_t i = 0; i < 3; i++)
        vector[i] = (double)unbiased(bytes + 2 * i, 2) * step;
    return sqrt(vector[0] * vector[0] + vector[1] * vector[1] + vector[2] * vector[2]);
}

/* The file has an axis times an angle, and the car is turned about it by minus that angle. */
static int64_t *put_rotation(int64_t *cell, double last[4], const uint8_t *bytes)
{
    double axis[3];
    const double angle = read_vector(axis, bytes, 0.0002);
    const double scale = angle > 0 ? -sin(angle / 2) / angle : 0;
    const double rotation[4] = {axis[0] * scale, axis[1] * scale, axis[2] * scale, cos(angle / 2)};
    double product = 0;
    for (size_t i = 0; i < 4; i++)
        product += rotation[i] * last[i];
    for (size_t i = 0; i < 4; i++) {
        last[i] = product < 0 ? -rotation[i] : rotation[i];
        *cell++ = llround(last[i] * QUATERNION_STEPS);
    }
    return cell;
}

/* In the order of add_columns. */
static void fill_row(reader_t *reader, int64_t frame, int64_t car)
{
    const uint8_t *record = reader->record;
    double velocity[3];
    int64_t *cell = reader->row;
    *cell++ = frame;
    *cell++ = car;
    *cell++ = reader->frame_time_us;
    cell = put_quantities(cell, position, COUNT_OF(position), record);
    *cell++ = llround(read_vector(velocity, record + VELOCITY_AT, 0.01) * 3.6 * 100);
    cell = put_rotation(cell, reader->rotations[car], record + ROTATION_AT);
    *cell++ = llround((double)unbiased(record + STEER_AT, 1) * STEER_MAX / FULL_CONTROL);
    *cell++ = llround((double)unbiased(record + THROTTLE_AT, 1) * PEDAL_MAX / FULL_CONTROL);
    *cell++ = record[GEAR_AT];
    *cell++ = (record[FLAGS_AT] & FLAG_CRASHED) != 0;
    *cell++ = record[COLLISION_RECORD_BYTES - 1];
    cell = put_quantities(cell, body, COUNT_OF(body), record);
    for (size_t i = 0; i < WHEELS; i++)
        cell = put_quantities(cell, wheel, COUNT_OF(wheel), record + WHEELS_AT + i * WHEEL_BYTES);
}

static void add_quantities(table_t *table, const char *prefix, const quantity_t list[],
                           size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "%s%s", prefix, list[i].name);
        table_add_fixed(table, name, list[i].unit, list[i].steps);
    }
}

static void add_columns(table_t *table)
{
    static const char *const turns[] = {"qx", "qy", "qz", "qw"};
    static const char *const counts[] = {"steer", "throttle", "gear", "crashed", "fatal_impact"};
    static const char *const wheels[WHEELS] = {"wheel0.", "wheel1.", "wheel2.", "wheel3."};
    tick_columns_add(table);
    add_quantities(table, "", position, COUNT_OF(position));
    table_add_fixed(table, "speed_kmh", "km/h", 100);
    for (size_t i = 0; i < COUNT_OF(turns); i++)
        table_add_fixed(table, turns[i], "", QUATERNION_STEPS);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        table_add_fixed(table, counts[i], "", 1);
    add_quantities(table, "", body, COUNT_OF(body));
    for (size_t i = 0; i < WHEELS; i++)
        add_quantities(table, wheels[i], wheel, COUNT_OF(wheel));
}

static bool is_at_end(FILE *file)
{
    return ungetc(getc(file), file) == EOF && !ferror(file);
}

static bool advance(series_t *series, fault_t *fault)
{
    static const uint8_t no_collision[] = {127, 127, 0};
    reader_t *reader = series->reader;
    const int64_t car = series->row_count % reader->object_count;
    if (car == 0 && series->row_count != 0 && is_at_end(reader->file))
        return false;
    if (car == 0 && !read_number(reader, -1e9, 1e9, 1e6, &reader->frame_time_us))
        return refuse(series, fault, "a frame does not begin with its time");
    const size_t size =
        read_record(reader, 2) ? (size_t)reader->record[0] << 8 | reader->record[1] : 0;
    if ((size != QUIET_RECORD_BYTES && size != COLLISION_RECORD_BYTES) ||
        !read_record(reader, size) || reader->record[0] != car ||
        !(reader->record[FLAGS_AT] & FLAG_COLLISION) != (size == QUIET_RECORD_BYTES))
        return refuse(series, fault, "a record is not that of the next car");
    if (size == QUIET_RECORD_BYTES)
        memcpy(reader->record + size, no_collision, sizeof no_collision);
    fill_row(reader, series->row_count / reader->object_count, car);
    return true;
}

static bool rewind_rows(series_t *series, fault_t *fault)
{
    reader_t *reader = series->reader;
    reader->offset = reader->frames_offset;
    memset(reader->rotations, 0, sizeof reader->rotations);
    return fseeko(reader->file, (off_t)reader->offset, SEEK_SET) == 0
               ? advance(series, fault)
               : FAIL(fault, "%s: %s", series->name, strerror(errno));
}

static bool read_objects(reader_t *reader, origin_t *origin)
{
    if (!read_line(reader, origin->track) ||
        !read_number(reader, 1, MAX_OBJECTS, 1, &reader->object_count))
        return false;
    for (int64_t object = 0, size = 0; object < reader->object_count; object++) {
        if (!read_number(reader, 1, MAX_OBJECT_BYTES, 1, &size) ||
            !read_record(reader, (size_t)size))
            return false;
        cursor_t choice = {reader->record + 1, (size_t)size - 1, false};
        if (object == 0) {
            cursor_text(&choice, origin->car, sizeof origin->car);
            cursor_text(&choice, origin->driver, sizeof origin->driver);
        }
    }
    return true;
}

bool ultimate_stunts_series_open(series_t *series, fault_t *fault)
{
    reader_t *reader = series->reader = memory_zeroed(1, sizeof *reader);
    reader->file = series->file;
    reader->offset = strlen(ULTIMATE_STUNTS_MAGIC);
    series->kind = SERIES_ULTIMATE_STUNTS;
    series->origin = (origin_t){.source = SOURCE_ULTIMATE_STUNTS};
    series->advance = advance;
    series->rewind = rewind_rows;
    series->row = reader->row;
    add_columns(&series->table);
    series->tick_column = table_find_ticks(&series->table);

    char version[MAX_LINE_BYTES];
    if (!read_line(reader, version))
        return refuse(series, fault, "the first line is too long");
    if (strcmp(version, "0.7.4; network version ULTIMATESTUNTS 0.7.4") != 0)
        return FAIL_AS(fault, VERDICT_UNSUPPORTED,
                       "%s:1: only format 0.7.4 can be read, and this is '%s'", series->name,
                       version);
    if (!read_objects(reader, &series->origin))
        return refuse(series, fault, "the list of cars is not valid");
    reader->frames_offset = reader->offset;
    return advance(series, fault);
}
