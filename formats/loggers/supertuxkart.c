/* Lines of "key: value", and then for each kart a count and that many rows of numbers. */
#include "formats/loggers/supertuxkart.h"

#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/loggers/supertuxkart_laps.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { MAX_KARTS = 64, MAX_ROWS = 1000000, MAX_LAPS = 9999, OLDEST_VERSION = 3, NEWEST_VERSION };

static const struct {
    const char *name, *unit;
} columns[KART_NUMBERS] = {
    {"time", "s"},
    {"x", "m"},
    {"y", "m"},
    {"z", "m"},
    {"qx", ""},
    {"qy", ""},
    {"qz", ""},
    {"qw", ""},
    {"speed", "m/s"},
    {"steer", ""},
    {"suspension0", "m"},
    {"suspension1", "m"},
    {"suspension2", "m"},
    {"suspension3", "m"},
    {"skidding_state", ""},
    {"attachment", ""},
    {"nitro_amount", ""},
    {"item_amount", ""},
    {"item_type", ""},
    {"special_value", ""},
    {"race_distance", "m"},
    {"nitro_usage", ""},
    {"zipper_usage", ""},
    {"skidding_effect", ""},
    {"red_skidding", ""},
    {"jumping", ""},
};

typedef struct {
    kart_race_t race;
    kart_drive_t karts[MAX_KARTS];
    size_t own_kart;
    kart_row_t *rows; /* of one kart after another */
    size_t row_count, row_capacity;
    size_t places[KART_NUMBERS]; /* in a row, of each number on a line */
    size_t number_count;
    fault_t ending;
    size_t next_row;
} reader_t;

/* What follows "key:", or NULL. */
static char *value_of(char *line, const char *key)
{
    const size_t size = strlen(key);
    if (strncasecmp(line, key, size) != 0 || line[size] != ':')
        return NULL;
    return line + size + 1 + strspn(line + size + 1, " \t");
}

bool supertuxkart_recognises(line_reader_t *lines)
{
    static const char *const second_keys[] = {"stk_version", "kart", "difficulty"};
    fault_t ignored = {0};
    bool is_replay = false;
    line_reader_rewind(lines);
    if (line_reader_next(lines, &ignored) && value_of(lines->line, "version") != NULL &&
        line_reader_next(lines, &ignored)) {
        for (size_t i = 0; i < COUNT_OF(second_keys); i++)
            is_replay |= value_of(lines->line, second_keys[i]) != NULL;
    }
    line_reader_rewind(lines);
    return is_replay;
}

static void rewind_rows(channel_log_t *log)
{
    ((reader_t *)log->reader)->next_row = 0;
}

static bool advance(channel_log_t *log, fault_t *fault)
{
    reader_t *reader = log->reader;
    const kart_drive_t *kart = &reader->karts[reader->own_kart];
    if (reader->next_row == kart->count)
        return FAIL_WITH(fault, &reader->ending);
    const double *numbers = kart->rows[reader->next_row++].numbers;
    log->time_s = numbers[KART_TIME];
    for (size_t i = 0; i < log->channel_count; i++)
        log->values[i] = numbers[reader->places[i + 1]];
    return true;
}

static void release(channel_log_t *log)
{
    memory_free(((reader_t *)log->reader)->rows);
}

static bool cut_short(const line_reader_t *lines, fault_t *fault)
{
    return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s:%zu: the replay was cut short", lines->name,
                   lines->number);
}

static bool next_line(line_reader_t *lines, fault_t *fault)
{
    while (line_reader_next(lines, fault)) {
        if (lines->line[strspn(lines->line, " \t")] != '\0')
            return true;
    }
    return cut_short(lines, fault);
}

/* If the line has that key. */
static bool read_setting(const line_reader_t *lines, const char *key, double most, double *number,
                         fault_t *fault)
{
    const char *value = value_of(lines->line, key);
    if (value == NULL || (text_to_number(value, POINT_IS_DECIMAL, number) == NULL && *number >= 0 &&
                          *number <= most))
        return true;
    return lines->lacks_line_end
               ? cut_short(lines, fault)
               : FAIL(fault, "%s:%zu: %s is '%.80s', but must be a number from 0 to %.0f",
                      lines->name, lines->number, key, value, most);
}

static size_t put_character(char *text, uint32_t code)
{
    static const uint8_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    const size_t tail = (size_t)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    text[0] = (char)(leads[tail] | code >> 6 * tail);
    for (size_t i = 1; i <= tail; i++)
        text[i] = (char)(0x80 | (code >> 6 * (tail - i) & 0x3F));
    return tail + 1;
}

