/* A header points to a list of channels. Each has its own rate, and its samples lie together. */
#include "formats/loggers/motec_ld.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/loggers/channel_units.h"
#include "formats/loggers/motec_beacons.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { MAX_RATES = 64, BUFFER_SAMPLES = 1024, NAME_BYTES = 64, MAX_DECIMALS = 22 };

/* Where things are in the header, in the event, in the venue and in a channel's entry. */
enum { CHANNELS_AT = 8, EVENT_AT = 36, DRIVER_AT = 158, CAR_AT = 222, TRACK_AT = 350 };
enum { HEADER_BYTES = TRACK_AT + NAME_BYTES, EVENT_VENUE_AT = 1152, VENUE_VEHICLE_AT = 1098 };
enum { NEXT_AT = 4, SAMPLES_AT = 8, COUNT_AT = 12, CLASS_AT = 18, SIZE_AT = 20, RATE_AT = 22 };
enum { SHIFT_AT = 24, MULTIPLIER_AT = 26, DIVISOR_AT = 28, DECIMALS_AT = 30 };
enum { NAME_AT = 32, SHORT_NAME_AT = 64, UNIT_AT = 72, ENTRY_BYTES = 84 };

typedef struct {
    uint8_t bytes[ENTRY_BYTES];
} entry_t;

/* The wanted channels of one rate. */
typedef struct {
    uint32_t rate_hz;
    uint32_t next, count; /* samples, of the longest */
    double next_s;
    int32_t *members;
    size_t member_count;
    bool is_in_row;
} rate_group_t;

typedef struct {
    uint64_t offset;
    uint32_t count; /* of the samples that the file really holds */
    sample_type_t type;
    /* A value is (stored * factor + shift) / divisor, which is exact for a short decimal. */
    double factor, shift, divisor;
    size_t group;
    double *buffer; /* NULL until it is wanted */
} channel_t;

typedef struct {
    binary_file_t file;
    entry_t *entries;
    size_t entry_count, entry_capacity;
    channel_t *channels;
    rate_group_t groups[MAX_RATES];
    size_t group_count;
    int32_t *members;          /* of one group after another */
    int32_t first_cut, beacon; /* channels, or NO_CHANNEL */
    double duration_s;         /* as the entries state it */
} reader_t;

static double sample_time_s(uint32_t index, uint32_t rate_hz)
{
    return round((double)index * 1e6 / rate_hz) / 1e6;
}

/* Gives the channel's group a row for each of its samples. */
static void cover_channel(reader_t *reader, const channel_t *channel)
{
    rate_group_t *group = &reader->groups[channel->group];
    group->count = channel->count > group->count ? channel->count : group->count;
}

static void rewind_rows(channel_log_t *log)
{
    reader_t *reader = log->reader;
    int32_t *member = reader->members;
    for (size_t index = 0; index < reader->group_count; index++) {
        rate_group_t *group = &reader->groups[index];
        *group = (rate_group_t){group->rate_hz, .members = member, .is_in_row = true};
        for (size_t i = 0; i < log->wanted_count; i++) {
            channel_t *channel = &reader->channels[log->wanted[i]];
            if (channel->group != index)
                continue;
            if (channel->buffer == NULL)
                channel->buffer = memory_zeroed(BUFFER_SAMPLES, sizeof *channel->buffer);
            cover_channel(reader, channel);
            group->members[group->member_count++] = log->wanted[i];
        }
        member += group->member_count;
    }
    for (size_t i = 0; log->wanted_count == 0 && i < log->channel_count; i++)
        cover_channel(reader, &reader->channels[i]);
}

static bool fill_buffer(const reader_t *reader, channel_t *channel, uint32_t first, fault_t *fault)
{
    uint8_t stored[BUFFER_SAMPLES * sizeof(double)];
    const size_t size = sample_size(channel->type);
    const size_t left = channel->count > first ? channel->count - first : 0;
    const size_t count = left < BUFFER_SAMPLES ? left : BUFFER_SAMPLES;
    if (count != 0 && !binary_file_read(&reader->file, channel->offset + (uint64_t)first * size,
                                        stored, count * size, "the samples", fault))
        return false;
    for (size_t i = 0; i < BUFFER_SAMPLES; i++) {
        const double sample = i < count ? sample_value(stored + i * size, channel->type) : NAN;
        const double value = (sample * channel->factor + channel->shift) / channel->divisor;
        channel->buffer[i] = isfinite(value) ? value : NAN;
    }
    return true;
}

