/* A GPS receiver's sentences, with those of one time as one row: see chicane-telemetry(5). */
#include "formats/io/memory.h"
#include "formats/loggers/log_clock.h"
#include "formats/loggers/nmea_sentence.h"
#include "formats/loggers/text_readers.h"

#include <math.h>
#include <string.h>

enum { FIXES_TO_SURVEY = 200, LINES_TO_SURVEY = 200 };

/* What starts again with each pass. */
typedef struct {
    const char *next; /* the next $ in the current line, or NULL */
    bool has_ended;
    fault_t ending; /* which waits for the last fix */

    nmea_fix_t fix; /* what the sentences of the latest time have given */
    size_t fix_line;
    bool is_fix_open;   /* a sentence with no time of its own belongs to it */
    double zero_day;    /* the date on which the log began, or NaN */
    double midnight_s;  /* that began the current day, from that which began the first */
    double last_time_s; /* of day */
    log_clock_t clock;
} nmea_pass_t;

typedef struct {
    line_reader_t lines;
    bool has_checksums; /* so that a sentence without one has lost its end */
    nmea_value_t of_channels[NMEA_VALUE_COUNT];
    nmea_pass_t pass;
} nmea_t;

static void rewind_rows(channel_log_t *log)
{
    nmea_t *nmea = log->reader;
    line_reader_rewind(&nmea->lines);
    nmea->pass = (nmea_pass_t){
        .fix = {.is_void = true, .time_s = NAN}, .zero_day = NAN, .clock.drops_late_rows = true};
}

/* Whether what comes before a line's first $ is the rest of a sentence, or noise. Some loggers put
 * a time there, or write comments. */
static bool starts_garbled(const char *line)
{
    const size_t length = strcspn(line, "$");
    if (strchr("#@!", *line) != NULL || strspn(line, " \t\x1A") == length)
        return false;
    for (size_t i = 0; i < length; i++) {
        if (line[i] == '*' || (line[i] != '\t' && (line[i] < ' ' || line[i] > '~')))
            return true;
    }
    return line[length] == '\0';
}

/* Moves to the next sound sentence of a kind that is read. */
static bool next_sentence(channel_log_t *log, nmea_fix_t *fix, fault_t *fault)
{
    nmea_t *nmea = log->reader;
    nmea_pass_t *pass = &nmea->pass;
    line_reader_t *lines = &nmea->lines;
    for (;;) {
        while (pass->next == NULL) {
            if (!line_reader_next(lines, fault))
                return false;
            if (starts_garbled(lines->line))
                channel_log_count_garbled(log, lines->number);
            pass->next = strchr(lines->line, '$');
        }
        const nmea_sentence_t sentence = nmea_sentence_at(pass->next);
        pass->next = strchr(pass->next + 1, '$');
        const bool is_whole = sentence.has_checksum || (!nmea->has_checksums && pass->next == NULL);
        const bool is_sound = sentence.is_sound && is_whole &&
                              (sentence.kind == NMEA_OTHER || nmea_sentence_read(&sentence, fix));
        if (is_sound && sentence.kind != NMEA_OTHER)
            return true;
        if (is_sound)
            continue;
        if (pass->next == NULL && lines->lacks_line_end &&
            strlen(sentence.text + sentence.size) < 3)
            return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s:%zu: the last sentence was cut short",
                           lines->name, lines->number);
        channel_log_count_garbled(log, lines->number);
        /* It may have begun another time. */
        pass->is_fix_open = false;
    }
}

static void merge(nmea_fix_t *fix, const nmea_fix_t *more)
{
    fix->is_void |= more->is_void;
    fix->day = isnan(fix->day) ? more->day : fix->day;
    for (size_t i = 0; i < NMEA_VALUE_COUNT; i++)
        fix->values[i] = isnan(fix->values[i]) ? more->values[i] : fix->values[i];
}

static bool has_position(const nmea_fix_t *fix)
{
    return !fix->is_void && !isnan(fix->values[NMEA_LATITUDE] + fix->values[NMEA_LONGITUDE]);
}

/* Gives the next time that has a position, once all of its sentences are in. */
static bool next_fix(channel_log_t *log, nmea_fix_t *fix, size_t *line, fault_t *fault)
{
    nmea_t *nmea = log->reader;
    nmea_pass_t *pass = &nmea->pass;
    while (!pass->has_ended) {
        nmea_fix_t more = {0};
        pass->has_ended = !next_sentence(log, &more, &pass->ending);
        if (!pass->has_ended && isnan(more.time_s)) {
            pass->is_fix_open &= !more.is_void;
            if (pass->is_fix_open)
                merge(&pass->fix, &more);
            continue;
        }
        pass->is_fix_open = true;
        if (!pass->has_ended && fabs(more.time_s - pass->fix.time_s) < 1e-4) {
            merge(&pass->fix, &more);
            continue;
        }
        *fix = pass->fix;
        *line = pass->fix_line;
        pass->fix = more;
        pass->fix_line = nmea->lines.number;
        if (has_position(fix))
            return true;
    }
    return pass->ending.verdict != VERDICT_OK && FAIL_WITH(fault, &pass->ending);
}

