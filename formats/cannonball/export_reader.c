/* The file is big-endian and unaligned. It has pointers, and no lengths. */
#include "formats/cannonball/export_reader.h"

#include "engine/art/catalogue.h"
#include "engine/math/fixed.h"
#include "formats/cannonball/height_pattern.h"

#include <math.h>

/* Places in the header, and in a stage's record. */
enum {
    START_LINE_AT = 4,
    PATHS_AT = 5,
    STAGES_AT = 9,
    SKIES_AT = 101,
    GROUNDS_AT = 105,
    SCENERIES_AT = 109,
    HILLS_AT = 113,
    HEADER_BYTES = 117,
};
enum { SKY, CENTRE_STRIPE, STRIPE, ROAD_SIDE, SURFACE, GROUND, CURVES, CHANGES, SCENERY };

enum {
    POSITIONS_PER_SEGMENT = 4,
    POSITION_METRES = 2,
    START_WIDTH = 450,
    END_OF_LIST = 0x7FFF,
    MAX_LIST_ENTRIES = 4096,
    END_OF_HEIGHTS = -1,
    IDLE_PATTERN = 0, /* the height pattern that runs, over and over, when no other does */
};

_Static_assert(CANNONBALL_SEGMENTS *POSITIONS_PER_SEGMENT == CANNONBALL_POSITIONS,
               "both are a stage");

/* After a fault, everything reads as 0. */
typedef struct {
    cannonball_export_t *parsed;
    const bytes_t *contents;
    const char *name;
    fault_t *fault;
    int32_t stage;
    bool has_failed;
} reader_t;

static void report_damage(reader_t *reader, size_t at, const char *what, const char *problem)
{
    if (!reader->has_failed)
        fault_set(reader->fault, VERDICT_ERROR, "%s: byte %zu: %s of stage %d %s", reader->name, at,
                  what, (int)reader->stage + 1, problem);
    reader->has_failed = true;
}

static uint32_t number_at(reader_t *reader, size_t at, size_t width_bytes, const char *what)
{
    uint32_t number = 0;
    if (at + width_bytes > reader->contents->size)
        report_damage(reader, at, what, "is past the end; the file is cut short or damaged");
    for (size_t i = 0; i < width_bytes && !reader->has_failed; i++)
        number = number << 8 | reader->contents->data[at + i];
    return number;
}

static int32_t word_at(reader_t *reader, size_t at, const char *what)
{
    return (int32_t)(number_at(reader, at, 2, what) ^ 0x8000) - 0x8000;
}

static int32_t byte_at(reader_t *reader, size_t at, const char *what)
{
    return (int32_t)number_at(reader, at, 1, what);
}

static size_t read_pointer(reader_t *reader, size_t at, const char *what)
{
    const size_t target = number_at(reader, at, 4, what);
    if (target < HEADER_BYTES || target >= reader->contents->size)
        report_damage(reader, at, what,
                      "points outside the file's data; the file is cut short or damaged");
    return reader->has_failed ? 0 : target;
}

/* A table is pointers, up to where the first of them points. */
static size_t look_up(reader_t *reader, size_t table_at, int32_t index, const char *what)
{
    const size_t table = read_pointer(reader, table_at, what);
    const size_t first = read_pointer(reader, table, what);
    const size_t at = table + 4 * (size_t)(uint16_t)index;
    if (first > table && at >= first)
        report_damage(reader, table, what, "is not in its table");
    return read_pointer(reader, at, what);
}

/* The top four bits of each channel are the low twelve, and the fifth bits are above those. */
static colour_t colour_at(reader_t *reader, size_t at)
{
    const uint32_t word = number_at(reader, at, 2, "a colour");
    colour_t colour = 0;
    for (uint32_t channel = 0; channel < 3; channel++)
        colour = colour << 8 |
                 ((word >> 4 * channel & 15) << 1 | (word >> (12 + channel) & 1)) * 255 / 31;
    return colour;
}

