#include "formats/content/builtin.h"

#include "engine/art/catalogue.h"
#include "formats/io/input.h"
#include "formats/journal/record.h"
#include "formats/layout/layout.h"
#include "formats/tiles/trk.h"

#include <string.h>
#include <unistd.h>

const builtin_t *builtin_find(const char *kind, const char *name)
{
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, kind) == 0 && text_names_match(builtin->name, name))
            return builtin;
    }
    return NULL;
}

name_list_t builtin_names(const char *kind)
{
    name_list_t list = {""};
    for (const builtin_t *builtin = builtins; builtin->kind != NULL; builtin++) {
        if (strcmp(builtin->kind, kind) == 0)
            text_list_add(&list, builtin->name);
    }
    return list;
}

static bool content_load(bytes_t *text, const char *kind, const char *path, fault_t *fault)
{
    if (!input_load(text, path, YAML_LIMIT_MIB, fault))
        return false;
    if (record_has_opening(text))
        return FAIL(fault, "%s: this is a recording, and not a %s", input_name(path), kind);
    if (strcmp(kind, "track") == 0 && layout_is_likely(path, text))
        return FAIL(fault,
                    "%s: seems to be a LayOut export; convert it with 'chicane track import'",
                    input_name(path));
    if (strcmp(kind, "track") != 0 || !trk_is_likely(path, text))
        return true;
    bytes_t original = *text;
    *text = (bytes_t){0};
    const bool ok = trk_to_yaml(text, &original, path, fault);
    bytes_free(&original);
    return ok;
}

bool content_fetch(bytes_t *text, const char *kind, const char *name_or_path, fault_t *fault)
{
    const builtin_t *builtin = builtin_find(kind, name_or_path);
    if (builtin != NULL) {
        bytes_add(text, builtin->text, builtin->size);
        return true;
    }
    if (strcmp(name_or_path, "-") != 0 && access(name_or_path, F_OK) != 0)
        return FAIL(fault, "%s: no such file, and no built-in %s; those are %s", name_or_path, kind,
                    builtin_names(kind).text);
    return content_load(text, kind, name_or_path, fault);
}

bool content_open(document_t *document, const char *kind, const char *name_or_path, fault_t *fault)
{
    const builtin_t *builtin = builtin_find(kind, name_or_path);
    bytes_t text = {0};
    const bool ok =
        content_fetch(&text, kind, name_or_path, fault) &&
        document_open(document, builtin != NULL ? builtin->name : input_name(name_or_path),
                      text.data, text.size, fault);
    bytes_free(&text);
    return ok;
}

bool value_art(value_t value, bool (*suits)(int32_t id), uint16_t *art)
{
    const char *names[ART_COUNT + 1] = {NULL};
    uint16_t ids[ART_COUNT] = {0};
    size_t count = 0;
    for (int32_t id = 0; id < ART_COUNT; id++) {
        if (suits(id)) {
            names[count] = art_describe(id)->name;
            ids[count++] = (uint16_t)id;
        }
    }
    int index = -1;
    if (!value_choice(value, names, &index))
        return false;
    if (index >= 0)
        *art = ids[index];
    return true;
}
