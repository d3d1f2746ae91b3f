#include "formats/loggers/vbo_header.h"

#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/loggers/channel_units.h"

#include <math.h>
#include <string.h>
#include <strings.h>

#define SPACES " \t"

typedef enum {
    SECTION_OTHER = -1,
    SECTION_HEADER,
    SECTION_UNITS,
    SECTION_COLUMNS,
    SECTION_GATES,
    SECTION_CIRCUIT,
    SECTION_DATA,
} section_t;

typedef struct {
    log_channel_t *items;
    size_t count, capacity;
} name_array_t;

typedef struct {
    name_array_t long_names, units, short_names;
    size_t blank_count; /* of the lines that have followed the last unit */
    double rate_hz;
} sections_t;

bool vbo_read_number(const char *text, double *number)
{
    parsed_number_t parsed;
    if (!number_parse_plain(text + (*text == '+' && text[1] != '-'), &parsed))
        return text_to_number(text, strchr(text, '.') != NULL ? COMMA_GROUPS : POINT_GROUPS,
                              number) == NULL;
    *number = parsed.value;
    return true;
}

static bool add_name(name_array_t *array, const char *name, const line_reader_t *lines,
                     fault_t *fault)
{
    if (array->count == MAX_CHANNELS)
        return REFUSE_AT(lines, fault, "more channels than the limit of %d", MAX_CHANNELS);
    array->items =
        memory_grow(array->items, &array->capacity, array->count + 1, sizeof *array->items);
    log_channel_t *item = &array->items[array->count++];
    *item = (log_channel_t){0};
    snprintf(item->name, sizeof item->name, "%s", name);
    return true;
}

/* A blank line between two units is a channel that has none. */
static bool add_unit(sections_t *sections, const char *text, const line_reader_t *lines,
                     fault_t *fault)
{
    if (*text == '\0') {
        sections->blank_count++;
        return true;
    }
    bool ok = true;
    for (; ok && sections->blank_count != 0; sections->blank_count--)
        ok = add_name(&sections->units, "", lines, fault);
    return ok && add_name(&sections->units, strcmp(text, "(null)") != 0 ? text : "", lines, fault);
}

static bool add_words(name_array_t *array, char *text, const line_reader_t *lines, fault_t *fault)
{
    char *rest = NULL;
    const char *word = strtok_r(text, SPACES, &rest);
    while (word != NULL && add_name(array, word, lines, fault))
        word = strtok_r(NULL, SPACES, &rest);
    return word == NULL;
}

static bool add_gate(vbo_header_t *header, char *text, const line_reader_t *lines, fault_t *fault)
{
    static const char *const kinds[] = {"Start", "Split", NULL};
    char *rest = NULL;
    const char *kind = strtok_r(text, SPACES, &rest);
    if (kind == NULL || text_find_name(kinds, kind) < 0)
        return true;
    vbo_gate_t gate = {.is_start = text_find_name(kinds, kind) == 0};
    for (size_t i = 0; i < COUNT_OF(gate.numbers); i++) {
        const char *word = strtok_r(NULL, SPACES "\xC2\xAC", &rest);
        if (word == NULL || !vbo_read_number(word, &gate.numbers[i]))
            return REFUSE_AT(lines, fault, "%s needs four numbers, for its two points", kind);
    }
    if (header->gate_count == MAX_SECTORS)
        return REFUSE_AT(lines, fault, "more lines than the limit of %d", MAX_SECTORS);
    header->gates[header->gate_count++] = gate;
    return true;
}

/* What follows a key and a colon, or else NULL. */
static const char *value_of(const char *text, const char *key)
{
    if (strncasecmp(text, key, strlen(key)) != 0)
        return NULL;
    text += strlen(key);
    text += strspn(text, SPACES);
    return *text == ':' ? text + 1 + strspn(text + 1, SPACES) : NULL;
}

static void read_comment(sections_t *sections, origin_t *origin, const char *text)
{
    const struct {
        const char *key;
        char *field;
    } notes[] = {{"Venue", origin->track},
                 {"Track", origin->track},
                 {"Circuit", origin->track},
                 {"Vehicle", origin->car},
                 {"Driver", origin->driver}};
    for (size_t i = 0; i < COUNT_OF(notes); i++) {
        if (value_of(text, notes[i].key) != NULL)
            origin_set(notes[i].field, value_of(text, notes[i].key));
    }
    const char *rate = value_of(text, "Log Rate (Hz)");
    if (rate != NULL && !(vbo_read_number(rate, &sections->rate_hz) && sections->rate_hz > 0))
        sections->rate_hz = 0;
}