/* The game spells spaces, and all that is not ASCII, as in XML: "&#x2606;". */
static void decode_name(char *name)
{
    char *decoded = name;
    while (*name != '\0') {
        char *end = name;
        const bool is_hex = strncmp(name, "&#x", 3) == 0;
        const unsigned long code =
            strncmp(name, "&#", 2) == 0 ? strtoul(name + 2 + is_hex, &end, is_hex ? 16 : 10) : 0;
        if (*end == ';' && code != 0 && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF)) {
            decoded += put_character(decoded, (uint32_t)code);
            name = end + 1;
        } else {
            *decoded++ = *name++;
        }
    }
    *decoded = '\0';
}

static bool add_kart(channel_log_t *log, const line_reader_t *lines, char *value, fault_t *fault)
{
    reader_t *reader = log->reader;
    if (reader->race.kart_count == MAX_KARTS)
        return FAIL(fault, "%s:%zu: more karts than the limit of %d", lines->name, lines->number,
                    MAX_KARTS);
    if (reader->race.kart_count++ != reader->own_kart)
        return true;
    char *driver = value + strcspn(value, " ");
    if (*driver != '\0')
        *driver++ = '\0';
    decode_name(driver);
    origin_set(log->origin.car, value);
    origin_set(log->origin.driver, driver);
    return true;
}

/* Stops at the first kart's count. */
static bool read_header(channel_log_t *log, line_reader_t *lines, fault_t *fault)
{
    reader_t *reader = log->reader;
    double version = 0;
    double is_reversed = 0;
    if (!next_line(lines, fault) || !read_setting(lines, "version", INT32_MAX, &version, fault))
        return false;
    if (version != OLDEST_VERSION && version != NEWEST_VERSION)
        return FAIL_AS(fault, VERDICT_UNSUPPORTED,
                       "%s:1: only versions 3 and 4 of SuperTuxKart's replays can be read, and "
                       "this is %g",
                       lines->name, version);
    reader->race.has_distances = version == NEWEST_VERSION;
    while (value_of(lines->line, "size") == NULL) {
        char *kart = value_of(lines->line, "kart");
        const char *track = value_of(lines->line, "track");
        if (track != NULL) {
            char name[ORIGIN_BYTES];
            snprintf(name, sizeof name, "%.200s%s", track, is_reversed != 0 ? " (reverse)" : "");
            origin_set(log->origin.track, name);
        }
        if ((kart != NULL && !add_kart(log, lines, kart, fault)) ||
            !read_setting(lines, "reverse", 1, &is_reversed, fault) ||
            !read_setting(lines, "laps", MAX_LAPS, &reader->race.lap_count, fault) ||
            !read_setting(lines, "min_time", 1e6, &reader->race.winning_time_s, fault) ||
            !next_line(lines, fault))
            return false;
    }
    return reader->own_kart < reader->race.kart_count ||
           FAIL(fault, "%s: there is no kart %zu; it lists %zu, which count from 0", lines->name,
                reader->own_kart, reader->race.kart_count);
}

static bool parse_row(const reader_t *reader, kart_row_t *row, line_reader_t *lines, fault_t *fault)
{
    char *rest = NULL;
    size_t count = 0;
    for (const char *word = strtok_r(lines->line, " \t", &rest); word != NULL;
         word = strtok_r(NULL, " \t", &rest), count++) {
        if (count >= reader->number_count)
            continue;
        const size_t place = reader->places[count];
        if (text_to_number(word, POINT_IS_DECIMAL, &row->numbers[place]) != NULL ||
            !(fabs(row->numbers[place]) < 1e12))
            return FAIL(fault, "%s:%zu: %s '%.80s' is not a number that the game writes",
                        lines->name, lines->number, columns[place].name, word);
    }
    return count == reader->number_count ||
           FAIL(fault, "%s:%zu: the row has %zu numbers, and must have %zu", lines->name,
                lines->number, count, reader->number_count);
}

