/* Changes to ranges of a YAML text, gathered in any order and then made together. */
#ifndef FORMATS_YAML_SPLICES_H
#define FORMATS_YAML_SPLICES_H

#include "formats/yaml/styled_text.h"

/* What the splices so far do to a node. */
typedef struct {
    bool is_edited; /* it, or something in it */
    bool is_gone;
    const syntax_node_t *moved_with; /* the item that carries it elsewhere, or NULL */
    size_t moved_to;
} node_fate_t;

typedef struct {
    const syntax_t *syntax;
    document_t *document;
    node_fate_t *fates;
    struct splice *items;
    size_t count, capacity;
    bytes_t texts; /* of all the splices, in turn */
} splices_t;

splices_t splices_open(const syntax_t *syntax, document_t *document);
void splices_close(splices_t *splices);

node_fate_t *splices_fate(const splices_t *splices, const syntax_node_t *node);
void splices_mark_edited(splices_t *splices, const syntax_node_t *node);
void splices_mark_gone(splices_t *splices, const syntax_node_t *node);
void splices_mark_moved(splices_t *splices, const syntax_node_t *node, size_t to);

/* Replaces a range in a node with whatever is written to the result before the next call. */
styled_text_t splices_add(splices_t *splices, const syntax_node_t *node, size_t start, size_t end);

/* Whatever comes next after a place in the middle of a line loses its indentation. */
void splices_join_line(splices_t *splices, const syntax_node_t *node, size_t at);

/* Whether an alias would be left without its anchor before it. */
bool splices_break_alias(const splices_t *splices, const syntax_node_t *alias);

/* Returns false if any two overlap. */
bool splices_apply(splices_t *splices, bytes_t *result);

#endif
