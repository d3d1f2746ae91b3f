#include "formats/yaml/reader.h"

#include "engine/art/catalogue.h"
#include "formats/io/byte_order_mark.h"
#include "formats/io/memory.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"
#include "formats/yaml/merge_keys.h"

#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

static void start_parser(yaml_parser_t *parser, const uint8_t *text, size_t size)
{
    memory_require(yaml_parser_initialize(parser) ? parser : NULL);
    yaml_parser_set_input_string(parser, text, size);
}

static bool report_parser_error(const document_t *document, yaml_parser_t *parser,
                                const uint8_t *text)
{
    /* After some failed allocations, libyaml sets no error at all. */
    if (parser->error == YAML_MEMORY_ERROR || parser->problem == NULL) {
        yaml_parser_delete(parser);
        memory_require(NULL);
    }
    size_t line = parser->problem_mark.line + 1;
    if (parser->error == YAML_READER_ERROR) {
        for (size_t i = 0; i < parser->problem_offset; i++)
            line += text[i] == '\n';
        return FAIL(document->fault, "%s:%zu: not UTF-8 text: %s", document->name, line,
                    parser->problem);
    }
    const char *problem = parser->problem;
    if (parser->context == NULL)
        return FAIL(document->fault, "%s:%zu: not valid YAML: %s", document->name, line, problem);
    const bool is_tab = parser->buffer.pointer != NULL && *parser->buffer.pointer == '\t';
    return FAIL(document->fault, "%s:%zu: not valid YAML: %s, %s from line %zu%s", document->name,
                line, problem, parser->context, parser->context_mark.line + 1,
                is_tab ? "; indent with spaces, not tabs" : "");
}

typedef struct {
    int depth, anchors, roots, values;
} event_counts_t;

static const char *count_event(event_counts_t *counts, const yaml_event_t *event)
{
    const bool is_value = event->type == YAML_SCALAR_EVENT && event->data.scalar.length != 0;
    const bool opens =
        event->type == YAML_MAPPING_START_EVENT || event->type == YAML_SEQUENCE_START_EVENT;
    counts->roots += counts->depth == 0 && (is_value || opens);
    counts->depth +=
        opens - (event->type == YAML_MAPPING_END_EVENT || event->type == YAML_SEQUENCE_END_EVENT);
    counts->anchors +=
        (event->type == YAML_SCALAR_EVENT && event->data.scalar.anchor != NULL) ||
        (event->type == YAML_MAPPING_START_EVENT && event->data.mapping_start.anchor != NULL) ||
        (event->type == YAML_SEQUENCE_START_EVENT && event->data.sequence_start.anchor != NULL);
    counts->values += opens || event->type == YAML_SCALAR_EVENT || event->type == YAML_ALIAS_EVENT;
    if (counts->values > YAML_MAX_VALUES)
        return "more keys and values than the limit of 500000";
    if (counts->depth > YAML_MAX_DEPTH)
        return "nested deeper than the limit of 16";
    if (counts->anchors > YAML_MAX_ANCHORS)
        return "more anchors than the limit of 1000";
    if (is_value && strlen((const char *)event->data.scalar.value) != event->data.scalar.length)
        return "a value holds a zero byte";
    return counts->roots > 1 ? "a second document; a file holds only one" : NULL;
}

/* libyaml's loader takes time that grows with the square of depth and of anchors, so
 * count first. */