static bool read_row(reader_t *reader, kart_drive_t *kart, line_reader_t *lines, fault_t *fault)
{
    kart_row_t row = {{0}};
    fault_t parsing = {0};
    if (!next_line(lines, fault))
        return false;
    if (!parse_row(reader, &row, lines, &parsing))
        return lines->lacks_line_end ? cut_short(lines, fault) : FAIL(fault, "%s", parsing.text);
    if (reader->row_count == MAX_ROWS)
        return FAIL(fault, "%s:%zu: more rows than the limit of %d", lines->name, lines->number,
                    MAX_ROWS);
    if (kart->count != 0 &&
        row.numbers[KART_TIME] < reader->rows[reader->row_count - 1].numbers[KART_TIME])
        return FAIL(fault, "%s:%zu: the time goes back", lines->name, lines->number);
    reader->rows =
        memory_grow(reader->rows, &reader->row_capacity, reader->row_count + 1, sizeof row);
    reader->rows[reader->row_count++] = row;
    kart->count++;
    return true;
}

static bool read_kart(reader_t *reader, size_t index, line_reader_t *lines, fault_t *fault)
{
    kart_drive_t *kart = &reader->karts[index];
    double size = NAN;
    if ((index != 0 && !next_line(lines, fault)) ||
        !read_setting(lines, "size", MAX_ROWS, &size, fault))
        return false;
    if (isnan(size))
        return lines->lacks_line_end
                   ? cut_short(lines, fault)
                   : FAIL(fault, "%s:%zu: kart %zu's rows must begin with 'size:'", lines->name,
                          lines->number, index);
    while ((double)kart->count < size) {
        if (!read_row(reader, kart, lines, fault))
            return false;
    }
    return true;
}

static bool read_karts(reader_t *reader, line_reader_t *lines, fault_t *fault)
{
    fault_t *ending = &reader->ending;
    for (size_t i = 0; i < reader->race.kart_count && read_kart(reader, i, lines, ending); i++)
        continue;
    while (ending->verdict == VERDICT_OK && line_reader_next(lines, ending)) {
        if (lines->line[strspn(lines->line, " \t")] != '\0')
            fault_set(ending, VERDICT_ERROR, "%s:%zu: there are more rows than 'size:' says",
                      lines->name, lines->number);
    }
    const bool has_rows = reader->karts[reader->own_kart].count != 0;
    if (!fault_is_benign(ending) || (!has_rows && ending->verdict != VERDICT_OK))
        return FAIL_WITH(fault, ending);
    if (!has_rows)
        return FAIL(fault, "%s: kart %zu has no rows", lines->name, reader->own_kart);
    for (size_t i = 0, first = 0; i < reader->race.kart_count; first += reader->karts[i++].count)
        reader->karts[i].rows = reader->rows + first;
    return true;
}

static void add_channels(channel_log_t *log, reader_t *reader)
{
    for (size_t place = 0; place < KART_NUMBERS; place++) {
        if (!reader->race.has_distances && place >= KART_FIRST_NEW && place <= KART_DISTANCE)
            continue;
        reader->places[reader->number_count++] = place;
        if (place != KART_TIME)
            channel_log_add_channel(log, columns[place].name, columns[place].unit, 0,
                                    &(fault_t){0});
    }
    /* Its axes are left-handed. */
    log->roles[ROLE_X] = (role_source_t){KART_X - 1, .scale = 1};
    log->roles[ROLE_Y] = (role_source_t){KART_Y - 1, .scale = 1};
    log->roles[ROLE_Z] = (role_source_t){KART_Z - 1, .scale = -1};
    log->roles[ROLE_SPEED] = (role_source_t){KART_SPEED - 1, .scale = 1};
    log->roles[ROLE_STEER] = (role_source_t){KART_STEER - 1, .scale = 1};
}

channel_log_t *supertuxkart_open(line_reader_t *lines, const log_choices_t *choices, fault_t *fault)
{
    channel_log_t *log = channel_log_create(lines->name, "SuperTuxKart");
    reader_t *reader = log->reader = memory_zeroed(1, sizeof *reader);
    reader->race.karts = reader->karts;
    reader->own_kart = choices->has_car ? (size_t)choices->car : 0;
    log->rewind = rewind_rows;
    log->advance = advance;
    log->release = release;
    const bool has_header = read_header(log, lines, fault);
    add_channels(log, reader);
    if (!has_header || !read_karts(reader, lines, fault)) {
        channel_log_close(log);
        return NULL;
    }
    if (reader->race.kart_count > 1 && !choices->has_car)
        fault_set(&log->warning, VERDICT_ERROR,
                  "%s: has %zu karts, and kart 0 is read; --follow chooses another", log->name,
                  reader->race.kart_count);
    supertuxkart_mark_laps(&log->laps, &reader->race, reader->own_kart);
    return log;
}
