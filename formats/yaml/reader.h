/* Reads YAML strictly: every key must be known, and every error names a line. */
#ifndef FORMATS_YAML_READER_H
#define FORMATS_YAML_READER_H

#include "engine/art/colour.h"
#include "formats/io/fault.h"

#include <yaml.h>

enum {
    YAML_LIMIT_MIB = 4,
    YAML_MAX_DEPTH = 16,
    YAML_MAX_ANCHORS = 1000,
    YAML_MAX_VALUES = 500000,
    YAML_MAX_MAPPINGS = 100000,
};

typedef struct {
    yaml_document_t tree;
    const char *name;
    const uint8_t *text;
    size_t size;
    fault_t *fault;
    int mappings_read;
    bool is_empty; /* set when that is why document_open failed */
} document_t;

/* A node and the key that led to it. `node` is NULL where the key was left out. */
typedef struct {
    document_t *document;
    yaml_node_t *node;
    const char *key;
} value_t;

/* After success, close the document. `name` must outlive it. */
bool document_open(document_t *document, const char *name, const uint8_t *text, size_t size,
                   fault_t *fault);
void document_close(document_t *document);

/* `what` stands for a key in messages: "a track". */
value_t document_root(document_t *document, const char *what);

void value_fail(value_t value, const char *format, ...) PRINTF_LIKE(2, 3);
#define REFUSE(value, ...) (value_fail(value, __VA_ARGS__), false)

/* Checks that a value is a mapping of no keys but these, each at most once. */
bool value_has_only(value_t mapping, const char *const keys[]);

value_t value_at(value_t mapping, const char *key);
bool value_requires(value_t mapping, const char *key);

/* A single value counts as a list of one, and a missing or empty one as a list of none. */
size_t value_count(value_t list);
value_t value_item(value_t list, size_t index);

/* The same, with what messages are to call it: "a gear". */
static inline value_t value_item_as(value_t list, size_t index, const char *what)
{
    return (value_t){list.document, value_item(list, index).node, what};
}

/* Whether it is null or ~, without quotes. */
bool value_is_null(value_t value);

/* The length of what libyaml takes for the end of a line, if the text starts with one; or 0. */
size_t yaml_line_break_length(const char *text, size_t size);

/* Whether a text without quotes runs into a # with no space after it, as in "Driver #2": YAML takes
 * that for a comment, but its writer hardly did. The document's text must still be there. */
bool value_is_cut_by_comment(value_t value);

/* Each of these succeeds, and leaves its result alone, where the key was left out. */
bool value_text(value_t value, size_t max_bytes, const char **text);
bool value_choice(value_t value, const char *const names[], int *index);
bool value_flag(value_t value, bool *flag);
bool value_colour(value_t value, colour_t *colour);

/* A number from `low` to `high`, times `scale` and rounded. */
bool value_number(value_t value, double low, double high, double scale, int32_t *scaled);

bool value_whole(value_t value, int32_t low, int32_t high, int32_t *number);
bool value_pair(value_t value, int32_t low, int32_t high, int32_t *x, int32_t *y);

/* Looks up an art id by name, among those that `suits` accepts. */
bool value_art(value_t value, bool (*suits)(int32_t id), uint16_t *art);

#endif
