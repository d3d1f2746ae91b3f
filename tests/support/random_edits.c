#include "tests/support/random_edits.h"

#include "engine/math/random.h"

static size_t below(uint32_t *random, size_t count)
{
    return (size_t)random_below(random, count < INT16_MAX ? (int32_t)count : INT16_MAX);
}

static size_t size_of(const json_t *collection)
{
    return json_array_size(collection) + json_object_size(collection);
}

static const char *key_at(json_t *mapping, size_t index)
{
    void *at = json_object_iter(mapping);
    while (index-- > 0)
        at = json_object_iter_next(mapping, at);
    return json_object_iter_key(at);
}

static json_t *entry_at(json_t *collection, size_t index)
{
    return json_is_array(collection) ? json_array_get(collection, index)
                                     : json_object_get(collection, key_at(collection, index));
}

json_t *random_collection(json_t *tree, uint32_t *random)
{
    for (int tries = (int)below(random, 10); tries > 0 && size_of(tree) > 0; tries--) {
        json_t *entry = entry_at(tree, below(random, size_of(tree)));
        tree = json_is_string(entry) ? tree : entry;
    }
    return tree;
}

static const char *random_key(uint32_t *random)
{
    static const char *const keys[] = {"name", "at", "left", "extra", "sun_height", "é", "a:b"};
    return keys[below(random, COUNT_OF(keys))];
}

static json_t *random_text(uint32_t *random)
{
    static const char *const texts[] = {
        "12",      "-3.5", "pine",   "Two words", "",     "#d8202a", "No. #2", "a: b",
        "it's",    "\"",   "x, y",   "[",         "null", "- a",     " lead",  "two\nlines",
        "Größe ⛰", "*a",   "back\\", "\t",        "---",  "\u2028"};
    return json_string(texts[below(random, COUNT_OF(texts))]);
}

json_t *random_value(uint32_t *random)
{
    json_t *value = random_text(random);
    for (int levels = 0; levels < 3 && below(random, 2) == 0; levels++) {
        json_t *outer = below(random, 2) == 0 ? json_array() : json_object();
        for (size_t left = below(random, 4); left > 0; left--) {
            json_t *entry = left == 1 ? json_incref(value) : random_text(random);
            if (json_is_array(outer))
                json_array_append_new(outer, entry);
            else
                json_object_set_new(outer, random_key(random), entry);
        }
        json_decref(value);
        value = outer;
    }
    return value;
}

typedef enum { EDIT_ADD, EDIT_CHANGE, EDIT_REMOVE, EDIT_MOVE, EDIT_COPY, EDIT_KINDS } edit_kind_t;

static void edit_list(json_t *list, edit_kind_t kind, json_t *value, size_t index, uint32_t *random)
{
    if (kind == EDIT_CHANGE || kind == EDIT_REMOVE || kind == EDIT_MOVE)
        json_array_remove(list, index);
    if (kind != EDIT_REMOVE)
        json_array_insert(list, kind == EDIT_CHANGE ? index : below(random, size_of(list) + 1),
                          value);
}

static void edit_mapping(json_t *mapping, edit_kind_t kind, json_t *value, size_t index,
                         uint32_t *random)
{
    if (kind == EDIT_REMOVE || kind == EDIT_MOVE)
        json_object_del(mapping, key_at(mapping, index));
    if (kind == EDIT_COPY)
        json_object_set_new(mapping, key_at(mapping, index),
                            json_pack("[Oo]", value, json_deep_copy(value)));
    else if (kind != EDIT_REMOVE)
        json_object_set(mapping, kind == EDIT_CHANGE ? key_at(mapping, index) : random_key(random),
                        value);
}

void random_edit(json_t *tree, uint32_t *random)
{
    json_t *collection = random_collection(tree, random);
    const edit_kind_t kind =
        size_of(collection) > 0 ? (edit_kind_t)below(random, EDIT_KINDS) : EDIT_ADD;
    const size_t index = below(random, size_of(collection));
    json_t *value =
        kind >= EDIT_MOVE ? json_deep_copy(entry_at(collection, index)) : random_value(random);
    (json_is_array(collection) ? edit_list : edit_mapping)(collection, kind, value, index, random);
    json_decref(value);
}
