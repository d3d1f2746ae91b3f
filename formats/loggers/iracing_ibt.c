/* A header, a list of variables, the session as text, and then a record for each tick. */
#include "formats/loggers/iracing_ibt.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/loggers/iracing_session.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_RATE_HZ = 1000, MAX_RECORD_KIB = 256, MAX_SESSION_MIB = 16, MAX_PAUSE_S = 86400 };

/* Where things are in the header, and in a variable's entry. */
enum { STATUS_AT = 4, RATE_AT = 8, SESSION_SIZE_AT = 16, SESSION_AT = 20, VARIABLE_COUNT_AT = 24 };
enum { VARIABLES_AT = 28, RECORD_SIZE_AT = 36, RECORDS_AT = 52, RECORD_COUNT_AT = 140 };
enum { HEADER_BYTES = 144 };
enum { PLACE_AT = 4, LENGTH_AT = 8, NAME_AT = 16, UNIT_AT = 112, TEXT_BYTES = 32 };
enum { ENTRY_BYTES = 144 };

typedef struct {
    uint32_t place; /* in a record */
    sample_type_t type;
} variable_t;

typedef struct {
    binary_file_t file;
    uint32_t rate_hz;
    uint64_t records_offset, record_bytes, record_count;
    bool is_cut;
    variable_t variables[MAX_CHANNELS];
    int32_t clock; /* a channel, or NO_CHANNEL */

    uint64_t next_record;
    double clock_zero_s, time_s;
    uint8_t block[MAX_RECORD_KIB << 10];
} reader_t;

bool iracing_ibt_recognises(const uint8_t start[IRACING_IBT_START_BYTES])
{
    const uint32_t version = unsigned_at(start, 4);
    const uint32_t rate_hz = unsigned_at(start + RATE_AT, 4);
    return (version == 1 || version == 2) && unsigned_at(start + STATUS_AT, 4) <= 1 &&
           rate_hz != 0 && rate_hz <= MAX_RATE_HZ;
}

static void rewind_rows(channel_log_t *log)
{
    reader_t *reader = log->reader;
    reader->next_record = 0;
    reader->clock_zero_s = NAN;
}

static double value_in(const reader_t *reader, const uint8_t record[], int32_t channel)
{
    const variable_t *variable = &reader->variables[channel];
    return sample_value(record + variable->place, variable->type);
}

/* The session's clock shows where ticks were dropped, but starts again with each session. */
static void keep_time(reader_t *reader, const uint8_t record[])
{
    const double clock_s =
        reader->clock != NO_CHANNEL ? value_in(reader, record, reader->clock) : NAN;
    const double step_s = clock_s - reader->clock_zero_s - reader->time_s;
    if (step_s > 0 && step_s < MAX_PAUSE_S) {
        reader->time_s = clock_s - reader->clock_zero_s;
    } else {
        reader->time_s = reader->next_record == 0 ? 0 : reader->time_s + 1.0 / reader->rate_hz;
        reader->clock_zero_s = clock_s - reader->time_s;
    }
}

static bool end_rows(const reader_t *reader, fault_t *fault)
{
    char part[32];
    snprintf(part, sizeof part, "record %" PRIu64, reader->record_count + 1);
    return reader->is_cut && binary_file_cut_short(&reader->file, part, fault);
}

static bool advance(channel_log_t *log, fault_t *fault)
{
    reader_t *reader = log->reader;
    const uint64_t left = reader->record_count - reader->next_record;
    const uint64_t per_block = sizeof reader->block / reader->record_bytes;
    const uint64_t place = reader->next_record % per_block;
    if (left == 0)
        return end_rows(reader, fault);
    if (place == 0 &&
        !binary_file_read(
            &reader->file, reader->records_offset + reader->next_record * reader->record_bytes,
            reader->block, (size_t)((left < per_block ? left : per_block) * reader->record_bytes),
            "the records", fault))
        return false;
    const uint8_t *record = reader->block + place * reader->record_bytes;
    keep_time(reader, record);
    log->time_s = round(reader->time_s * 1e6) / 1e6;
    for (size_t i = 0; i < log->wanted_count; i++)
        log->values[log->wanted[i]] = value_in(reader, record, log->wanted[i]);
    reader->next_record++;
    return true;
}

static void release(channel_log_t *log)
{
    input_close(((reader_t *)log->reader)->file.file);
}

static bool add_variable(channel_log_t *log, uint64_t offset, uint64_t *total_bytes, fault_t *fault)
{
    /* A character, a flag, an integer, a set of flags, and the two reals. */
    static const sample_type_t types[] = {SAMPLE_UINT8,  SAMPLE_UINT8, SAMPLE_INT32,
                                          SAMPLE_UINT32, SAMPLE_FLOAT, SAMPLE_DOUBLE};
    reader_t *reader = log->reader;
    uint8_t entry[ENTRY_BYTES];
    if (!binary_file_read(&reader->file, offset, entry, sizeof entry, "the list of variables",
                          fault))
        return false;
    const padded_text_t name = padded_text_at(entry + NAME_AT, TEXT_BYTES);
    const uint32_t type = unsigned_at(entry, 4);
    const uint32_t place = unsigned_at(entry + PLACE_AT, 4);
    const uint32_t length = unsigned_at(entry + LENGTH_AT, 4);
    if (type >= COUNT_OF(types))
        return FAIL_AS(fault, VERDICT_UNSUPPORTED,
                       "%s: byte %" PRIu64 ": the variable '%s' has the unknown type %" PRIu32,
                       log->name, offset, name.text, type);
    const uint64_t size = sample_size(types[type]);
    *total_bytes += length * size;
    if (place + length * size > reader->record_bytes || *total_bytes > reader->record_bytes)
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged at byte %" PRIu64 ": the variable '%s' does not fit a record",
                       log->name, offset, name.text);
    for (uint32_t i = 0; i < length; i++) {
        char element[sizeof name.text + 16];
        snprintf(element, sizeof element, "%s[%" PRIu32 "]", name.text, i);
        if (!channel_log_add_channel(log, length == 1 ? name.text : element,
                                     padded_text_at(entry + UNIT_AT, TEXT_BYTES).text,
                                     reader->rate_hz, fault))
            return false;
        reader->variables[log->channel_count - 1] =
            (variable_t){(uint32_t)(place + i * size), types[type]};
    }
    return true;
}

