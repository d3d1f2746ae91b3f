#include "formats/yaml/editable_tree.h"

#include "formats/io/json.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"

#include <ctype.h>

enum { LINE_COLUMNS = 120 };

/* A list or a mapping, and how many of its items are done. */
typedef struct {
    const yaml_node_t *node;
    json_t *value;
    size_t done;
} level_t;

static json_t *value_of_node(const yaml_node_t *node)
{
    if (node->type == YAML_SCALAR_NODE)
        return json_text((const char *)node->data.scalar.value);
    return memory_require(node->type == YAML_MAPPING_NODE ? json_object() : json_array());
}

char *yaml_tree_key(const char *spelling)
{
    char *name = memory_format("%s", spelling);
    for (char *next = name; *next != '\0'; next++)
        *next = (char)(*next == ' ' || *next == '-' ? '_' : tolower((unsigned char)*next));
    return name;
}

static void add_pair(json_t *mapping, const yaml_node_t *key, json_t *value)
{
    char *name =
        yaml_tree_key(key->type == YAML_SCALAR_NODE ? (const char *)key->data.scalar.value : "");
    json_object_set(mapping, name, value);
    memory_free(name);
}

/* Adds a level's next item to its value. Returns one with no node after the last. */
static level_t read_item(level_t *level, yaml_document_t *tree)
{
    const yaml_node_t *node = level->node;
    const size_t index = level->done++;
    const yaml_node_pair_t *pair = NULL;
    level_t item = {0};
    if (node->type == YAML_MAPPING_NODE &&
        node->data.mapping.pairs.start + index < node->data.mapping.pairs.top) {
        pair = &node->data.mapping.pairs.start[index];
        item.node = yaml_document_get_node(tree, pair->value);
    } else if (node->type == YAML_SEQUENCE_NODE &&
               node->data.sequence.items.start + index < node->data.sequence.items.top) {
        item.node = yaml_document_get_node(tree, node->data.sequence.items.start[index]);
    } else {
        return item;
    }
    item.value = value_of_node(item.node);
    if (pair != NULL)
        add_pair(level->value, yaml_document_get_node(tree, pair->key), item.value);
    else
        json_array_append(level->value, item.value);
    json_decref(item.value);
    return item;
}

json_t *yaml_tree_read(value_t root)
{
    level_t levels[YAML_MAX_DEPTH + 2] = {{root.node, .value = value_of_node(root.node)}};
    size_t size = 0; /* no more than it will be when written */
    for (size_t depth = 1; depth > 0;) {
        const level_t item = read_item(&levels[depth - 1], &root.document->tree);
        size += item.node != NULL ? 1 + json_string_length(item.value) : 0;
        if (item.node == NULL) {
            depth--;
        } else if (depth < COUNT_OF(levels) && size <= (size_t)YAML_LIMIT_MIB << 20) {
            levels[depth++] = item;
        } else {
            value_fail(root,
                       "its aliases, written out, would pass the limit of %d MiB or of "
                       "%d levels",
                       YAML_LIMIT_MIB, YAML_MAX_DEPTH);
            json_decref(levels[0].value);
            return NULL;
        }
    }
    return levels[0].value;
}

json_t *yaml_tree_open(document_t *document, const char *name, const bytes_t *text, fault_t *fault)
{
    fault_t cause = {0};
    const uint8_t *start = text->data != NULL ? text->data : (const uint8_t *)"";
    json_t *tree = NULL;
    if (document_open(document, name, start, text->size, &cause)) {
        tree = yaml_tree_read(document_root(document, "the file"));
        if (tree == NULL)
            document_close(document);
    } else if (document->is_empty) {
        tree = memory_require(json_object());
    }
    document->fault = fault;
    if (tree == NULL)
        fault_pass_on(fault, &cause);
    return tree;
}

json_t *yaml_tree_parse(const char *name, const bytes_t *text, fault_t *fault)
{
    document_t document;
    json_t *tree = yaml_tree_open(&document, name, text, fault);
    if (tree != NULL)
        document_close(&document);
    return tree;
}

yaml_tree_cursor_t yaml_tree_cursor(json_t *collection)
{
    return (yaml_tree_cursor_t){collection, .next_pair = json_object_iter(collection)};
}

json_t *yaml_tree_next(yaml_tree_cursor_t *cursor)
{
    void *pair = cursor->next_pair;
    const size_t index = cursor->steps++;
    cursor->key = pair != NULL ? json_object_iter_key(pair) : NULL;
    if (pair == NULL)
        return json_array_get(cursor->collection, index);
    cursor->next_pair = json_object_iter_next(cursor->collection, pair);
    return json_object_iter_value(pair);
}

bool yaml_tree_is_sound(json_t *tree)
{
    yaml_tree_cursor_t levels[YAML_MAX_DEPTH] = {yaml_tree_cursor(tree)};
    for (size_t depth = 1; depth > 0;) {
        json_t *item = yaml_tree_next(&levels[depth - 1]);
        if (item == NULL)
            depth--;
        else if ((json_is_array(item) || json_is_object(item)) && depth < COUNT_OF(levels))
            levels[depth++] = yaml_tree_cursor(item);
        else if (!json_is_string(item))
            return false;
    }
    return true;
}

