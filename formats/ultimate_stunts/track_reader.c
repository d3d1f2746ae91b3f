#include "formats/ultimate_stunts/track_reader.h"

#include "formats/io/byte_order_mark.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MOST_LAYERS = 16,
    MOST_MODELS = 4096,
    MOST_TILES = 1000000,
    MOST_HEIGHT = 1000,
    MOST_HEIGHT_RANGE = MAX_LEVELS - 4, /* a tile reaches above its own height */
};

typedef struct {
    ultimate_track_t *track;
    fault_t *fault;
    char *rest, *line; /* of a copy of the file, which is cut into lines as it is read */
    size_t line_number;
    int32_t rows; /* of the layer so far */
    int32_t lowest, highest;
} track_parser_t;

static bool refuse_line(const track_parser_t *parser, const char *format, ...) PRINTF_LIKE(2, 3);

static bool refuse_line(const track_parser_t *parser, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    return FAIL(parser->fault, "%s:%zu: %s", parser->track->name, parser->line_number, cause);
}

/* The next that is not blank, without the space around it. */
static bool next_line(track_parser_t *parser)
{
    while (*parser->rest != '\0') {
        char *line = parser->rest + strspn(parser->rest, " \t");
        char *end = line + strcspn(line, "\r\n");
        parser->rest = end + (end[0] == '\r' && end[1] == '\n' ? 2 : *end != '\0');
        parser->line_number++;
        while (end > line && (end[-1] == ' ' || end[-1] == '\t'))
            end--;
        *end = '\0';
        parser->line = line;
        if (*line != '\0')
            return true;
    }
    return false;
}

/* Whole numbers with a mark between them. It moves `text` past them. */
static bool take_numbers(const char **text, char mark, int32_t numbers[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        char *end = NULL;
        const long number = strtol(*text, &end, 10);
        if (end == *text || number < -INT32_MAX || number > INT32_MAX)
            return false;
        numbers[i] = (int32_t)number;
        *text = end + strspn(end, " \t");
        if (i + 1 < count && *(*text)++ != mark)
            return false;
    }
    return true;
}

static bool read_size(track_parser_t *parser, const char *what, int32_t most, int32_t *size)
{
    if (!next_line(parser))
        return refuse_line(parser, "is cut short before the number of %s", what);
    const char *text = parser->line;
    return (take_numbers(&text, 0, size, 1) && (*text == '\0' || *text == '#') && *size >= 1 &&
            *size <= most) ||
           refuse_line(parser, "the number of %s should be from 1 to %d, and is '%.40s'", what,
                       (int)most, parser->line);
}

static bool read_section(track_parser_t *parser, const char *what,
                         bool (*read_line)(track_parser_t *parser))
{
    do {
        if (!next_line(parser))
            return refuse_line(parser, "is cut short: there is no BEGIN for %s", what);
        if (text_names_match(parser->line, "END"))
            return refuse_line(parser, "this END has no BEGIN; %s should come here", what);
    } while (!text_names_match(parser->line, "BEGIN"));
    while (next_line(parser)) {
        if (text_names_match(parser->line, "END"))
            return true;
        if (text_names_match(parser->line, "BEGIN"))
            return refuse_line(parser, "this BEGIN comes before the END of %s", what);
        if (read_line != NULL && !read_line(parser))
            return false;
    }
    return refuse_line(parser, "is cut short: there is no END to %s", what);
}

static bool is_dark(const char *colour)
{
    double sum = 0;
    for (char *end = NULL; *colour != '\0'; colour = end + (*end != '\0'))
        sum += strtod(colour, &end);
    return sum < 0.4;
}