/* Only RMC has a date. Without one, a day ends when the time starts again. */
static row_outcome_t step_clock(channel_log_t *log, const nmea_fix_t *fix, size_t line,
                                fault_t *fault)
{
    nmea_pass_t *pass = &((nmea_t *)log->reader)->pass;
    const double step_s = pass->clock.has_begun ? fix->time_s - pass->last_time_s : 0;
    double midnight_s = pass->midnight_s;
    if (step_s < -SECONDS_PER_DAY / 2.0)
        midnight_s += SECONDS_PER_DAY;
    if (step_s > SECONDS_PER_DAY - MAX_LATENESS_S)
        midnight_s -= SECONDS_PER_DAY;
    /* A date can lag behind midnight, or be wrong until the almanac comes, so it counts only
     * across a break. */
    const bool runs_on = fabs(step_s + midnight_s - pass->midnight_s) <= MAX_LATENESS_S;
    if (!runs_on && !isnan(fix->day - pass->zero_day))
        midnight_s = (fix->day - pass->zero_day) * SECONDS_PER_DAY;
    const row_outcome_t outcome =
        log_clock_step(&pass->clock, log, midnight_s + fix->time_s, line, fault);
    if (outcome == ROW_TAKEN) {
        pass->midnight_s = midnight_s;
        pass->last_time_s = fix->time_s;
        pass->zero_day = isnan(fix->day) ? pass->zero_day : fix->day - midnight_s / SECONDS_PER_DAY;
    }
    return outcome;
}

static bool advance(channel_log_t *log, fault_t *fault)
{
    nmea_t *nmea = log->reader;
    nmea_fix_t fix = {0};
    size_t line = 0;
    row_outcome_t outcome = ROW_PASSED_OVER;
    while (outcome == ROW_PASSED_OVER && next_fix(log, &fix, &line, fault))
        outcome = step_clock(log, &fix, line, fault);
    log->time_s = nmea->pass.clock.time_s;
    for (size_t i = 0; i < log->channel_count; i++)
        log->values[i] = fix.values[nmea->of_channels[i]];
    return outcome == ROW_TAKEN;
}

/* Whether most of its first fixes have them. A program may add sentences of its own that do not. */
static bool find_checksums(line_reader_t *lines)
{
    size_t with = 0;
    size_t without = 0;
    line_reader_rewind(lines);
    while (with + without < LINES_TO_SURVEY && line_reader_next(lines, &(fault_t){0})) {
        const char *start = strchr(lines->line, '$');
        if (start == NULL)
            continue;
        const nmea_sentence_t sentence = nmea_sentence_at(start);
        with += sentence.kind != NMEA_OTHER && sentence.has_checksum;
        without += sentence.kind != NMEA_OTHER && !sentence.has_checksum;
    }
    return with >= without;
}

/* It has a channel for each thing that its first fixes give. */
static bool add_channels(channel_log_t *log, fault_t *fault)
{
    static const char *const headings[NMEA_VALUE_COUNT][2] = {
        {"latitude", "deg"}, {"longitude", "deg"}, {"speed", "knots"}, {"course", "deg"},
        {"altitude", "m"},   {"satellites", ""},   {"hdop", ""}};
    nmea_t *nmea = log->reader;
    nmea_fix_t all = {0};
    nmea_fix_t fix = {0};
    fault_t reading = {0};
    size_t line = 0;
    rewind_rows(log);
    if (!next_fix(log, &all, &line, &reading))
        return fault_is_benign(&reading)
                   ? FAIL(fault, "%s: is NMEA, but has no sound RMC, GGA or GLL with a fix",
                          log->name)
                   : FAIL(fault, "%s", reading.text);
    for (size_t count = 1; count < FIXES_TO_SURVEY && next_fix(log, &fix, &line, &reading); count++)
        merge(&all, &fix);
    /* A receiver gives no course until it moves. */
    all.values[NMEA_COURSE] = all.values[NMEA_SPEED];
    for (nmea_value_t value = 0; value < NMEA_VALUE_COUNT; value++) {
        if (isnan(all.values[value]))
            continue;
        nmea->of_channels[log->channel_count] = value;
        channel_log_add_channel(log, headings[value][0], headings[value][1], 0, fault);
    }
    return true;
}

static void release(channel_log_t *log)
{
    line_reader_close(&((nmea_t *)log->reader)->lines);
}

bool nmea_open(channel_log_t *log, line_reader_t *lines, fault_t *fault)
{
    nmea_t *nmea = log->reader = memory_zeroed(1, sizeof *nmea);
    nmea->lines = *lines;
    nmea->lines.allows_zeros = true;
    log->rewind = rewind_rows;
    log->advance = advance;
    log->release = release;
    if (nmea->lines.is_abandoned)
        return FAIL(fault, "%s: NMEA with zero bytes in it can be read from a file, but not a pipe",
                    log->name);
    nmea->has_checksums = find_checksums(&nmea->lines);
    return add_channels(log, fault);
}