static uint32_t lightness(colour_t colour)
{
    return (colour >> 16) + (colour >> 8 & 255) + (colour & 255);
}

/* Bands of road take two colours in turn, and a stripe is in one of them. */
static colour_t lighter_at(reader_t *reader, size_t at)
{
    const colour_t first = colour_at(reader, at);
    const colour_t second = colour_at(reader, at + 2);
    return lightness(first) > lightness(second) ? first : second;
}

static void read_colours(reader_t *reader, cannonball_stage_t *stage, const size_t offsets[])
{
    enum { SKY_BYTES = 128, GROUND_BYTES = 32 };
    const size_t sky =
        look_up(reader, SKIES_AT, word_at(reader, offsets[SKY], "the sky"), "the sky");
    const size_t ground =
        look_up(reader, GROUNDS_AT, word_at(reader, offsets[GROUND], "the ground"), "the ground");
    const colour_t ends[2] = {colour_at(reader, sky), colour_at(reader, sky + SKY_BYTES - 2)};
    const bool darkens = lightness(ends[0]) > lightness(ends[1]);
    stage->zenith = ends[darkens];
    stage->sky = colour_at(reader, sky + SKY_BYTES / 2);
    stage->horizon = ends[!darkens];
    stage->ground = colour_at(reader, ground + GROUND_BYTES / 2);
    stage->shoulder = lighter_at(reader, offsets[ROAD_SIDE]);
    stage->road = lighter_at(reader, offsets[SURFACE]);
    stage->line = lighter_at(reader, offsets[CENTRE_STRIPE]);
    stage->kerb = lighter_at(reader, offsets[STRIPE]);
}

/* Its list of curves says the same, but not always with left and right the same way round. */
static void read_path(reader_t *reader, cannonball_stage_t *stage)
{
    const size_t path =
        read_pointer(reader, PATHS_AT, "the path") + (size_t)reader->stage * CANNONBALL_PATH_BYTES;
    double heading = 0;
    for (size_t i = 0; i <= CANNONBALL_SEGMENTS; i++) {
        const size_t at = path + 4 * (size_t)POSITIONS_PER_SEGMENT * i;
        const int32_t x = word_at(reader, at, "the path");
        const int32_t y = word_at(reader, at + 2, "the path");
        if (fabs(hypot(x, y) / 4096 - 1) > 0.25)
            report_damage(reader, at, "the path", "has a step that is no direction");
        if (i != 0)
            stage->segments[i - 1].turn = remainder(atan2(x, y) - heading, 2 * M_PI);
        heading = atan2(x, y);
    }
}

/* The height pattern that is being driven. */
typedef struct {
    int32_t index, done;
    height_type_t type;
    height_profile_t profile;
} height_run_t;

static void start_heights(reader_t *reader, height_run_t *run, int32_t index)
{
    static const char what[] = "a height pattern";
    const size_t at = look_up(reader, HILLS_AT, index, what);
    const int32_t type = byte_at(reader, at, what);
    if (type >= HEIGHT_TYPE_COUNT)
        report_damage(reader, at, what, "is of no known type");
    height_pattern_t pattern = {(height_type_t)(reader->has_failed ? 0 : type),
                                byte_at(reader, at + 1, what), byte_at(reader, at + 2, what),
                                byte_at(reader, at + 3, what),
                                .delay = word_at(reader, at + 2, what)};
    while (type != HEIGHT_NEW_HORIZON && !reader->has_failed) {
        const int32_t entry = word_at(reader, at + 4 + 2 * pattern.count, what);
        if (entry == END_OF_HEIGHTS)
            break;
        if (pattern.count == MAX_PATTERN_ENTRIES)
            report_damage(reader, at, what, "has more entries than the limit of 256");
        else
            pattern.entries[pattern.count++] = entry;
    }
    if (!height_profile_make(&run->profile, &pattern))
        report_damage(reader, at, what, "has a step or a multiplier of 0");
    run->index = index;
    run->done = 0;
    run->type = pattern.type;
    bool is_flat = true;
    for (int32_t i = 0; i < run->profile.length; i++)
        is_flat &= run->profile.slopes[i] == 0;
    reader->parsed->hills += !is_flat;
    reader->parsed->horizons += type == HEIGHT_HELD_HORIZON || type == HEIGHT_NEW_HORIZON;
}

