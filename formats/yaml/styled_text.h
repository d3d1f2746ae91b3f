/* Writes new values for a YAML text, in the style of a `model`: a value like it that the text
 * already has, or NULL. Trees must be no deeper than YAML_MAX_DEPTH. */
#ifndef FORMATS_YAML_STYLED_TEXT_H
#define FORMATS_YAML_STYLED_TEXT_H

#include "formats/yaml/syntax.h"

#include <jansson.h>

/* A value that has any of these needs quotes between brackets. */
#define UNSAFE_IN_FLOW ",[]{}:?"

typedef struct {
    const syntax_t *syntax;
    document_t *document;
    bytes_t *text; /* to append to */
} styled_text_t;

syntax_kind_t styled_kind_of(const json_t *value);

/* The model for a value under `key` in a mapping whose own model is given. */
const syntax_node_t *styled_model_under(document_t *document, const syntax_node_t *mapping,
                                        const char *key, json_t *value);

/* Whether a value goes on the line of its key or dash, outside brackets. */
bool styled_is_inline(json_t *value, const syntax_node_t *model);

/* What follows a comma in a flow collection. */
const char *styled_comma(const syntax_t *syntax, const syntax_node_t *collection);

void styled_add_spaces(styled_text_t out, size_t count);
void styled_add_line_end(styled_text_t out);

/* Without the colon. `mapping` is the model of what it is a key of. */
void styled_add_key(styled_text_t out, const char *key, const syntax_node_t *mapping);

void styled_add_inline(styled_text_t out, json_t *value, const syntax_node_t *model,
                       bool is_in_flow);

/* All that follows the dash or colon of an entry at `column`, to the end of its last line. */
void styled_add_after_indicator(styled_text_t out, json_t *value, const syntax_node_t *model,
                                size_t column, bool is_item);

#endif
