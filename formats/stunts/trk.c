#include "formats/stunts/trk.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/stunts/trk_grids.h"
#include "formats/track/track_name.h"
#include "formats/yaml/text_writer.h"

#include <string.h>

enum {
    HORIZON_AT = TRK_SIDE * TRK_SIDE,
    TERRAIN_AT = HORIZON_AT + 1,
    TRK_BYTES = 1802,
    RPL_NAME_AT = 13,
    RPL_NAME_BYTES = 8,
    OLD_RPL_HEADER_BYTES = 24,
    NEW_RPL_HEADER_BYTES = 26,
};

/* A replay has no version: its header is whichever ends with the count of the frames after the
 * track. */
static size_t rpl_header_bytes(const bytes_t *contents)
{
    for (size_t header = NEW_RPL_HEADER_BYTES; header >= OLD_RPL_HEADER_BYTES; header -= 2) {
        if (contents->size >= header + TRK_BYTES &&
            contents->size - header - TRK_BYTES ==
                (size_t)(contents->data[header - 2] | contents->data[header - 1] << 8))
            return header;
    }
    return 0;
}

static size_t first_bad_terrain(const uint8_t *track)
{
    size_t cell = 0;
    while (cell < HORIZON_AT && track[TERRAIN_AT + cell] <= TRK_LAST_TERRAIN)
        cell++;
    return cell;
}

bool trk_is_likely(const char *path, const bytes_t *contents)
{
    return path_has_extension(path, ".trk") || path_has_extension(path, ".rpl") ||
           (contents->size >= TRK_BYTES && memchr(contents->data, 0, TRK_BYTES) != NULL &&
            first_bad_terrain(contents->data + rpl_header_bytes(contents)) == HORIZON_AT);
}

static bool check_terrain(const uint8_t *track, const char *name, fault_t *fault)
{
    const uint8_t *terrain = track + TERRAIN_AT;
    const int bad = (int)first_bad_terrain(track);
    if (bad != HORIZON_AT)
        return FAIL(fault, "%s: cell %d,%d: 0x%02X is no kind of terrain; is this a Stunts track?",
                    name, bad % TRK_SIDE, bad / TRK_SIDE, terrain[bad]);
    for (int cell = 0; cell < TRK_SIDE * TRK_SIDE; cell++) {
        const unsigned own = trk_high_corners(terrain[cell]);
        const bool fits_west =
            cell % TRK_SIDE == 0 || (trk_high_corners(terrain[cell - 1]) >> 1 & 5) == (own & 5);
        const bool fits_north =
            cell < TRK_SIDE || trk_high_corners(terrain[cell - TRK_SIDE]) >> 2 == (own & 3);
        if (!fits_west || !fits_north)
            return FAIL(fault, "%s: cell %d,%d: the terrain is not level with that to its %s", name,
                        cell % TRK_SIDE, cell / TRK_SIDE, fits_west ? "north" : "west");
    }
    return true;
}

/* What the Bliss editor leaves after a track, as tagged chunks or as lines. */
static track_name_t find_metadata(cursor_t tail, const char *tag, const char *key)
{
    const bool has_lines = tail.left > 6 && memcmp(tail.next, "[smdf]", 6) == 0;
    for (size_t at = 0; has_lines && at + strlen(key) <= tail.left; at++) {
        const char *value = (const char *)tail.next + at + strlen(key);
        if (memcmp(tail.next + at, key, strlen(key)) == 0)
            return track_name_from_text(value, strcspn(value, "\r\n"));
    }
    const uint8_t *magic = cursor_take(&tail, 8);
    while (magic != NULL && memcmp(magic, "smdf", 4) == 0 && !tail.failed) {
        const uint8_t *found = cursor_take(&tail, 4);
        const size_t length = (size_t)cursor_number(&tail, 2);
        const uint8_t *text = cursor_take(&tail, length);
        if (!tail.failed && memcmp(found, tag, 4) == 0)
            return track_name_from_text(text, length);
    }
    return (track_name_t){""};
}

static void write_quoted(bytes_t *yaml, const char *before, const track_name_t *label)
{
    yaml_add_text(yaml, "%s", before);
    yaml_add_quoted(yaml, label->text);
    yaml_add_text(yaml, "\n");
}

static void write_header(bytes_t *yaml, const bytes_t *contents, size_t header, const char *path)
{
    static const char *const themes[] = {"desert", "beach", "alpine", "harbour", "meadow"};
    const cursor_t tail = {contents->data + TRK_BYTES, header == 0 ? contents->size - TRK_BYTES : 0,
                           false};
    const track_name_t author = find_metadata(tail, "Autr", "\nauthor=");
    track_name_t title = header != 0
                             ? track_name_from_text(contents->data + RPL_NAME_AT, RPL_NAME_BYTES)
                             : find_metadata(tail, "Titl", "\ntitle=");
    if (*title.text == '\0')
        title = track_name_from_path(path);
    if (*author.text != '\0')
        write_quoted(yaml, "# By ", &author);
    write_quoted(yaml, "name: ", &title);
    yaml_add_text(yaml, "theme: %s\ncells: [%d, %d]\ntiles:\n",
                  themes[contents->data[header + HORIZON_AT] % COUNT_OF(themes)], TRK_SIDE,
                  TRK_SIDE);
}

bool trk_to_yaml(bytes_t *yaml, const bytes_t *contents, const char *path, fault_t *fault)
{
    const char *name = input_name(path);
    const size_t header = path_has_extension(path, ".trk") ? 0 : rpl_header_bytes(contents);
    if (header == 0 && path_has_extension(path, ".rpl"))
        return FAIL(
            fault,
            "%s: its %zu bytes are not what its header counts; it is damaged, or no Stunts replay",
            name, contents->size);
    if (contents->size < TRK_BYTES)
        return FAIL(fault, "%s: is cut short: it has %zu bytes, and a Stunts track has at least %d",
                    name, contents->size, TRK_BYTES);
    if (!check_terrain(contents->data + header, name, fault))
        return false;
    const trk_grids_t grids = {contents->data + header, contents->data + header + TERRAIN_AT};
    trk_write_omissions(yaml, &grids);
    write_header(yaml, contents, header, name);
    trk_write_tiles(yaml, &grids);
    return true;
}
