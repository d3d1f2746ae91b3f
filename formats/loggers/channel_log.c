#include "formats/loggers/channel_log.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

/* Copies as many whole characters as fit, as UTF-8 and without the spaces around them. */
static void copy_text(char *copy, size_t capacity, const char *text)
{
    const bool is_latin1 = !text_is_utf8(text);
    const uint8_t *next = (const uint8_t *)text + strspn(text, " \t\r\n");
    size_t size = 0;
    while (*next != 0) {
        const size_t width = *next < 0x80                ? 1
                             : is_latin1 || *next < 0xE0 ? 2
                                                         : 3U + (*next >= 0xF0);
        if (size + width >= capacity)
            break;
        if (is_latin1 && width == 2) {
            copy[size] = (char)(0xC0 | *next >> 6);
            copy[size + 1] = (char)(*next++ & 0xBF);
        } else {
            memcpy(copy + size, next, width);
            next += width;
        }
        size += width;
    }
    while (size != 0 && strchr(" \t\r\n", copy[size - 1]) != NULL)
        size--;
    copy[size] = '\0';
}

void origin_set(char field[ORIGIN_BYTES], const char *text)
{
    copy_text(field, ORIGIN_BYTES, text);
}

channel_log_t *channel_log_create(const char *name, const char *source)
{
    channel_log_t *log = memory_zeroed(1, sizeof *log);
    log->name = name;
    origin_set(log->origin.source, source);
    for (size_t role = 0; role < ROLE_COUNT; role++)
        log->roles[role].channel = NO_CHANNEL;
    return log;
}

void channel_log_close(channel_log_t *log)
{
    if (log == NULL)
        return;
    if (log->release != NULL)
        log->release(log);
    memory_free(log->reader);
    memory_free(log->channels);
    memory_free(log->values);
    memory_free(log->wanted);
    memory_free(log->laps.marks);
    hash_index_free(&log->name_counts);
    memory_free(log);
}

/* Returns how often a name has now been asked for. */
static size_t count_name(channel_log_t *log, const char *name)
{
    size_t *count = hash_index_place(&log->name_counts, XXH3_64bits(name, strlen(name)));
    *count = *count == NO_PLACE ? 1 : *count + 1;
    return *count;
}

static void make_unique(channel_log_t *log, char name[MAX_COLUMN_NAME_BYTES + 1])
{
    enum { NUMBER_BYTES = 12 };
    char asked[MAX_COLUMN_NAME_BYTES + 1];
    char stem[MAX_COLUMN_NAME_BYTES + 1 - NUMBER_BYTES];
    copy_text(asked, sizeof asked, name);
    copy_text(stem, sizeof stem, name);
    for (size_t number = count_name(log, asked); number != 1; number = count_name(log, asked)) {
        snprintf(name, MAX_COLUMN_NAME_BYTES + 1, "%s %u", stem, (unsigned)number);
        if (count_name(log, name) == 1)
            return;
    }
}

bool channel_log_add_channel(channel_log_t *log, const char *name, const char *unit, double rate_hz,
                             fault_t *fault)
{
    if (log->channel_count == MAX_CHANNELS)
        return FAIL(fault, "%s: has more than the limit of %d channels", log->name, MAX_CHANNELS);
    log->channels = memory_grow(log->channels, &log->channel_capacity, log->channel_count + 1,
                                sizeof *log->channels);
    log_channel_t *channel = &log->channels[log->channel_count++];
    *channel = (log_channel_t){.rate_hz = rate_hz};
    copy_text(channel->name, sizeof channel->name, name);
    copy_text(channel->unit, sizeof channel->unit, unit);
    if (*channel->name == '\0')
        snprintf(channel->name, sizeof channel->name, "channel %zu", log->channel_count);
    make_unique(log, channel->name);
    return true;
}

int32_t channel_log_find(const channel_log_t *log, const char *name)
{
    for (size_t i = 0; i < log->channel_count; i++) {
        if (strcmp(log->channels[i].name, name) == 0)
            return (int32_t)i;
    }
    return NO_CHANNEL;
}

void channel_log_rewind(channel_log_t *log, const bool is_wanted[])
{
    if (log->values == NULL) {
        log->values = memory_zeroed(log->channel_count + 1, sizeof *log->values);
        log->wanted = memory_zeroed(log->channel_count + 1, sizeof *log->wanted);
    }
    log->wanted_count = log->garbled_count = log->first_garbled_line = 0;
    log->time_s = log->needed_from_s = -INFINITY;
    for (size_t i = 0; i < log->channel_count; i++) {
        log->values[i] = NAN;
        if (is_wanted == NULL || is_wanted[i])
            log->wanted[log->wanted_count++] = (int32_t)i;
    }
    log->rewind(log);
}

static int compare_marks(const void *left, const void *right)
{
    const lap_mark_t *a = left;
    const lap_mark_t *b = right;
    return a->time_s != b->time_s ? (a->time_s > b->time_s) - (a->time_s < b->time_s)
                                  : (int)a->kind - (int)b->kind;
}

static bool take_row(channel_log_t *log, fault_t *fault)
{
    const double before_s = log->time_s;
    if (!log->advance(log, fault)) {
        if (log->laps.mark_count != 0)
            qsort(log->laps.marks, log->laps.mark_count, sizeof *log->laps.marks, compare_marks);
        return false;
    }
    if (!(fabs(log->time_s) <= MAX_LOG_DAYS * 86400.0))
        return FAIL(fault, "%s: a row is at %g s, which is past the limit of %d days", log->name,
                    log->time_s, MAX_LOG_DAYS);
    return log->time_s >= before_s || FAIL(fault, "%s: the time goes back from %.3f s to %.3f s",
                                           log->name, before_s, log->time_s);
}

/* The same rows must come from a file and from its import, whose readers differ. */
static bool has_only_others(const channel_log_t *log)
{
    if (log->wanted_count == 0 || log->wanted_count == log->channel_count)
        return false;
    for (size_t i = 0; i < log->wanted_count; i++) {
        if (!isnan(log->values[log->wanted[i]]))
            return false;
    }
    return true;
}

bool channel_log_next(channel_log_t *log, fault_t *fault)
{
    while (take_row(log, fault)) {
        if (!has_only_others(log))
            return true;
    }
    return false;
}

bool channel_log_has_role(const channel_log_t *log, int32_t channel)
{
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (log->roles[role].channel == channel)
            return true;
    }
    return false;
}

bool channel_log_check_car(const channel_log_t *log, const log_choices_t *choices, fault_t *fault)
{
    return !choices->has_car || choices->car == 0 ||
           FAIL(fault, "%s: has only one car, which is car 0", log->name);
}

void channel_log_count_garbled(channel_log_t *log, size_t line)
{
    if (log->garbled_count++ == 0)
        log->first_garbled_line = line;
}

fault_t channel_log_garbled_warning(const channel_log_t *log)
{
    fault_t warning = {0};
    if (log->garbled_count != 0)
        fault_set(&warning, VERDICT_ERROR, "%s: %zu garbled %s passed over, the first on line %zu",
                  log->name, log->garbled_count,
                  log->garbled_count == 1 ? "sentence or row was" : "sentences or rows were",
                  log->first_garbled_line);
    return warning;
}

void lap_marks_add(lap_marks_t *laps, mark_kind_t kind, double time_s)
{
    laps->marks =
        memory_grow(laps->marks, &laps->mark_capacity, laps->mark_count + 1, sizeof *laps->marks);
    laps->marks[laps->mark_count++] = (lap_mark_t){kind, time_s};
}