static bool take_samples(channel_log_t *log, rate_group_t *group, fault_t *fault)
{
    reader_t *reader = log->reader;
    const size_t place = group->next % BUFFER_SAMPLES;
    for (size_t i = 0; i < group->member_count; i++) {
        channel_t *channel = &reader->channels[group->members[i]];
        if (place == 0 && !fill_buffer(reader, channel, group->next, fault))
            return false;
        log->values[group->members[i]] = channel->buffer[place];
    }
    group->next_s = sample_time_s(++group->next, group->rate_hz);
    return true;
}

static bool end_rows(const channel_log_t *log, fault_t *fault)
{
    const reader_t *reader = log->reader;
    if (reader->first_cut == NO_CHANNEL)
        return false;
    char part[MAX_COLUMN_NAME_BYTES + 32];
    snprintf(part, sizeof part, "the samples of '%s'", log->channels[reader->first_cut].name);
    return binary_file_cut_short(&reader->file, part, fault);
}

static bool advance(channel_log_t *log, fault_t *fault)
{
    reader_t *reader = log->reader;
    rate_group_t *const end = reader->groups + reader->group_count;
    double time_s = INFINITY;
    for (const rate_group_t *group = reader->groups; group < end; group++) {
        if (group->next < group->count && group->next_s < time_s)
            time_s = group->next_s;
    }
    if (isinf(time_s))
        return end_rows(log, fault);
    log->time_s = time_s;
    for (rate_group_t *group = reader->groups; group < end; group++) {
        const bool is_due = group->next < group->count && group->next_s == time_s;
        if (is_due && !take_samples(log, group, fault))
            return false;
        for (size_t i = 0; !is_due && group->is_in_row && i < group->member_count; i++)
            log->values[group->members[i]] = NAN;
        group->is_in_row = is_due;
    }
    return true;
}

static void release(channel_log_t *log)
{
    reader_t *reader = log->reader;
    for (size_t i = 0; i < log->channel_count; i++)
        memory_free(reader->channels[i].buffer);
    memory_free(reader->channels);
    memory_free(reader->entries);
    memory_free(reader->members);
    input_close(reader->file.file);
}

/* These blocks are optional, and some writers leave their pointers wild. */
static uint32_t follow(const binary_file_t *file, uint32_t block, size_t pointer_at)
{
    uint8_t pointer[2];
    return block != 0 && binary_file_read(file, (uint64_t)block + pointer_at, pointer,
                                          sizeof pointer, "", &(fault_t){0})
               ? unsigned_at(pointer, sizeof pointer)
               : 0;
}

static void name_if_empty(char field[ORIGIN_BYTES], const binary_file_t *file, uint32_t block)
{
    uint8_t name[NAME_BYTES];
    if (field[0] == '\0' && block >= HEADER_BYTES &&
        binary_file_read(file, block, name, sizeof name, "", &(fault_t){0}))
        origin_set(field, padded_text_at(name, sizeof name).text);
}

static void read_origin(origin_t *origin, const binary_file_t *file, const uint8_t header[])
{
    const uint32_t venue = follow(file, unsigned_at(header + EVENT_AT, 4), EVENT_VENUE_AT);
    origin_set(origin->driver, padded_text_at(header + DRIVER_AT, NAME_BYTES).text);
    origin_set(origin->car, padded_text_at(header + CAR_AT, NAME_BYTES).text);
    origin_set(origin->track, padded_text_at(header + TRACK_AT, NAME_BYTES).text);
    name_if_empty(origin->track, file, venue);
    name_if_empty(origin->car, file, follow(file, venue, VENUE_VEHICLE_AT));
}

