#include "formats/tiles/model_library.h"

#include "formats/builtin/builtin.h"
#include "formats/tiles/model_clipping.h"
#include "formats/tiles/model_file.h"

static const char *name_of(value_t entry)
{
    const char *name = "";
    value_text(value_at(entry, "name"), MAX_TILE_NAME_BYTES, &name);
    return name;
}

static bool check_names(value_t list, const char *kind)
{
    if (value_count(list) > MAX_LIBRARY_MODELS)
        return REFUSE(list, "a track has at most %d %s", MAX_LIBRARY_MODELS, list.key);
    for (size_t i = 0; i < value_count(list); i++) {
        value_t entry = value_item(list, i);
        const char *name = "";
        entry.key = kind;
        if (!value_requires(entry, "name") ||
            !value_text(value_at(entry, "name"), MAX_TILE_NAME_BYTES, &name))
            return false;
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (text_names_match(name_of(value_item(list, earlier)), name))
                return REFUSE(entry, "the name '%s' is taken", name);
        }
    }
    return true;
}

bool library_open(model_library_t *library, value_t track)
{
    if (!content_open(&library->builtin, "model", BUILTIN_MODELS, track.document->fault))
        return false;
    library->roots[0] = track;
    library->roots[1] = document_root(&library->builtin, "the models");
    return check_names(value_at(track, "models"), "a model") &&
           check_names(value_at(track, "sections"), "a section");
}

void library_close(model_library_t *library)
{
    for (size_t i = 0; i < library->count; i++)
        parsed_model_free(&library->models[i]);
    if (library->roots[1].document != NULL)
        document_close(&library->builtin);
}

static value_t find_in(value_t root, const char *list, const char *name, name_list_t *others)
{
    const value_t entries = value_at(root, list);
    for (size_t i = 0; i < value_count(entries); i++) {
        if (text_names_match(name_of(value_item(entries, i)), name))
            return value_item(entries, i);
        text_list_add(others, name_of(value_item(entries, i)));
    }
    return (value_t){0};
}

/* Built-in models are made of built-in parts, whatever a track calls its own. */
bool library_find(value_t *entry, const model_library_t *library, const char *list, value_t name)
{
    const char *text = "";
    name_list_t names = {""};
    if (!value_text(name, MAX_TILE_NAME_BYTES, &text))
        return false;
    *entry = (value_t){0};
    for (size_t i = name.document == &library->builtin; i < 2 && entry->node == NULL; i++)
        *entry = find_in(library->roots[i], list, text, &names);
    return entry->node != NULL ||
           REFUSE(name, "'%s' is none of the %s, which are %s", text, list, names.text);
}

static bool count_faces(model_library_t *library, const parsed_model_t *model, value_t place)
{
    library->face_count += COUNT_IN(model->faces[MESH_FINE], parsed_face_t) +
                           COUNT_IN(model->faces[MESH_COARSE], parsed_face_t);
    return library->face_count <= UINT16_MAX ||
           REFUSE(place, "the track's models have more faces than the limit of %d", UINT16_MAX);
}

/* A whole model comes before its clipped copies, which have the same name. */
bool library_load(int32_t *index, model_library_t *library, value_t name)
{
    const char *text = "";
    value_t entry;
    if (!value_text(name, MAX_TILE_NAME_BYTES, &text))
        return false;
    for (*index = 0; (size_t)*index < library->count; ++*index) {
        if (text_names_match(library->models[*index].name, text))
            return true;
    }
    if (library->count == MAX_LIBRARY_MODELS)
        return REFUSE(name, "a track uses at most %d models", MAX_LIBRARY_MODELS);
    if (!library_find(&entry, library, "models", name))
        return false;
    parsed_model_t *model = &library->models[library->count++];
    snprintf(model->name, sizeof model->name, "%s", name_of(entry));
    if (!model_file_read(model, library, entry)) {
        parsed_model_free(model);
        *model = (parsed_model_t){0};
        library->count--;
        return false;
    }
    return count_faces(library, model, name);
}

bool library_load_clipped(int32_t *index, model_library_t *library, cell_set_t omitted,
                          value_t place)
{
    const parsed_model_t *whole = &library->models[*index];
    for (; (size_t)*index < library->count; ++*index) {
        if (library->models[*index].omitted == omitted &&
            text_names_match(library->models[*index].name, whole->name))
            return true;
    }
    if (library->count == MAX_LIBRARY_MODELS)
        return REFUSE(place,
                      "a track uses at most %d models, and each set of omitted cells makes another",
                      MAX_LIBRARY_MODELS);
    parsed_model_t *part = &library->models[library->count++];
    parsed_model_clip(part, whole, omitted);
    if (COUNT_IN(part->faces[MESH_FINE], parsed_face_t) > MAX_MODEL_FACES ||
        COUNT_IN(part->faces[MESH_COARSE], parsed_face_t) > MAX_MODEL_FACES)
        return REFUSE(place, "cutting the '%s' gives it more faces than the limit of %d",
                      part->name, MAX_MODEL_FACES);
    return count_faces(library, part, place);
}

bool library_load_builtin(int32_t *index, model_library_t *library, const char *name)
{
    name_list_t names = {""};
    return library_load(index, library,
                        value_at(find_in(library->roots[1], "models", name, &names), "name"));
}

bool library_load_named(int32_t *index, model_library_t *library, const char *name)
{
    name_list_t names = {""};
    const value_t own = find_in(library->roots[0], "models", name, &names);
    return own.node != NULL ? library_load(index, library, value_at(own, "name"))
                            : library_load_builtin(index, library, name);
}
