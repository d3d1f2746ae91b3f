#include "formats/series/channel_notes.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_roles.h"

#include <math.h>
#include <string.h>

enum { MAX_MARKS = 1000000, IS_UNBOUNDED = 1, IS_UNITLESS = 2 };

static void add_real(bytes_t *notes, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    bytes_add_number(notes, bits, sizeof bits);
}

static void add_line(bytes_t *notes, const geo_line_t *line)
{
    bytes_add_number(notes, (uint64_t)line->point_count, 1);
    for (int32_t i = 0; i < line->point_count; i++) {
        add_real(notes, line->points[i].latitude_deg);
        add_real(notes, line->points[i].longitude_deg);
    }
}

static void add_laps(bytes_t *notes, const lap_marks_t *laps)
{
    add_line(notes, &laps->start_line);
    bytes_add_number(notes, laps->split_line_count, 1);
    for (size_t i = 0; i < laps->split_line_count; i++)
        add_line(notes, &laps->split_lines[i]);
    bytes_add_number(notes, laps->split_share_count, 1);
    for (size_t i = 0; i < laps->split_share_count; i++)
        add_real(notes, laps->split_shares[i]);
    bytes_add_number(notes, laps->mark_count, 4);
    for (size_t i = 0; i < laps->mark_count; i++) {
        bytes_add_number(notes, laps->marks[i].kind, 1);
        add_real(notes, laps->marks[i].time_s);
    }
}

bool channel_notes_write(bytes_t *notes, const channel_log_t *log, fault_t *fault)
{
    if (log->laps.mark_count > MAX_MARKS)
        return FAIL(fault, "%s: has more than the limit of %d marks", log->name, MAX_MARKS);
    for (size_t i = 0; i < log->channel_count; i++)
        add_real(notes, log->channels[i].rate_hz);
    bytes_add_number(notes, log->garbled_count, 8);
    bytes_add_number(notes, log->first_garbled_line, 8);
    add_laps(notes, &log->laps);
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        const role_source_t *source = &log->roles[role];
        if (source->channel == NO_CHANNEL)
            continue;
        bytes_add_text(notes, channel_role_names[role]);
        bytes_add_number(notes, (uint64_t)source->channel, 2);
        add_real(notes, source->scale);
        bytes_add_number(notes,
                         (source->is_unbounded ? IS_UNBOUNDED : 0U) |
                             (source->is_unitless ? IS_UNITLESS : 0U),
                         1);
    }
    return true;
}

static double take_real(cursor_t *notes)
{
    const uint64_t bits = cursor_number(notes, sizeof bits);
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    notes->failed |= !isfinite(value);
    return value;
}

static size_t take_up_to(cursor_t *notes, size_t width_bytes, size_t most)
{
    const uint64_t number = cursor_number(notes, width_bytes);
    notes->failed |= number > most;
    return number <= most ? (size_t)number : 0;
}

static void take_line(geo_line_t *line, cursor_t *notes)
{
    line->point_count = (int32_t)take_up_to(notes, 1, COUNT_OF(line->points));
    for (int32_t i = 0; i < line->point_count; i++) {
        line->points[i].latitude_deg = take_real(notes);
        line->points[i].longitude_deg = take_real(notes);
    }
}

static void take_laps(lap_marks_t *laps, cursor_t *notes)
{
    take_line(&laps->start_line, notes);
    laps->split_line_count = take_up_to(notes, 1, COUNT_OF(laps->split_lines));
    for (size_t i = 0; i < laps->split_line_count; i++)
        take_line(&laps->split_lines[i], notes);
    laps->split_share_count = take_up_to(notes, 1, COUNT_OF(laps->split_shares));
    for (size_t i = 0; i < laps->split_share_count; i++) {
        const double share = laps->split_shares[i] = take_real(notes);
        notes->failed |= share >= 1 || share <= (i != 0 ? laps->split_shares[i - 1] : 0);
    }
    for (size_t left = take_up_to(notes, 4, MAX_MARKS); left != 0 && !notes->failed; left--) {
        const mark_kind_t kind = (mark_kind_t)take_up_to(notes, 1, MARK_PIT_EXIT);
        lap_marks_add(laps, kind, take_real(notes));
    }
}

/* A role that a later release has added is passed over. */
static void take_role(channel_log_t *log, cursor_t *notes)
{
    char name[MAX_TEXT_BYTES + 1];
    cursor_text(notes, name, sizeof name);
    const size_t channel = (size_t)cursor_number(notes, 2);
    const double scale = take_real(notes);
    const uint64_t flags = cursor_number(notes, 1);
    notes->failed |= channel >= log->channel_count;
    const int role = notes->failed ? -1 : text_find_name(channel_role_names, name);
    if (role >= 0)
        log->roles[role] = (role_source_t){(int32_t)channel, scale, (flags & IS_UNBOUNDED) != 0,
                                           (flags & IS_UNITLESS) != 0};
}

static bool have_both_or_neither(const channel_log_t *log, channel_role_t a, channel_role_t b)
{
    return (log->roles[a].channel == NO_CHANNEL) == (log->roles[b].channel == NO_CHANNEL);
}

static bool take_notes(channel_log_t *log, const bytes_t *stored)
{
    cursor_t notes = cursor_over(stored);
    for (size_t i = 0; i < log->channel_count; i++)
        log->channels[i].rate_hz = take_real(&notes);
    log->garbled_count = (size_t)cursor_number(&notes, 8);
    log->first_garbled_line = (size_t)cursor_number(&notes, 8);
    log->laps.mark_count = 0;
    take_laps(&log->laps, &notes);
    while (notes.left != 0 && !notes.failed)
        take_role(log, &notes);
    return !notes.failed && have_both_or_neither(log, ROLE_LATITUDE, ROLE_LONGITUDE) &&
           have_both_or_neither(log, ROLE_X, ROLE_Z);
}

bool channel_notes_are_valid(const bytes_t *notes, const table_t *table)
{
    bool is_valid = table->count <= 1 + MAX_CHANNELS;
    for (size_t i = 0; i < table->count; i++)
        is_valid &= !column_is_text(&table->columns[i]);
    if (!is_valid)
        return false;
    channel_log_t *log = channel_log_create("", "");
    log->channel_count = table->count - 1;
    log->channels = memory_zeroed(table->count, sizeof *log->channels);
    is_valid = take_notes(log, notes);
    channel_log_close(log);
    return is_valid;
}

void channel_notes_read(channel_log_t *log, const bytes_t *notes)
{
    take_notes(log, notes);
}
