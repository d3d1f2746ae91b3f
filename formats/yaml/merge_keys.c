#include "formats/yaml/merge_keys.h"

#include "formats/io/memory.h"
#include "formats/io/user_text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MERGED_KEYS = 64 }; /* more than any mapping of ours may have */

typedef struct {
    document_t *document;
    int steps_left;
} merger_t;

static value_t value_of(const merger_t *merger, int index)
{
    return (value_t){merger->document, yaml_document_get_node(&merger->document->tree, index),
                     "<<"};
}

static const char *key_of(const merger_t *merger, const yaml_node_pair_t *pair)
{
    const yaml_node_t *key = value_of(merger, pair->key).node;
    return key->type == YAML_SCALAR_NODE ? (const char *)key->data.scalar.value : "";
}

/* Its first pair with a key, or NULL. */
static yaml_node_pair_t *find_pair(const merger_t *merger, const yaml_node_t *mapping,
                                   const char *key)
{
    for (yaml_node_pair_t *pair = mapping->data.mapping.pairs.start;
         pair < mapping->data.mapping.pairs.top; pair++) {
        if (text_names_match(key_of(merger, pair), key))
            return pair;
    }
    return NULL;
}

static ptrdiff_t count_pairs(const yaml_node_t *mapping)
{
    return mapping->data.mapping.pairs.top - mapping->data.mapping.pairs.start;
}

static bool merge_one(merger_t *merger, int target_index, value_t source)
{
    const value_t target = value_of(merger, target_index);
    if (source.node->type != YAML_MAPPING_NODE)
        return REFUSE(target, "'<<' needs 'key: value' pairs to merge, such as an alias of some");
    if (count_pairs(source.node) > MAX_MERGED_KEYS || count_pairs(target.node) > MAX_MERGED_KEYS)
        return REFUSE(target, "'<<' is among more keys than the limit of %d", MAX_MERGED_KEYS);
    if (source.node == target.node || find_pair(merger, source.node, "<<") != NULL)
        return REFUSE(target, "'<<' merges something that it is part of");
    merger->steps_left -= 1 + (int)count_pairs(source.node);
    if (merger->steps_left < 0)
        return REFUSE(target, "'<<' brings more keys than the limit of %d", YAML_MAX_VALUES);
    for (const yaml_node_pair_t *pair = source.node->data.mapping.pairs.start;
         pair < source.node->data.mapping.pairs.top; pair++) {
        if (find_pair(merger, target.node, key_of(merger, pair)) == NULL &&
            !yaml_document_append_mapping_pair(&merger->document->tree, target_index, pair->key,
                                               pair->value))
            memory_require(NULL);
    }
    return true;
}

static bool merge_into(merger_t *merger, int index)
{
    yaml_node_t *mapping = value_of(merger, index).node;
    bool ok = true;
    for (yaml_node_pair_t *pair; ok && (pair = find_pair(merger, mapping, "<<")) != NULL;) {
        const value_t sources = value_of(merger, pair->value);
        memmove(pair, pair + 1, (size_t)(--mapping->data.mapping.pairs.top - pair) * sizeof *pair);
        const size_t count = sources.node->type == YAML_SEQUENCE_NODE ? value_count(sources) : 1;
        for (size_t i = 0; ok && i < count; i++)
            ok = merge_one(merger, index, value_item(sources, i));
    }
    return ok;
}

typedef struct {
    size_t end;
    int index;
} mapping_t;

/* An alias follows its anchor, and a mapping ends no sooner than those inside it. */
static int by_end(const void *first, const void *second)
{
    const mapping_t *a = first;
    const mapping_t *b = second;
    if (a->end != b->end)
        return a->end < b->end ? -1 : 1;
    return b->index - a->index;
}

bool yaml_apply_merges(document_t *document)
{
    merger_t merger = {document, YAML_MAX_VALUES};
    const int node_count = (int)(document->tree.nodes.top - document->tree.nodes.start);
    mapping_t *mappings = memory_zeroed((size_t)node_count, sizeof *mappings);
    size_t count = 0;
    for (int index = 1; index <= node_count; index++) {
        const yaml_node_t *node = value_of(&merger, index).node;
        if (node->type == YAML_MAPPING_NODE && find_pair(&merger, node, "<<") != NULL)
            mappings[count++] = (mapping_t){node->end_mark.index, index};
    }
    qsort(mappings, count, sizeof *mappings, by_end);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = merge_into(&merger, mappings[i].index);
    memory_free(mappings);
    return ok;
}
