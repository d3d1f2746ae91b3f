#include "lib/editor/track_text.h"

#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "formats/io/user_text.h"
#include "formats/track/track_name.h"
#include "formats/track_loader/track_file.h"
#include "formats/yaml/rewrite.h"

#include <string.h>
#include <strings.h>

bool track_text_compile(track_t *track, const char *path, const bytes_t *text, fault_t *fault)
{
    document_t document;
    if (text->size > (size_t)YAML_LIMIT_MIB << 20)
        return FAIL(fault, "%s: it would be larger than the limit of %d MiB", path, YAML_LIMIT_MIB);
    if (!document_open(&document, path, text->data, text->size, fault))
        return false;
    const bool ok = track_file_read_unfinished(track, document_root(&document, "a track"));
    document_close(&document);
    return ok;
}

bool track_text_compiles(const char *path, const bytes_t *text, fault_t *fault)
{
    track_t track = {0};
    const bool ok = track_text_compile(&track, path, text, fault);
    track_free(&track);
    return ok;
}

static void move_references(json_t *tree, const char *key, const char *from, const char *to)
{
    const json_t *list = json_object_get(tree, key);
    for (size_t i = 0; i < yaml_tree_count(list); i++) {
        json_t *entry = yaml_tree_item(list, i);
        const char *name = json_string_value(json_object_get(entry, "obj"));
        if (name == NULL || *name == '/')
            continue;
        char *file = path_beside(from, name);
        char *moved = path_as_seen_from(to, file);
        yaml_tree_set_text(entry, "obj", moved);
        memory_free(moved);
        memory_free(file);
    }
}

/* The copy of Funfair in funfair-2.yaml is "Funfair 2", and that in mine.yaml is "mine". */
static void rename_after(json_t *tree, const char *path)
{
    const char *old = json_string_value(json_object_get(tree, "name"));
    const track_name_t stem = track_name_from_path(path);
    const size_t length = strlen(old);
    const char *rest = stem.text + strnlen(stem.text, length);
    char *name = NULL;
    if (!text_names_match(track_name_from_text(stem.text, (size_t)(rest - stem.text)).text, old) ||
        strchr("-_ ", *rest) == NULL)
        name = memory_format("%s", stem.text);
    else if (*rest != '\0')
        name = memory_format("%s %s", old, rest + 1);
    else
        name = memory_format("Copy of %s", old);
    yaml_tree_set_text(tree, "name", track_name_from_text(name, strlen(name)).text);
    memory_free(name);
}

bool track_text_copy(bytes_t *copy, const bytes_t *text, const char *from, const char *to,
                     bool renames, fault_t *fault)
{
    json_t *tree = yaml_tree_parse(from, text, fault);
    if (tree == NULL)
        return false;
    if (!paths_share_folder(from, to)) {
        move_references(tree, "models", from, to);
        move_references(tree, "objects", from, to);
    }
    if (renames && json_is_string(json_object_get(tree, "name")))
        rename_after(tree, to);
    const bool ok = yaml_rewrite(copy, from, text, tree, fault);
    json_decref(tree);
    return ok;
}

bool track_text_may_refer_to_files(const bytes_t *text)
{
    static const char extension[] = ".obj";
    for (size_t at = 0; at + strlen(extension) <= text->size; at++) {
        const char *next = (const char *)text->data + at;
        if (*next == '\0' || (*next == '.' && strncasecmp(next, extension, strlen(extension)) == 0))
            return true; /* a zero byte is of UTF-16, which is not searched */
    }
    return false;
}
