#include "formats/track_loader/track_file.h"

#include "formats/builtin/builtin.h"
#include "formats/cannonball/import.h"
#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/road_track/road_file.h"
#include "formats/stunts/trk.h"
#include "formats/tiles/stunt_file.h"
#include "formats/ultimate_stunts/import.h"

static bool convert(bytes_t *yaml, const bytes_t *original, const char *path, fault_t *fault)
{
    if (ultimate_is_likely(original))
        return ultimate_to_yaml(yaml, original, path, fault);
    if (cannonball_is_likely(path, original))
        return cannonball_to_yaml(yaml, original, path, fault);
    if (trk_is_likely(path, original))
        return trk_to_yaml(yaml, original, path, fault);
    return FAIL(
        fault, "%s: is no Stunts track or replay, no Ultimate Stunts track, and no LayOut export%s",
        input_name(path),
        path_has_extension(path, ".xml") ? "; in LayOut, export the project for CannonBall" : "");
}

/* They are the leading comments, up to any that names the author. */
void track_file_list_notes(const bytes_t *yaml, track_notify_t *notify)
{
    for (cursor_t rest = cursor_over(yaml);
         *rest.next == '#' && memcmp(rest.next, "# By ", 5) != 0;) {
        const size_t length =
            (size_t)((const uint8_t *)memchr(rest.next, '\n', rest.left) - rest.next);
        notify("%.*s", (int)length - 2, (const char *)cursor_take(&rest, length + 1) + 2);
    }
}

static bool fetch(bytes_t *text, const char *name_or_path, track_notify_t *notify, fault_t *fault)
{
    if (!content_read(text, "track", name_or_path, fault))
        return false;
    const bool is_ultimate = ultimate_is_likely(text);
    if (!is_ultimate && cannonball_is_likely(name_or_path, text))
        return FAIL(fault,
                    "%s: seems to be a LayOut export; convert it with 'chicane track import'",
                    input_name(name_or_path));
    if (!is_ultimate && !trk_is_likely(name_or_path, text))
        return true;
    bytes_t original = *text;
    *text = (bytes_t){0};
    const bool ok = convert(text, &original, name_or_path, fault);
    bytes_free(&original);
    if (ok && is_ultimate && notify != NULL)
        track_file_list_notes(text, notify);
    return ok;
}

bool track_file_fetch(bytes_t *text, const char *name_or_path, fault_t *fault)
{
    return fetch(text, name_or_path, NULL, fault);
}

static bool open_document(document_t *document, const char *name_or_path, track_notify_t *notify,
                          fault_t *fault)
{
    bytes_t text = {0};
    const bool ok =
        fetch(&text, name_or_path, notify, fault) &&
        document_open(document, content_name("track", name_or_path), text.data, text.size, fault);
    bytes_free(&text);
    return ok;
}

bool track_file_open(document_t *document, const char *name_or_path, fault_t *fault)
{
    return open_document(document, name_or_path, NULL, fault);
}

static bool compile(track_t *track, value_t root, bool may_be_unfinished)
{
    const bool is_stunt = is_stunt_file(root);
    bytes_t words = {0};
    if (is_stunt ? stunt_file_compile(&words, root, may_be_unfinished)
                 : road_file_compile(&words, root)) {
        const char *problem =
            track_open(track, ITEMS_IN(words, uint16_t), COUNT_IN(words, uint16_t));
        if (problem == NULL)
            return true;
        *track = (track_t){0};
        value_fail(is_stunt ? root : value_at(root, "stages"), "%s", problem);
    }
    bytes_free(&words);
    return false;
}

bool track_file_read(track_t *track, value_t root)
{
    return compile(track, root, false);
}

bool track_file_read_unfinished(track_t *track, value_t root)
{
    return compile(track, root, true);
}

bool track_file_load(track_t *track, const char *name_or_path, fault_t *fault)
{
    return track_file_load_with_notes(track, name_or_path, NULL, fault);
}

bool track_file_load_with_notes(track_t *track, const char *name_or_path, track_notify_t *notify,
                                fault_t *fault)
{
    document_t document;
    if (!open_document(&document, name_or_path, notify, fault))
        return false;
    const bool ok = track_file_read(track, document_root(&document, "a track"));
    document_close(&document);
    return ok;
}

bool track_file_import(bytes_t *yaml, const char *path, fault_t *fault)
{
    bytes_t original = {0};
    const bool ok =
        input_load(&original, path, YAML_LIMIT_MIB, fault) && convert(yaml, &original, path, fault);
    bytes_free(&original);
    return ok;
}