static bool read_entries(reader_t *reader, uint32_t offset, fault_t *fault)
{
    const char *name = reader->file.name;
    /* A list that goes round in a circle comes back to a mark that is moved ever less often. */
    for (uint32_t mark = 0; offset != 0;) {
        const size_t count = reader->entry_count;
        if (offset == mark || offset < HEADER_BYTES)
            return FAIL_AS(fault, VERDICT_CORRUPT,
                           "%s: damaged in the list of channels: it leads back to byte %" PRIu32,
                           name, offset);
        if (count > MAX_CHANNELS)
            return FAIL(fault, "%s: has more than the limit of %d channels", name, MAX_CHANNELS);
        mark = (count & (count - 1)) == 0 ? offset : mark;
        reader->entries = memory_grow(reader->entries, &reader->entry_capacity, count + 1,
                                      sizeof *reader->entries);
        uint8_t *entry = reader->entries[reader->entry_count++].bytes;
        if (!binary_file_read(&reader->file, offset, entry, ENTRY_BYTES, "the list of channels",
                              fault))
            return false;
        offset = unsigned_at(entry + NEXT_AT, 4);
    }
    return true;
}

/* Classes 0 to 6 are beacons, quantities, states and flags. */
static bool find_type(sample_type_t *type, const uint8_t entry[])
{
    static const struct {
        uint8_t first_class, last_class;
        sample_type_t type;
    } types[] = {{0, 6, SAMPLE_INT8}, {0, 6, SAMPLE_INT16}, {0, 6, SAMPLE_INT32},
                 {7, 7, SAMPLE_HALF}, {7, 7, SAMPLE_FLOAT}, {7, 8, SAMPLE_DOUBLE}};
    const uint32_t class_id = unsigned_at(entry + CLASS_AT, 2);
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        *type = types[i].type;
        if (class_id >= types[i].first_class && class_id <= types[i].last_class &&
            unsigned_at(entry + SIZE_AT, 2) == sample_size(*type))
            return true;
    }
    return false;
}

/* (stored / divisor / 10^decimals + shift) * multiplier. Writers leave a factor of 1 as 0. */
static bool read_scale(channel_t *channel, const uint8_t entry[])
{
    const double stated_multiplier = sample_value(entry + MULTIPLIER_AT, SAMPLE_INT16);
    const double multiplier = stated_multiplier != 0 ? stated_multiplier : 1;
    const double divisor = sample_value(entry + DIVISOR_AT, SAMPLE_INT16);
    const double decimals = sample_value(entry + DECIMALS_AT, SAMPLE_INT16);
    channel->factor = multiplier * pow(10, fmax(-decimals, 0));
    channel->divisor = (divisor != 0 ? divisor : 1) * pow(10, fmax(decimals, 0));
    channel->shift = sample_value(entry + SHIFT_AT, SAMPLE_INT16) * multiplier * channel->divisor;
    return fabs(decimals) <= MAX_DECIMALS;
}

static bool join_group(reader_t *reader, channel_t *channel, uint32_t rate_hz, fault_t *fault)
{
    while (channel->group < reader->group_count &&
           reader->groups[channel->group].rate_hz != rate_hz)
        channel->group++;
    if (channel->group == MAX_RATES)
        return FAIL(fault, "%s: has more than the limit of %d different rates", reader->file.name,
                    MAX_RATES);
    if (channel->group == reader->group_count)
        reader->groups[reader->group_count++].rate_hz = rate_hz;
    return true;
}

/* Some writers put every unit where others have the start of the name. */
static padded_text_t unit_of(const uint8_t entry[], bool has_unit_fields)
{
    const padded_text_t short_name = padded_text_at(entry + SHORT_NAME_AT, UNIT_AT - SHORT_NAME_AT);
    const size_t size = strlen(short_name.text);
    return has_unit_fields || (size > 1 && memcmp(entry + NAME_AT, short_name.text, size) == 0)
               ? padded_text_at(entry + UNIT_AT, ENTRY_BYTES - UNIT_AT)
               : short_name;
}