static bool add_variables(channel_log_t *log, const uint8_t header[], fault_t *fault)
{
    const uint32_t count = unsigned_at(header + VARIABLE_COUNT_AT, 4);
    const uint64_t first = unsigned_at(header + VARIABLES_AT, 4);
    uint64_t total_bytes = 0;
    for (uint64_t i = 0; i < count; i++) {
        if (!add_variable(log, first + i * ENTRY_BYTES, &total_bytes, fault))
            return false;
    }
    return log->channel_count != 0 ||
           FAIL_AS(fault, VERDICT_CORRUPT, "%s: damaged in the header: it lists no variables",
                   log->name);
}

/* A pedal's unit is given as %, but it runs from 0 to 1. Steering is positive to the left. */
static void assign_roles(channel_log_t *log)
{
    static const char *const names[ROLE_COUNT] = {
        [ROLE_LATITUDE] = "Lat",
        [ROLE_LONGITUDE] = "Lon",
        [ROLE_ALTITUDE] = "Alt",
        [ROLE_SPEED] = "Speed",
        [ROLE_THROTTLE] = "Throttle",
        [ROLE_BRAKE] = "Brake",
        [ROLE_STEER] = "SteeringWheelAngle",
        [ROLE_GEAR] = "Gear",
        [ROLE_RPM] = "RPM",
        [ROLE_LATERAL_ACCEL] = "LatAccel",
        [ROLE_LAP] = "Lap",
        [ROLE_LAP_TIME] = "LapCurrentLapTime",
        [ROLE_LAST_LAP_TIME] = "LapLastLapTime",
        [ROLE_LAP_DISTANCE] = "LapDist",
        [ROLE_IN_PIT] = "OnPitRoad",
    };
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (names[role] != NULL)
            log->roles[role] =
                (role_source_t){channel_log_find(log, names[role]), role == ROLE_STEER ? -1 : 1,
                                .is_unbounded = role == ROLE_STEER};
    }
}

static bool read_session(channel_log_t *log, const uint8_t header[], fault_t *fault)
{
    const reader_t *reader = log->reader;
    const uint32_t size = unsigned_at(header + SESSION_SIZE_AT, 4);
    if (size > MAX_SESSION_MIB << 20)
        return FAIL(fault, "%s: its session's text is larger than the limit of %d MiB", log->name,
                    MAX_SESSION_MIB);
    char *text = memory_zeroed(size + 1, 1);
    const bool ok = binary_file_read(&reader->file, unsigned_at(header + SESSION_AT, 4), text, size,
                                     "the session's text", fault);
    if (ok)
        iracing_session_read(log, text);
    memory_free(text);
    return ok;
}

/* The count is written when the file is closed, so a crash leaves it 0. */
static bool count_records(reader_t *reader, const uint8_t header[], fault_t *fault)
{
    const uint64_t stated = unsigned_at(header + RECORD_COUNT_AT, 4);
    const uint64_t session = unsigned_at(header + SESSION_AT, 4);
    const uint64_t start = reader->records_offset = unsigned_at(header + RECORDS_AT, 4);
    const uint64_t end = session > start ? session : reader->file.size_bytes;
    const uint64_t size = end > start ? end - start : 0;
    const uint64_t held = size / reader->record_bytes;
    reader->is_cut = stated != 0 ? held < stated : size % reader->record_bytes != 0;
    reader->record_count = stated != 0 && stated < held ? stated : held;
    if (reader->record_count == 0 && reader->is_cut)
        return end_rows(reader, fault);
    return reader->record_count != 0 ||
           FAIL(fault, "%s: no record was written after its header", reader->file.name);
}

static bool read_header(channel_log_t *log, reader_t *reader, fault_t *fault)
{
    uint8_t header[HEADER_BYTES];
    if (!binary_file_read(&reader->file, 0, header, sizeof header, "the header", fault))
        return false;
    reader->rate_hz = unsigned_at(header + RATE_AT, 4);
    reader->record_bytes = unsigned_at(header + RECORD_SIZE_AT, 4);
    if (reader->record_bytes == 0 || reader->record_bytes > sizeof reader->block)
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged in the header: a record has %" PRIu64
                       " bytes, and must have from 1 byte to %d KiB",
                       log->name, reader->record_bytes, MAX_RECORD_KIB);
    return add_variables(log, header, fault) && read_session(log, header, fault) &&
           count_records(reader, header, fault);
}

channel_log_t *iracing_ibt_open(binary_file_t file, fault_t *fault)
{
    channel_log_t *log = channel_log_create(file.name, "iRacing");
    reader_t *reader = log->reader = memory_zeroed(1, sizeof *reader);
    reader->file = file;
    log->rewind = rewind_rows;
    log->advance = advance;
    log->release = release;
    if (!read_header(log, reader, fault)) {
        channel_log_close(log);
        return NULL;
    }
    reader->clock = channel_log_find(log, "SessionTime");
    assign_roles(log);
    return log;
}
