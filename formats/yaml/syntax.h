/* Where each value and comment lies in a YAML text. Places are offsets in bytes. */
#ifndef FORMATS_YAML_SYNTAX_H
#define FORMATS_YAML_SYNTAX_H

#include "formats/io/bytes.h"
#include "formats/yaml/reader.h"

typedef enum { SYNTAX_SCALAR, SYNTAX_ALIAS, SYNTAX_LIST, SYNTAX_MAPPING } syntax_kind_t;

/* Nodes are stored in the order of the text, so each is followed by all that it holds. */
typedef struct {
    syntax_kind_t kind;
    char quote; /* of a scalar: ' or ", | for a block of text, or none */
    bool is_block, is_in_flow, is_key, has_properties;
    bool is_irregular; /* a mapping with a "?", or without a colon or its braces */
    int id;            /* in the document; an alias has its anchor's */
    int depth;         /* 0 at the root */
    size_t span;       /* itself and the nodes inside it */
    size_t count;      /* of its items, or of its keys and values */
    size_t up, back;   /* how many nodes before it are its parent, and an alias's anchor */
    size_t column;     /* of a block's entries */
    size_t indicator;  /* the "-" or ":" before it */
    size_t start, end; /* with its anchor and its tag */
    size_t content;    /* after those */
} syntax_node_t;

typedef struct {
    size_t start, end;
} text_range_t;

typedef struct {
    char *text;          /* a copy, in which even the last line has an end */
    size_t first, size;  /* `first` is past a byte order mark */
    bool lacks_line_end; /* the original does */
    const char *line_end;
    size_t mapping_indent, list_indent; /* as the text first has them, under a key */
    syntax_node_t *nodes;
    size_t node_count, node_capacity;
    text_range_t *comments;
    size_t comment_count, comment_capacity;
} syntax_t;

/* The text must be UTF-8 that document_open accepts, or calls empty. */
syntax_t syntax_read(const bytes_t *text);
void syntax_free(syntax_t *syntax);

static inline const syntax_node_t *syntax_next(const syntax_node_t *node)
{
    return node + node->span;
}

static inline const syntax_node_t *syntax_parent(const syntax_node_t *node)
{
    return node - node->up;
}

/* The node itself, unless it is an alias. */
static inline const syntax_node_t *syntax_anchor(const syntax_node_t *node)
{
    return node - node->back;
}

/* A key's text, even if it is an alias. */
const char *syntax_key_name(document_t *document, const syntax_node_t *key);

size_t syntax_line_start(const syntax_t *syntax, size_t at);
size_t syntax_line_end(const syntax_t *syntax, size_t at);
size_t syntax_next_line(const syntax_t *syntax, size_t at);

/* Passes spaces and tabs. */
size_t syntax_skip_spaces(const syntax_t *syntax, size_t at);

/* Whether nothing but indentation is before a place on its line. */
bool syntax_starts_line(const syntax_t *syntax, size_t at);

/* The first comment that starts in a range, or NULL. */
const text_range_t *syntax_comment_in(const syntax_t *syntax, size_t start, size_t end);

#endif