static bool add_channel(channel_log_t *log, const uint8_t entry[], bool has_unit_fields,
                        fault_t *fault)
{
    reader_t *reader = log->reader;
    const padded_text_t name = padded_text_at(entry + NAME_AT, SHORT_NAME_AT - NAME_AT);
    const uint32_t rate_hz = unsigned_at(entry + RATE_AT, 2);
    channel_t channel = {unsigned_at(entry + SAMPLES_AT, 4), unsigned_at(entry + COUNT_AT, 4),
                         .group = 0};
    if (!find_type(&channel.type, entry) || rate_hz == 0 || !read_scale(&channel, entry)) {
        if (channel.count != 0)
            fault_set(&log->warning, VERDICT_ERROR,
                      "%s: the channel '%s' is left out: its type, rate or scale is not known",
                      log->name, name.text);
        return true;
    }
    const int32_t index = (int32_t)log->channel_count;
    if (!join_group(reader, &channel, rate_hz, fault) ||
        !channel_log_add_channel(log, name.text, unit_of(entry, has_unit_fields).text, rate_hz,
                                 fault))
        return false;
    reader->duration_s = fmax(reader->duration_s, (double)channel.count / rate_hz);
    const uint64_t file_bytes = reader->file.size_bytes;
    const uint64_t room =
        channel.offset < file_bytes ? (file_bytes - channel.offset) / sample_size(channel.type) : 0;
    if (channel.count > room) {
        channel.count = (uint32_t)room;
        reader->first_cut = reader->first_cut != NO_CHANNEL ? reader->first_cut : index;
    }
    if (unsigned_at(entry + CLASS_AT, 2) == 0 && strcmp(name.text, "Beacon") == 0)
        reader->beacon = index;
    reader->channels[index] = channel;
    return true;
}

static bool add_channels(channel_log_t *log, reader_t *reader, fault_t *fault)
{
    bool has_unit_fields = false;
    for (size_t i = 0; i < reader->entry_count; i++)
        has_unit_fields |= reader->entries[i].bytes[UNIT_AT] != 0;
    reader->channels = memory_zeroed(reader->entry_count + 1, sizeof *reader->channels);
    reader->members = memory_zeroed(reader->entry_count + 1, sizeof *reader->members);
    for (size_t i = 0; i < reader->entry_count; i++) {
        if (!add_channel(log, reader->entries[i].bytes, has_unit_fields, fault))
            return false;
    }
    uint64_t sample_bytes = 0;
    for (size_t i = 0; i < log->channel_count; i++)
        sample_bytes += (uint64_t)reader->channels[i].count * sample_size(reader->channels[i].type);
    if (sample_bytes > reader->file.size_bytes)
        return FAIL_AS(fault, VERDICT_CORRUPT,
                       "%s: damaged in the list of channels: their samples overlap", log->name);
    if (sample_bytes == 0 && reader->first_cut != NO_CHANNEL)
        return end_rows(log, fault);
    return sample_bytes != 0 || FAIL(fault, "%s: no channel in it has any samples", log->name);
}

/* Assetto Corsa Competizione says m/s2, and means g. */
static void correct_roles(channel_log_t *log)
{
    const int32_t lateral = channel_log_find(log, "G_LAT");
    if (lateral != NO_CHANNEL && channel_log_find(log, "LAP_BEACON") != NO_CHANNEL) {
        log->roles[ROLE_LATERAL_ACCEL].channel = lateral;
        channel_unit_read(MEASURE_ACCELERATION, "g", &log->roles[ROLE_LATERAL_ACCEL]);
    }
}

static bool read_header(channel_log_t *log, reader_t *reader, fault_t *fault)
{
    uint8_t header[HEADER_BYTES];
    if (!binary_file_read(&reader->file, 0, header, sizeof header, "the header", fault))
        return false;
    read_origin(&log->origin, &reader->file, header);
    return read_entries(reader, unsigned_at(header + CHANNELS_AT, 4), fault) &&
           add_channels(log, reader, fault);
}

channel_log_t *motec_ld_open(binary_file_t file, bool has_path, fault_t *fault)
{
    channel_log_t *log = channel_log_create(file.name, "MoTeC");
    reader_t *reader = log->reader = memory_zeroed(1, sizeof *reader);
    *reader = (reader_t){file, .first_cut = NO_CHANNEL, .beacon = NO_CHANNEL};
    log->rewind = rewind_rows;
    log->advance = advance;
    log->release = release;
    if (!read_header(log, reader, fault) ||
        (has_path && !motec_ldx_read_beside(log, reader->duration_s, fault))) {
        channel_log_close(log);
        return NULL;
    }
    if (log->laps.mark_count == 0 && reader->beacon != NO_CHANNEL)
        motec_read_beacon_channel(log, reader->beacon);
    correct_roles(log);
    return log;
}