static bool read_setting(track_parser_t *parser)
{
    char *name = parser->line;
    char *value = strchr(name, '=');
    if (value == NULL)
        return true;
    name[strcspn(name, " \t=")] = '\0';
    for (char *letter = ++value; *letter != '\0'; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    if (text_names_match(name, "horizon"))
        snprintf(parser->track->horizon, sizeof parser->track->horizon, "%s", value);
    if (text_names_match(name, "skycol"))
        parser->track->is_night = is_dark(value);
    return true;
}

static bool read_model(track_parser_t *parser)
{
    if (COUNT_IN(parser->track->models, ultimate_model_t) == MOST_MODELS)
        return refuse_line(parser, "there are more tile models than the limit of %d", MOST_MODELS);
    const ultimate_model_t model = ultimate_model_from_line(parser->line);
    bytes_add(&parser->track->models, &model, sizeof model);
    return true;
}

/* Water lies at the top of its tile, and what is below the water or a ledge can be left out. */
static void note_height(track_parser_t *parser, const tile_kind_t *kind, int32_t height)
{
    if (kind->land == LAND_NONE && kind->road == NULL && kind->scenery == NULL)
        return;
    height += (kind->land >= LAND_LEDGE_FOOT) - (kind->entry_quarters < 0);
    parser->lowest = min32(parser->lowest, height);
    parser->highest = max32(parser->highest, height);
}

static bool read_cell(track_parser_t *parser, const char **text, int x)
{
    enum { MODEL, ROTATION, HEIGHT };
    ultimate_track_t *track = parser->track;
    const char *cell = *text;
    const int count = (int)COUNT_IN(track->models, ultimate_model_t);
    int32_t numbers[3];
    if (!take_numbers(text, '/', numbers, 3) ||
        (**text != '\0' && !isblank((unsigned char)(*text)[-1])))
        return refuse_line(parser, "column %d: '%.*s' should be model/rotation/height", x,
                           min32((int32_t)strcspn(cell, " \t"), 40), cell);
    if (numbers[MODEL] < 0 || numbers[MODEL] >= count)
        return refuse_line(parser, "column %d: there is no model %d; %d are listed, from 0", x,
                           (int)numbers[MODEL], count);
    if (numbers[ROTATION] < 0 || numbers[ROTATION] > 3)
        return refuse_line(parser, "column %d: the rotation should be from 0 to 3, and is %d", x,
                           (int)numbers[ROTATION]);
    if (abs32(numbers[HEIGHT]) > MOST_HEIGHT)
        return refuse_line(parser, "column %d: the height should be from -%d to %d, and is %d", x,
                           MOST_HEIGHT, MOST_HEIGHT, (int)numbers[HEIGHT]);
    const ultimate_tile_t tile = {(uint16_t)numbers[MODEL], (uint8_t)(-numbers[ROTATION] & 3),
                                  (int16_t)numbers[HEIGHT]};
    bytes_add(&track->tiles, &tile, sizeof tile);
    note_height(parser, ultimate_model(track, &tile)->kind, tile.level);
    return parser->highest - parser->lowest <= MOST_HEIGHT_RANGE ||
           refuse_line(parser, "column %d: heights run from %d to %d, and may differ by at most %d",
                       x, (int)parser->lowest, (int)parser->highest, MOST_HEIGHT_RANGE);
}

static bool read_row(track_parser_t *parser)
{
    const ultimate_track_t *track = parser->track;
    const char *text = parser->line;
    if (++parser->rows > track->depth)
        return refuse_line(parser, "this layer has more rows than the track's %d",
                           (int)track->depth);
    for (int x = 0; x < track->width; x++) {
        if (*text == '\0')
            return refuse_line(parser, "this row has %d of the track's %d columns", x,
                               (int)track->width);
        if (!read_cell(parser, &text, x))
            return false;
    }
    return *text == '\0' ||
           refuse_line(parser, "this row has more than the track's %d columns", (int)track->width);
}

static bool read_layers(track_parser_t *parser)
{
    const ultimate_track_t *track = parser->track;
    for (int layer = 0; layer < track->layers; layer++) {
        char what[32];
        snprintf(what, sizeof what, "layer %d", layer);
        parser->rows = 0;
        if (!read_section(parser, what, read_row))
            return false;
        if (parser->rows < track->depth)
            return refuse_line(parser, "layer %d has %d of the track's %d rows", layer,
                               (int)parser->rows, (int)track->depth);
    }
    return true;
}

static bool says_end(const char *text)
{
    for (; *text != '\0'; text++) {
        if (strncasecmp(text, "end", 3) == 0)
            return true;
    }
    return false;
}

/* The game passes over a line with no colon, or with a # before it. */
static bool read_stop(track_parser_t *parser)
{
    ultimate_track_t *track = parser->track;
    const char *text = parser->line;
    int32_t numbers[3];
    if (text[strcspn(text, "#:")] != ':') {
        if (isdigit((unsigned char)*text) && track->skipped_line == 0)
            track->skipped_line = parser->line_number;
        return true;
    }
    if (!take_numbers(&text, ',', numbers, 3) || *text != ':')
        return refuse_line(parser, "'%.40s' should be a route's column,row,layer:", parser->line);
    const route_stop_t stop = {numbers[0], numbers[1], numbers[2], parser->line_number,
                               says_end(text)};
    if (!ultimate_has_cell(track, stop.x, stop.z) || stop.layer < 0 || stop.layer >= track->layers)
        return refuse_line(parser, "the route leaves the track, whose last tile is %d,%d,%d",
                           (int)track->width - 1, (int)track->depth - 1, (int)track->layers - 1);
    if (COUNT_IN(track->stops, route_stop_t) == MAX_ROUTE_TILES)
        return refuse_line(parser, "the routes have more tiles than the limit of %d",
                           MAX_ROUTE_TILES);
    bytes_add(&track->stops, &stop, sizeof stop);
    return true;
}

static bool read_all(track_parser_t *parser)
{
    ultimate_track_t *track = parser->track;
    if (!next_line(parser) || !text_names_match(parser->line, ULTIMATE_TRACK_MAGIC))
        return refuse_line(parser, "should be " ULTIMATE_TRACK_MAGIC " alone");
    if (!read_size(parser, "columns", MAX_GRID_CELLS, &track->width) ||
        !read_size(parser, "rows", MAX_GRID_CELLS, &track->depth) ||
        !read_size(parser, "layers", MOST_LAYERS, &track->layers))
        return false;
    if (track->width * track->depth * track->layers > MOST_TILES)
        return refuse_line(parser, "that makes more tiles than the limit of %d", MOST_TILES);
    if (!read_section(parser, "the materials", NULL) ||
        !read_section(parser, "the environment", read_setting) ||
        !read_section(parser, "the tile models", read_model) || !read_layers(parser) ||
        !read_section(parser, "the routes", read_stop))
        return false;
    if (COUNT_IN(track->stops, route_stop_t) < 2)
        return refuse_line(parser, "there is no route, so nothing says where the race goes");
    while (track->unread_line == 0 && next_line(parser)) {
        if (text_names_match(parser->line, "BEGIN"))
            track->unread_line = parser->line_number;
    }
    return true;
}

bool ultimate_track_read(ultimate_track_t *track, const bytes_t *contents, const char *name,
                         fault_t *fault)
{
    char *copy = memory_zeroed(contents->size + 1, 1);
    memcpy(copy, contents->data, contents->size);
    track_parser_t parser = {track, fault, copy + byte_order_mark_length(copy, contents->size),
                             .lowest = MOST_HEIGHT + 1, .highest = -MOST_HEIGHT - 1};
    track->name = name;
    const bool has_zero = strlen(copy) != contents->size;
    while (has_zero && next_line(&parser))
        continue;
    const bool ok =
        has_zero ? refuse_line(&parser, "has a zero byte, and a track is text") : read_all(&parser);
    memory_free(copy);
    if (!ok)
        return false;
    track->lift = parser.lowest <= parser.highest ? -parser.lowest : 0;
    for (size_t i = 0; i < COUNT_IN(track->tiles, ultimate_tile_t); i++) {
        ultimate_tile_t *tile = &ITEMS_IN(track->tiles, ultimate_tile_t)[i];
        tile->level = (int16_t)clamp32(tile->level + track->lift, -1, MAX_LEVELS - 2);
    }
    ITEMS_IN(track->stops, route_stop_t)[COUNT_IN(track->stops, route_stop_t) - 1].is_last = true;
    return true;
}

void ultimate_track_free(ultimate_track_t *track)
{
    bytes_free(&track->models);
    bytes_free(&track->tiles);
    bytes_free(&track->stops);
}