/* `points` has the pattern that is asked for at each position. The game takes no other until that
 * one has ended. */
static void drive_heights(reader_t *reader, cannonball_stage_t *stage, const int32_t points[])
{
    height_run_t run;
    int32_t wanted = IDLE_PATTERN;
    start_heights(reader, &run, IDLE_PATTERN);
    for (int32_t position = 0; position < CANNONBALL_POSITIONS && !reader->has_failed; position++) {
        const bool has_ended = run.done >= run.profile.length;
        if (has_ended && wanted == run.index)
            wanted = IDLE_PATTERN;
        if (wanted == IDLE_PATTERN)
            wanted = points[position];
        else
            reader->parsed->ignored_heights += points[position] != IDLE_PATTERN;
        if (has_ended || (wanted != run.index && run.type == HEIGHT_SLOPE_CHANGES))
            start_heights(reader, &run, wanted);
        if (run.done < run.profile.length)
            stage->segments[position / POSITIONS_PER_SEGMENT].rise_m +=
                run.profile.slopes[run.done++] * POSITION_METRES;
    }
}

/* The position of a list's entry, or -1 after the last. */
static int32_t position_at(reader_t *reader, size_t list, size_t index, size_t entry_bytes,
                           const char *what)
{
    const int32_t position = (int32_t)number_at(reader, list + index * entry_bytes, 2, what);
    if (index == MAX_LIST_ENTRIES && position != END_OF_LIST)
        report_damage(reader, list, what, "has more entries than the limit of 4096");
    return position != END_OF_LIST && !reader->has_failed ? position : -1;
}

static void read_changes(reader_t *reader, cannonball_stage_t *stage, size_t list)
{
    static const char what[] = "the list of widths and heights";
    for (int32_t i = 0; i < CANNONBALL_SEGMENTS; i++)
        stage->segments[i].width = reader->stage == 0 ? START_WIDTH : CANNONBALL_MERGED_WIDTH;
    int32_t height_points[CANNONBALL_POSITIONS] = {IDLE_PATTERN};
    int32_t position = 0;
    int32_t reached = -1;
    for (size_t entry = 0; (position = position_at(reader, list, entry, 8, what)) >= 0; entry++) {
        const bool is_width = word_at(reader, list + 8 * entry + 2, what) != 0;
        const int32_t value = word_at(reader, list + 8 * entry + 4, what);
        /* The game takes the entries in order, one at a time. */
        reached = max32(position, reached + 1);
        for (int32_t i = position / POSITIONS_PER_SEGMENT; is_width && i < CANNONBALL_SEGMENTS; i++)
            stage->segments[i].width = value;
        if (!is_width && reached < CANNONBALL_POSITIONS)
            height_points[reached] = value;
    }
    drive_heights(reader, stage, height_points);
}

static void add_object(reader_t *reader, cannonball_pattern_t *pattern, cannonball_row_t object)
{
    const uint16_t art = sprite_type_arts[object.type];
    const bool spans = art_describe(art)->role == ROLE_SPAN;
    const bool is_on_road = art != ART_NONE && !spans && object.x == 0;
    reader->parsed->has_sprite_type[object.type] |= !is_on_road;
    if (object.type == SPRITE_WATER)
        pattern->has_water[object.x >= 0] = true;
    if (art == ART_NONE)
        return;
    cannonball_row_t *row = pattern->rows;
    while (row < pattern->rows + pattern->count &&
           (row->type != object.type || (!spans && (row->x < 0) != (object.x < 0))))
        row++;
    if (is_on_road || row == pattern->rows + CANNONBALL_ROWS)
        reader->parsed->lost_objects++;
    else if (row == pattern->rows + pattern->count)
        pattern->rows[pattern->count++] = object;
    else if (!spans) /* the pieces of one arch are no more arches */
        row->every_m = 1 / (1 / row->every_m + 1 / object.every_m);
}