static int add_to_bytes(void *bytes, unsigned char *data, size_t size)
{
    bytes_add(bytes, data, size);
    return 1;
}

static void emit(yaml_emitter_t *emitter, yaml_event_t *event, int is_made)
{
    memory_require(is_made && yaml_emitter_emit(emitter, event) ? event : NULL);
}

static void emit_text(yaml_emitter_t *emitter, const char *text)
{
    yaml_event_t event;
    emit(emitter, &event,
         yaml_scalar_event_initialize(&event, NULL, NULL, (const yaml_char_t *)text, -1, 1, 1,
                                      YAML_ANY_SCALAR_STYLE));
}

static bool holds_only_text(const json_t *list)
{
    bool holds = json_is_array(list);
    for (size_t i = 0; i < json_array_size(list); i++)
        holds &= json_is_string(json_array_get(list, i));
    return holds;
}

bool yaml_tree_fits_on_a_line(json_t *value)
{
    bool fits = json_is_object(value) || holds_only_text(value);
    for (void *pair = json_object_iter(value); pair != NULL;
         pair = json_object_iter_next(value, pair))
        fits &= json_is_string(json_object_iter_value(pair)) ||
                holds_only_text(json_object_iter_value(pair));
    return fits;
}

static yaml_tree_cursor_t emit_collection_start(yaml_emitter_t *emitter, json_t *value,
                                                bool is_flow_style)
{
    yaml_event_t event;
    emit(emitter, &event,
         json_is_object(value)
             ? yaml_mapping_start_event_initialize(&event, NULL, NULL, 1,
                                                   is_flow_style ? YAML_FLOW_MAPPING_STYLE
                                                                 : YAML_BLOCK_MAPPING_STYLE)
             : yaml_sequence_start_event_initialize(&event, NULL, NULL, 1,
                                                    is_flow_style ? YAML_FLOW_SEQUENCE_STYLE
                                                                  : YAML_BLOCK_SEQUENCE_STYLE));
    return yaml_tree_cursor(value);
}

/* Gives a level's next item, after its key if it has one; or ends the level, and gives NULL. */
static json_t *emit_next(yaml_emitter_t *emitter, yaml_tree_cursor_t *level)
{
    yaml_event_t event;
    json_t *item = yaml_tree_next(level);
    if (level->key != NULL)
        emit_text(emitter, level->key);
    if (item == NULL)
        emit(emitter, &event,
             json_is_object(level->collection) ? yaml_mapping_end_event_initialize(&event)
                                               : yaml_sequence_end_event_initialize(&event));
    return item;
}

void yaml_tree_write(bytes_t *text, json_t *tree)
{
    yaml_emitter_t emitter;
    yaml_event_t event;
    memory_require(yaml_emitter_initialize(&emitter) ? &emitter : NULL);
    yaml_emitter_set_output(&emitter, add_to_bytes, text);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, LINE_COLUMNS);
    emit(&emitter, &event, yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING));
    emit(&emitter, &event, yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1));
    yaml_tree_cursor_t levels[2 * YAML_MAX_DEPTH] = {emit_collection_start(&emitter, tree, false)};
    for (size_t depth = 1; depth > 0;) {
        json_t *item = emit_next(&emitter, &levels[depth - 1]);
        if (item == NULL)
            depth--;
        else if (json_is_string(item))
            emit_text(&emitter, json_string_value(item));
        else
            levels[depth++] = emit_collection_start(&emitter, item, yaml_tree_fits_on_a_line(item));
    }
    emit(&emitter, &event, yaml_document_end_event_initialize(&event, 1));
    emit(&emitter, &event, yaml_stream_end_event_initialize(&event));
    yaml_emitter_delete(&emitter);
}

size_t yaml_tree_count(const json_t *list)
{
    if (json_is_array(list))
        return json_array_size(list);
    return json_is_object(list) || json_string_length(list) != 0;
}

json_t *yaml_tree_item(const json_t *list, size_t index)
{
    if (json_is_array(list))
        return json_array_get(list, index);
    return index < yaml_tree_count(list) ? (json_t *)list : NULL;
}

json_t *yaml_tree_list(json_t *mapping, const char *key)
{
    json_t *value = json_object_get(mapping, key);
    if (json_is_array(value))
        return value;
    json_t *list = memory_require(json_array());
    if (yaml_tree_count(value) != 0)
        json_array_append(list, value);
    json_object_set_new(mapping, key, list);
    return list;
}

double yaml_tree_number(const json_t *mapping, const char *key, double fallback)
{
    const char *text = json_string_value(json_object_get(mapping, key));
    double number = 0;
    return text != NULL && text_to_number(text, POINT_IS_DECIMAL, &number) == NULL ? number
                                                                                   : fallback;
}

void yaml_tree_set_number(json_t *mapping, const char *key, double number)
{
    json_object_set_new(mapping, key, json_sprintf("%.7g", number));
}

void yaml_tree_set_text(json_t *mapping, const char *key, const char *text)
{
    json_object_set_new(mapping, key, json_text(text));
}
