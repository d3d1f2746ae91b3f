#include "tests/support/text_logs.h"

#include "formats/loggers/channel_roles.h"
#include "formats/loggers/text_logger.h"
#include "formats/series/log_source.h"

#include <math.h>
#include <stdarg.h>

#define APPEND(text, ...) append(text, sizeof(text), __VA_ARGS__)

static void append(char *text, size_t capacity, const char *format, ...) PRINTF_LIKE(3, 4);

/* Leaves out a space at the very start. */
static void append(char *text, size_t capacity, const char *format, ...)
{
    const size_t length = strlen(text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + length, capacity - length, format + (length == 0 && *format == ' '),
              arguments);
    va_end(arguments);
}

static void transcribe_pass(transcript_t *copy, channel_log_t *log)
{
    static const char *const kinds[] = {"line", "start", "finish", "split", "pit-in", "pit-out"};
    *copy = (transcript_t){.origin = log->origin};
    for (size_t i = 0; i < log->channel_count; i++)
        APPEND(copy->channels, " %s[%s]", log->channels[i].name, log->channels[i].unit);
    for (size_t role = 0; role < ROLE_COUNT; role++) {
        if (log->roles[role].channel != NO_CHANNEL)
            APPEND(copy->roles, " %s=%s", channel_role_names[role],
                   log->channels[log->roles[role].channel].name);
    }
    channel_log_rewind(log, NULL);
    for (; channel_log_next(log, &copy->fault); copy->row_count++) {
        APPEND(copy->rows, " %.9g:", log->time_s);
        for (size_t i = 0; i < log->channel_count; i++) {
            if (isnan(log->values[i]))
                APPEND(copy->rows, "%s-", i != 0 ? "," : "");
            else
                APPEND(copy->rows, "%s%.9g", i != 0 ? "," : "", log->values[i]);
        }
    }
    for (size_t i = 0; i < log->laps.mark_count; i++)
        APPEND(copy->marks, " %s@%.3f", kinds[log->laps.marks[i].kind], log->laps.marks[i].time_s);
    copy->laps = log->laps;
    copy->garbled_count = log->garbled_count;
    copy->first_garbled_line = log->first_garbled_line;
}

const transcript_t *transcribe_bytes(const char *bytes, size_t size, const log_choices_t *choices)
{
    static const log_choices_t none = {0};
    static transcript_t first;
    static transcript_t second;
    first = (transcript_t){0};
    choices = choices != NULL ? choices : &none;
    line_reader_t lines;
    ck_assert(line_reader_open(&lines, fopen(scratch_file(bytes, size), "rb"), "log", &(bytes_t){0},
                               NULL, &first.fault));
    channel_log_t *log = text_logger_open(&lines, choices, &first.fault);
    if (log != NULL && channel_roles_assign(log, choices, &first.fault)) {
        transcribe_pass(&first, log);
        transcribe_pass(&second, log);
        ck_assert(strcmp(first.rows, second.rows) == 0 && strcmp(first.marks, second.marks) == 0 &&
                  first.garbled_count == second.garbled_count);
    }
    channel_log_close(log);
    return &first;
}

const transcript_t *transcribe_file(const char *path, const log_choices_t *choices)
{
    static transcript_t copy;
    copy = (transcript_t){0};
    log_source_t source;
    if (log_source_open(&source, path, choices != NULL ? choices : &(log_choices_t){0},
                        &copy.fault)) {
        transcribe_pass(&copy, source.log);
        transcribe_pass(&copy, source.log);
        copy.warning = source.log->warning;
    }
    log_source_close(&source);
    return &copy;
}

const transcript_t *transcribe(const char *text)
{
    return transcribe_bytes(text, strlen(text), NULL);
}

const transcript_t *transcribe_whole(const char *text)
{
    const transcript_t *log = transcribe(text);
    ck_assert_msg(log->fault.verdict == VERDICT_OK, "%s", log->fault.text);
    return log;
}

void assert_log_refused(const char *text, verdict_t verdict, const char *message)
{
    const transcript_t *log = transcribe(text);
    assert_contains(log->fault.text, message);
    ck_assert_int_eq(log->fault.verdict, verdict);
}

void assert_log_survives_cuts(const char *text, size_t header_bytes)
{
    static transcript_t whole;
    whole = *transcribe_whole(text);
    size_t incomplete_count = 0;
    for (size_t size = header_bytes; size < strlen(text); size++) {
        const transcript_t *cut = transcribe_bytes(text, size, NULL);
        const char *last_row = strrchr(cut->rows, ' ');
        const size_t shared = last_row != NULL ? (size_t)(last_row - cut->rows) : 0;
        ck_assert_msg(fault_is_benign(&cut->fault) && strncmp(cut->rows, whole.rows, shared) == 0,
                      "at byte %zu: %s; %s", size, cut->rows, cut->fault.text);
        incomplete_count += cut->fault.verdict == VERDICT_INCOMPLETE;
    }
    ck_assert_uint_gt(incomplete_count, (strlen(text) - header_bytes) / 2);
}