/* Returns how many positions it takes to place one object. Its mask has two bits for each. */
static double read_pattern(reader_t *reader, int32_t index)
{
    static const char what[] = "a scenery pattern";
    cannonball_pattern_t *pattern = &reader->parsed->patterns[index];
    const size_t at = look_up(reader, SCENERIES_AT, index, what);
    const int32_t count = word_at(reader, at + 2, what) / 8 + 1;
    const uint32_t bits = bit_count(number_at(reader, at, 2, what));
    if (count > MAX_PATTERN_ENTRIES)
        report_damage(reader, at, what, "has more entries than the limit of 256");
    for (int32_t i = 0; i < count && bits != 0 && !pattern->is_read && !reader->has_failed; i++) {
        const size_t entry = at + 4 + 8 * (size_t)i;
        add_object(reader, pattern,
                   (cannonball_row_t){byte_at(reader, entry + 5, what),
                                      16 * ((byte_at(reader, entry + 1, what) ^ 0x80) - 0x80),
                                      8.0 * POSITION_METRES * count / bits});
    }
    pattern->is_read = true;
    return bits != 0 ? 8.0 / bits : 0;
}

static void read_scenery(reader_t *reader, cannonball_stage_t *stage, size_t list)
{
    static const char what[] = "the list of scenery";
    for (int32_t i = 0; i < CANNONBALL_SEGMENTS; i++)
        stage->segments[i].pattern = NO_PATTERN;
    int32_t position = 0;
    for (size_t entry = 0; (position = position_at(reader, list, entry, 4, what)) >= 0; entry++) {
        const int32_t count = byte_at(reader, list + 4 * entry + 2, what);
        const int32_t index = byte_at(reader, list + 4 * entry + 3, what);
        const double end = position + count * read_pattern(reader, index);
        for (int32_t i = position / POSITIONS_PER_SEGMENT; i < CANNONBALL_SEGMENTS; i++)
            stage->segments[i].pattern = i * POSITIONS_PER_SEGMENT < end ? index : NO_PATTERN;
        for (size_t side = 0; side < 2 && count != 0; side++)
            stage->has_water[side] |= reader->parsed->patterns[index].has_water[side];
    }
}

bool cannonball_read_export(cannonball_export_t *parsed, const bytes_t *contents, const char *name,
                            fault_t *fault)
{
    reader_t reader = {parsed, contents, name, .fault = fault};
    if (contents->size < HEADER_BYTES)
        return FAIL(fault,
                    "%s: is cut short: it has %zu bytes, and a LayOut export's header has %d", name,
                    contents->size, HEADER_BYTES);
    if (number_at(&reader, 0, 4, "") != 1)
        return FAIL(fault, "%s: byte 0: its version is %lu, and that of a LayOut export is 1", name,
                    (unsigned long)number_at(&reader, 0, 4, ""));
    parsed->has_start_line = contents->data[START_LINE_AT] != 0;
    for (; reader.stage < CANNONBALL_STAGES && !reader.has_failed; reader.stage++) {
        cannonball_stage_t *stage = &parsed->stages[reader.stage];
        const size_t record =
            read_pointer(&reader, STAGES_AT + 4 * (size_t)reader.stage, "the record");
        size_t offsets[SCENERY + 1];
        for (size_t i = 0; i < COUNT_OF(offsets); i++)
            offsets[i] = read_pointer(&reader, record + 4 * i, "the record");
        read_path(&reader, stage);
        read_colours(&reader, stage, offsets);
        read_changes(&reader, stage, offsets[CHANGES]);
        read_scenery(&reader, stage, offsets[SCENERY]);
    }
    return !reader.has_failed;
}
