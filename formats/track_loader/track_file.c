#include "formats/track_loader/track_file.h"

#include "formats/builtin/builtin.h"
#include "formats/cannonball/import.h"
#include "formats/io/input.h"
#include "formats/road_track/road_file.h"
#include "formats/stunts/trk.h"
#include "formats/tiles/stunt_file.h"

bool track_file_fetch(bytes_t *text, const char *name_or_path, fault_t *fault)
{
    if (!content_read(text, "track", name_or_path, fault))
        return false;
    if (cannonball_is_likely(name_or_path, text))
        return FAIL(fault,
                    "%s: seems to be a LayOut export; convert it with 'chicane track import'",
                    input_name(name_or_path));
    if (!trk_is_likely(name_or_path, text))
        return true;
    bytes_t original = *text;
    *text = (bytes_t){0};
    const bool ok = trk_to_yaml(text, &original, name_or_path, fault);
    bytes_free(&original);
    return ok;
}

bool track_file_open(document_t *document, const char *name_or_path, fault_t *fault)
{
    bytes_t text = {0};
    const bool ok =
        track_file_fetch(&text, name_or_path, fault) &&
        document_open(document, content_name("track", name_or_path), text.data, text.size, fault);
    bytes_free(&text);
    return ok;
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
    document_t document;
    if (!track_file_open(&document, name_or_path, fault))
        return false;
    const bool ok = track_file_read(track, document_root(&document, "a track"));
    document_close(&document);
    return ok;
}

static bool convert(bytes_t *yaml, const bytes_t *original, const char *path, fault_t *fault)
{
    if (cannonball_is_likely(path, original))
        return cannonball_to_yaml(yaml, original, path, fault);
    if (trk_is_likely(path, original))
        return trk_to_yaml(yaml, original, path, fault);
    return FAIL(fault, "%s: is no Stunts track or replay, and no LayOut export%s", input_name(path),
                path_has_extension(path, ".xml") ? "; in LayOut, export the project for CannonBall"
                                                 : "");
}

bool track_file_import(bytes_t *yaml, const char *path, fault_t *fault)
{
    bytes_t original = {0};
    const bool ok =
        input_load(&original, path, YAML_LIMIT_MIB, fault) && convert(yaml, &original, path, fault);
    bytes_free(&original);
    return ok;
}
