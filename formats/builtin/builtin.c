#include "formats/builtin/builtin.h"

#include "formats/io/input.h"
#include "formats/journal/record.h"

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

bool content_read(bytes_t *text, const char *kind, const char *name_or_path, fault_t *fault)
{
    const builtin_t *builtin = builtin_find(kind, name_or_path);
    if (builtin != NULL) {
        bytes_add(text, builtin->text, builtin->size);
        return true;
    }
    if (strcmp(name_or_path, "-") != 0 && access(name_or_path, F_OK) != 0)
        return FAIL(fault, "%s: no such file, and no built-in %s; those are %s", name_or_path, kind,
                    builtin_names(kind).text);
    return input_load(text, name_or_path, YAML_LIMIT_MIB, fault) &&
           (!record_has_opening(text) ||
            FAIL(fault, "%s: this is a recording, and not a %s", input_name(name_or_path), kind));
}

const char *content_name(const char *kind, const char *name_or_path)
{
    const builtin_t *builtin = builtin_find(kind, name_or_path);
    return builtin != NULL ? builtin->name : input_name(name_or_path);
}

bool content_open(document_t *document, const char *kind, const char *name_or_path, fault_t *fault)
{
    bytes_t text = {0};
    const bool ok =
        content_read(&text, kind, name_or_path, fault) &&
        document_open(document, content_name(kind, name_or_path), text.data, text.size, fault);
    bytes_free(&text);
    return ok;
}
