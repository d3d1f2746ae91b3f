#include "lib/editor/initial_text.h"

#include "formats/builtin/builtin.h"
#include "formats/io/input.h"
#include "formats/io/output.h"
#include "formats/road_track/theme.h"
#include "formats/stunts/trk.h"
#include "formats/track/track_name.h"
#include "formats/track_loader/track_file.h"
#include "formats/ultimate_stunts/import.h"
#include "lib/editor/track_text.h"

#include <string.h>
#include <unistd.h>

static void write_new(bytes_t *text, const char *path, bool is_road)
{
    const track_name_t name = track_name_from_path(path);
    json_t *tree =
        is_road ? json_pack("{s:s, s:[{s:s, s:s, s:[{s:s}]}]}", "name", name.text, "stages", "name",
                            "Stage 1", "theme", DEFAULT_THEME, "road", "straight", "400")
                : json_pack("{s:s, s:s, s:[{s:[ss], s:s}]}", "name", name.text, "theme",
                            DEFAULT_THEME, "tiles", "at", "4", "12", "model", "start");
    yaml_tree_write(text, tree);
    json_decref(tree);
}

static bool write_copy(bytes_t *text, const char *path, const char *from, fault_t *fault)
{
    bytes_t original = {0};
    const bool ok = track_file_fetch(&original, from, fault) &&
                    track_text_compiles(from, &original, fault) &&
                    track_text_copy(text, &original, from, path, true, fault);
    bytes_free(&original);
    return ok;
}

bool editor_initial_text(bytes_t *text, const char *path, const editor_options_t *options,
                         fault_t *fault)
{
    static const char *const kinds[] = {"stunt", "road", NULL};
    const bool exists = access(path, F_OK) == 0;
    const char *from = options->from;
    const int kind = options->kind != NULL ? text_find_name(kinds, options->kind) : 0;
    if (kind < 0)
        return FAIL(fault, "unknown kind '%s'; choose from %s", options->kind,
                    text_list(kinds).text);
    if (strcmp(path, "-") == 0)
        return FAIL(fault, "the editor needs a file to save to, and not '-'");
    if (exists && (from != NULL || options->kind != NULL))
        return FAIL(fault, "%s: exists, and --from and --kind are for a new file", path);
    if (exists && !input_load(text, path, YAML_LIMIT_MIB, fault))
        return false;
    /* Either would go on being read as something else. */
    if (trk_is_likely(path, text) || ultimate_is_likely(text) ||
        builtin_find("track", path) != NULL)
        return FAIL(
            fault,
            "%s: only YAML files can be edited; try 'chicane track edit mine.yaml --from %s'", path,
            path);
    if (!output_is_free(path, OUTPUT_REPLACE, fault))
        return false;
    if (!exists && from == NULL)
        write_new(text, path, kind != 0);
    return from == NULL || write_copy(text, path, from, fault);
}