static char *trim(char *line)
{
    size_t length = strlen(line);
    while (length != 0 && strchr(SPACES, line[length - 1]) != NULL)
        line[--length] = '\0';
    return line + strspn(line, SPACES);
}

static bool read_sections(vbo_header_t *header, sections_t *sections, origin_t *origin,
                          line_reader_t *lines, fault_t *fault)
{
    static const char *const titles[] = {"[header]",    "[channel units]",   "[column names]",
                                         "[laptiming]", "[circuit details]", "[data]",
                                         NULL};
    static const char circuit[] = "circuit ";
    section_t section = SECTION_OTHER;
    bool ok = true;
    while (ok && section != SECTION_DATA && line_reader_next(lines, fault)) {
        char *text = trim(lines->line);
        if (*text == '[' && text[strlen(text) - 1] == ']')
            section = (section_t)text_find_name(titles, text);
        else if (lines->lacks_line_end)
            break;
        else if (section == SECTION_HEADER && *text != '\0')
            ok = add_name(&sections->long_names, text, lines, fault);
        else if (section == SECTION_UNITS)
            ok = add_unit(sections, text, lines, fault);
        else if (section == SECTION_COLUMNS)
            ok = add_words(&sections->short_names, text, lines, fault);
        else if (section == SECTION_GATES)
            ok = add_gate(header, text, lines, fault);
        else if (section == SECTION_CIRCUIT && strncasecmp(text, circuit, strlen(circuit)) == 0)
            origin_set(origin->track, text + strlen(circuit));
        else
            read_comment(sections, origin, text);
    }
    header->line_count = lines->number;
    return section == SECTION_DATA ||
           (ok && FAIL(fault, "%s:%zu: the file ends with no [data] section", lines->name,
                       lines->number));
}

/* Most writers list units only for the channels after the standard ones, and some for all. Blank
 * lines at the end of the list could be units or not, so then only a full list can be placed. */
static void place_units(vbo_header_t *header, const sections_t *sections)
{
    const size_t count = sections->units.count;
    const size_t spare = sections->blank_count != 0 ? sections->blank_count - 1 : 0;
    if (count > header->column_count || (spare != 0 && count + spare < header->column_count))
        return;
    const size_t first = spare != 0 ? 0 : header->column_count - count;
    for (size_t i = 0; i < count; i++)
        snprintf(header->columns[first + i].unit, MAX_UNIT_BYTES + 1, "%.31s",
                 sections->units.items[i].name);
}

/* The unit that ends a name in [header]: "velocity kmh", "LatAcc g" or "yaw rate deg/s". */
static const char *unit_in_long_name(const char *name)
{
    const char *space = strrchr(name, ' ');
    if (space == NULL)
        return NULL;
    role_source_t source = {0};
    const bool is_unit = strchr(space, '/') != NULL ||
                         channel_unit_read(MEASURE_SPEED, space + 1, &source) ||
                         channel_unit_read(MEASURE_ACCELERATION, space + 1, &source) ||
                         channel_unit_read(MEASURE_LENGTH, space + 1, &source);
    return is_unit ? space + 1 : NULL;
}

/* In either list, the name of the same channel. */
static const char *long_name_of(const sections_t *sections, const log_channel_t *column,
                                size_t index)
{
    const name_array_t *names = &sections->long_names;
    if (sections->short_names.count == 0 || sections->short_names.count == names->count)
        return names->items[index].name;
    const size_t length = strlen(column->name);
    for (size_t i = 0; i < names->count; i++) {
        const char *name = names->items[i].name;
        if (strncasecmp(name, column->name, length) == 0 && name[length] == ' ')
            return name;
    }
    return "";
}