static bool check_limits(document_t *document, const uint8_t *text, size_t size)
{
    yaml_parser_t parser;
    start_parser(&parser, text, size);
    event_counts_t counts = {0};
    bool ok = true;
    for (bool more = true; more && ok;) {
        yaml_event_t event;
        if (!yaml_parser_parse(&parser, &event)) {
            ok = report_parser_error(document, &parser, text);
            break;
        }
        const char *problem = count_event(&counts, &event);
        if (problem != NULL)
            ok = FAIL(document->fault, "%s:%zu: %s", document->name, event.start_mark.line + 1,
                      problem);
        more = event.type != YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    document->is_empty = ok && counts.roots == 0;
    return ok && (!document->is_empty ||
                  FAIL(document->fault, "%s:1: the file is empty", document->name));
}

static void delete_tree(void *tree)
{
    yaml_document_delete(tree);
}

bool document_open(document_t *document, const char *name, const uint8_t *text, size_t size,
                   fault_t *fault)
{
    *document = (document_t){.name = name, .text = text, .size = size, .fault = fault};
    if (!check_limits(document, text, size))
        return false;
    yaml_parser_t parser;
    start_parser(&parser, text, size);
    const bool ok =
        yaml_parser_load(&parser, &document->tree) || report_parser_error(document, &parser, text);
    yaml_parser_delete(&parser);
    if (!ok)
        return false;
    memory_track(&document->tree, delete_tree);
    if (yaml_apply_merges(document))
        return true;
    document_close(document);
    return false;
}

void document_close(document_t *document)
{
    memory_untrack(&document->tree, delete_tree);
    delete_tree(&document->tree);
}

value_t document_root(document_t *document, const char *what)
{
    return (value_t){document, yaml_document_get_root_node(&document->tree), what};
}

void value_fail(value_t value, const char *format, ...)
{
    char cause[sizeof value.document->fault->text];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    fault_set(value.document->fault, VERDICT_ERROR, "%s:%zu: %s", value.document->name,
              value.node != NULL ? value.node->start_mark.line + 1 : 1, cause);
}

static value_t child(value_t parent, int index, const char *key)
{
    return (value_t){parent.document, yaml_document_get_node(&parent.document->tree, index), key};
}

static const char *scalar(value_t value)
{
    return value.node->type == YAML_SCALAR_NODE ? (const char *)value.node->data.scalar.value : "";
}

static bool has_earlier_key(value_t mapping, const yaml_node_pair_t *end, const char *const keys[],
                            int index)
{
    const char *const wanted[] = {keys[index], NULL};
    for (const yaml_node_pair_t *pair = mapping.node->data.mapping.pairs.start; pair < end;
         pair++) {
        if (text_find_name(wanted, scalar(child(mapping, pair->key, mapping.key))) == 0)
            return true;
    }
    return false;
}

bool value_has_only(value_t mapping, const char *const keys[])
{
    if (mapping.node == NULL || mapping.node->type != YAML_MAPPING_NODE)
        return REFUSE(mapping, "%s should be 'key: value' pairs; the keys are %s", mapping.key,
                      text_list(keys).text);
    /* Aliases can make a small file repeat itself many times over. */
    if (++mapping.document->mappings_read > YAML_MAX_MAPPINGS)
        return REFUSE(mapping,
                      "more entries than the limit of %d, counting those that aliases repeat",
                      YAML_MAX_MAPPINGS);
    for (const yaml_node_pair_t *pair = mapping.node->data.mapping.pairs.start;
         pair < mapping.node->data.mapping.pairs.top; pair++) {
        const value_t key = child(mapping, pair->key, mapping.key);
        const int index = text_find_name(keys, scalar(key));
        double number = 0;
        if (index < 0 && text_to_number(scalar(key), POINT_IS_DECIMAL, &number) == NULL)
            return REFUSE(
                key,
                "'%s' stands where a key should; between { and }, a number cannot hold a comma",
                scalar(key));
        if (index < 0)
            return REFUSE(key, "unknown key '%.80s' in %s; the keys are %s", scalar(key),
                          mapping.key, text_list(keys).text);
        if (has_earlier_key(mapping, pair, keys, index))
            return REFUSE(key, "'%s' is given twice", keys[index]);
    }
    return true;
}

value_t value_at(value_t mapping, const char *key)
{
    if (mapping.node != NULL && mapping.node->type == YAML_MAPPING_NODE) {
        for (const yaml_node_pair_t *pair = mapping.node->data.mapping.pairs.start;
             pair < mapping.node->data.mapping.pairs.top; pair++) {
            if (text_names_match(scalar(child(mapping, pair->key, key)), key))
                return child(mapping, pair->value, key);
        }
    }
    return (value_t){mapping.document, NULL, key};
}

bool value_requires(value_t mapping, const char *key)
{
    return value_at(mapping, key).node != NULL ||
           REFUSE(mapping, "%s needs '%s'", mapping.key, key);
}

size_t value_count(value_t list)
{
    if (list.node == NULL || (list.node->type == YAML_SCALAR_NODE && *scalar(list) == '\0'))
        return 0;
    if (list.node->type != YAML_SEQUENCE_NODE)
        return 1;
    return (size_t)(list.node->data.sequence.items.top - list.node->data.sequence.items.start);
}

value_t value_item(value_t list, size_t index)
{
    if (list.node->type != YAML_SEQUENCE_NODE)
        return list;
    return child(list, list.node->data.sequence.items.start[index], list.key);
}

static bool is_plain(value_t value)
{
    return value.node != NULL && value.node->type == YAML_SCALAR_NODE &&
           value.node->data.scalar.style == YAML_PLAIN_SCALAR_STYLE;
}

bool value_is_null(value_t value)
{
    static const char *const spellings[] = {"null", "Null", "NULL", "~"};
    for (size_t i = 0; i < COUNT_OF(spellings) && is_plain(value); i++) {
        if (strcmp(scalar(value), spellings[i]) == 0)
            return true;
    }
    return false;
}

size_t yaml_line_break_length(const char *text, size_t size)
{
    static const char *const breaks[] = {"\r\n",     "\n",           "\r",
                                         "\xC2\x85", "\xE2\x80\xA8", "\xE2\x80\xA9"};
    if (size == 0 || (*text >= ' ' && *text <= '~'))
        return 0;
    for (size_t i = 0; i < COUNT_OF(breaks); i++) {
        const size_t length = strlen(breaks[i]);
        if (length <= size && memcmp(text, breaks[i], length) == 0)
            return length;
    }
    return 0;
}

/* A mark's column counts characters, and leaves out a byte order mark. */
static size_t offset_of_mark(const document_t *document, yaml_mark_t mark)
{
    const uint8_t *text = document->text;
    size_t at = byte_order_mark_length(text, document->size);
    for (size_t line = 0; at < document->size && line < mark.line;) {
        const size_t length = yaml_line_break_length((const char *)text + at, document->size - at);
        line += length != 0;
        at += length != 0 ? length : 1;
    }
    for (size_t column = 0; at < document->size; at++) {
        if ((text[at] & 0xC0) != 0x80 && column++ == mark.column)
            break;
    }
    return at;
}

bool value_is_cut_by_comment(value_t value)
{
    if (!is_plain(value))
        return false;
    const document_t *document = value.document;
    size_t at = offset_of_mark(document, value.node->end_mark);
    while (at < document->size && (document->text[at] == ' ' || document->text[at] == '\t'))
        at++;
    return at + 1 < document->size && document->text[at] == '#' && document->text[at + 1] > ' ';
}

bool value_text(value_t value, size_t max_bytes, const char **text)
{
    if (value.node == NULL)
        return true;
    if (value.node->type != YAML_SCALAR_NODE)
        return REFUSE(value, "%s should be a single value", value.key);
    if (*scalar(value) == '\0')
        return REFUSE(value, "%s has no value; one that starts with # needs quotes", value.key);
    if (value.node->data.scalar.length > max_bytes)
        return REFUSE(value, "%s is longer than the limit of %zu bytes", value.key, max_bytes);
    *text = scalar(value);
    return true;
}

enum { MAX_WORD_BYTES = 80 };

bool value_choice(value_t value, const char *const names[], int *index)
{
    const char *text = NULL;
    if (!value_text(value, MAX_WORD_BYTES, &text))
        return false;
    if (text != NULL)
        *index = text_find_name(names, text);
    return text == NULL || *index >= 0 ||
           REFUSE(value, "unknown %s '%s'; choose from %s", value.key, text, text_list(names).text);
}

bool value_flag(value_t value, bool *flag)
{
    static const char *const names[] = {"no", "yes", "false", "true", "off", "on", NULL};
    int index = *flag;
    const bool ok = value_choice(value, names, &index);
    *flag = index % 2 == 1;
    return ok;
}

bool value_colour(value_t value, colour_t *colour)
{
    const char *text = NULL;
    if (!value_text(value, MAX_WORD_BYTES, &text))
        return false;
    if (text == NULL)
        return true;
    const char *digits = text + (*text == '#');
    if (strlen(digits) != 6 || strspn(digits, "0123456789abcdefABCDEF") != 6)
        return REFUSE(value, "%s '%s' should be six hex digits, such as \"#d8202a\"", value.key,
                      text);
    *colour = (colour_t)strtoul(digits, NULL, 16);
    return true;
}

bool value_number(value_t value, double low, double high, double scale, int32_t *scaled)
{
    const char *text = NULL;
    if (!value_text(value, MAX_WORD_BYTES, &text))
        return false;
    if (text == NULL)
        return true;
    double number = 0;
    const char *problem = text_to_number(text, POINT_IS_DECIMAL, &number);
    if (problem != NULL)
        return REFUSE(value, "%s '%s' %s", value.key, text, problem);
    if (number < low || number > high)
        return REFUSE(value, "%s is %s, but must be from %g to %g", value.key, text, low, high);
    *scaled = (int32_t)lround(number * scale);
    return true;
}

bool value_whole(value_t value, int32_t low, int32_t high, int32_t *number)
{
    enum { PARTS = 1000 };
    int32_t parts = *number * PARTS;
    if (!value_number(value, low, high, PARTS, &parts))
        return false;
    *number = parts / PARTS;
    return parts % PARTS == 0 || REFUSE(value, "%s should be a whole number", value.key);
}

bool value_pair(value_t value, int32_t low, int32_t high, int32_t *x, int32_t *y)
{
    if (value.node == NULL)
        return true;
    if (value_count(value) != 2)
        return REFUSE(value, "%s should be two numbers, as in [3, 4]", value.key);
    return value_whole(value_item(value, 0), low, high, x) &&
           value_whole(value_item(value, 1), low, high, y);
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