static void name_columns(vbo_header_t *header, const sections_t *sections)
{
    static const char *const standard[][2] = {
        {"height", "m"},  {"heading", "deg"}, {"LatAcc", "g"},      {"LongAcc", "g"},
        {"VertAcc", "g"}, {"avitime", "ms"},  {"avisynctime", "ms"}};
    const bool has_short_names = sections->short_names.count != 0;
    const name_array_t *names = has_short_names ? &sections->short_names : &sections->long_names;
    header->column_count = names->count;
    header->columns = memory_zeroed(names->count + 1, sizeof *header->columns);
    for (size_t i = 0; i < names->count; i++)
        header->columns[i] = names->items[i];
    place_units(header, sections);
    for (size_t i = 0; i < names->count; i++) {
        log_channel_t *column = &header->columns[i];
        const char *long_name = long_name_of(sections, column, i);
        const char *unit = unit_in_long_name(long_name);
        if (unit != NULL && !has_short_names)
            column->name[unit - long_name - 1] = '\0';
        for (size_t j = 0; unit == NULL && j < COUNT_OF(standard); j++) {
            const bool is_unsure = *column->unit == '\0' || strcmp(column->unit, "s") == 0;
            unit =
                is_unsure && text_names_match(standard[j][0], column->name) ? standard[j][1] : NULL;
        }
        if (unit != NULL)
            snprintf(column->unit, sizeof column->unit, "%.31s", unit);
        column->rate_hz = sections->rate_hz;
    }
}

/* Of the next row; or 0. */
static size_t count_values(line_reader_t *lines)
{
    size_t count = 0;
    while (count == 0 && line_reader_next(lines, &(fault_t){0}) && !lines->lacks_line_end) {
        for (const char *text = lines->line; *(text += strspn(text, SPACES)) != '\0'; count++)
            text += strcspn(text, SPACES);
    }
    return count;
}

bool vbo_header_read(vbo_header_t *header, origin_t *origin, line_reader_t *lines, fault_t *fault)
{
    sections_t sections = {0};
    *header = (vbo_header_t){0};
    line_reader_rewind(lines);
    const bool ok = read_sections(header, &sections, origin, lines, fault);
    /* Some writers leave spaces in [column names], where they part one name from the next. */
    const size_t width = ok ? count_values(lines) : 0;
    if (width != 0 && width != sections.short_names.count && width == sections.long_names.count)
        sections.short_names.count = 0;
    if (ok)
        name_columns(header, &sections);
    memory_free(sections.long_names.items);
    memory_free(sections.units.items);
    memory_free(sections.short_names.items);
    return ok;
}

void vbo_header_free(vbo_header_t *header)
{
    memory_free(header->columns);
}

enum { LATITUDE_FIRST = 1, EAST_POSITIVE = 2, IN_DEGREES = 4, READING_COUNT = 8 };

static geo_point_t read_point(const double numbers[2], unsigned reading)
{
    const size_t latitude = reading & LATITUDE_FIRST ? 0 : 1;
    const double per_degree = reading & IN_DEGREES ? 1 : 60;
    const double east = reading & EAST_POSITIVE ? 1 : -1;
    return (geo_point_t){numbers[latitude] / per_degree, east * numbers[1 - latitude] / per_degree};
}

static double degrees_apart(geo_point_t a, geo_point_t b)
{
    return hypot(a.latitude_deg - b.latitude_deg, a.longitude_deg - b.longitude_deg);
}

void vbo_header_place_gates(const vbo_header_t *header, geo_point_t on_path, lap_marks_t *laps)
{
    /* A logger keeps the lines of the last circuit until it is given others. */
    const double farthest_deg = 1;
    for (const vbo_gate_t *gate = header->gates; gate < header->gates + header->gate_count;
         gate++) {
        unsigned best = 0;
        for (unsigned reading = 1; reading < READING_COUNT; reading++) {
            if (degrees_apart(read_point(gate->numbers, reading), on_path) <
                degrees_apart(read_point(gate->numbers, best), on_path))
                best = reading;
        }
        const geo_line_t line = {
            2, {read_point(gate->numbers, best), read_point(gate->numbers + 2, best)}};
        if (degrees_apart(line.points[0], on_path) > farthest_deg ||
            degrees_apart(line.points[1], on_path) > farthest_deg)
            continue;
        if (gate->is_start)
            laps->start_line = line;
        else if (laps->split_line_count < COUNT_OF(laps->split_lines))
            laps->split_lines[laps->split_line_count++] = line;
    }
}
