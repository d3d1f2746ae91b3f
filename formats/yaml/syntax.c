#include "formats/yaml/syntax.h"

#include "formats/io/byte_order_mark.h"
#include "formats/io/memory.h"

#include <string.h>

enum { USUAL_INDENT = 2 };

typedef struct {
    syntax_t *syntax;
    yaml_mark_t mark; /* the last that was looked up, and its place */
    size_t mark_at;
    size_t taken;    /* the end of the last token */
    size_t searched; /* for comments */
    size_t open[YAML_MAX_DEPTH + 1];
    int depth, ids;
    struct {
        char *name;
        size_t node;
    } anchors[YAML_MAX_ANCHORS];
    size_t anchor_count;
} scanner_t;

const char *syntax_key_name(document_t *document, const syntax_node_t *key)
{
    const yaml_node_t *node = yaml_document_get_node(&document->tree, key->id);
    return node->type == YAML_SCALAR_NODE ? (const char *)node->data.scalar.value : "";
}

static bool ends_line(char character)
{
    return character == '\n' || character == '\r';
}

size_t syntax_line_start(const syntax_t *syntax, size_t at)
{
    while (at > syntax->first && !ends_line(syntax->text[at - 1]))
        at--;
    return at;
}

size_t syntax_line_end(const syntax_t *syntax, size_t at)
{
    return at + strcspn(syntax->text + at, "\r\n");
}

size_t syntax_next_line(const syntax_t *syntax, size_t at)
{
    at = syntax_line_end(syntax, at);
    at += syntax->text[at] == '\r';
    return at + (syntax->text[at] == '\n');
}

size_t syntax_skip_spaces(const syntax_t *syntax, size_t at)
{
    return at + strspn(syntax->text + at, " \t");
}

bool syntax_starts_line(const syntax_t *syntax, size_t at)
{
    while (at > syntax->first && (syntax->text[at - 1] == ' ' || syntax->text[at - 1] == '\t'))
        at--;
    return at == syntax->first || ends_line(syntax->text[at - 1]);
}

const text_range_t *syntax_comment_in(const syntax_t *syntax, size_t start, size_t end)
{
    size_t low = 0;
    for (size_t high = syntax->comment_count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (syntax->comments[middle].start < start)
            low = middle + 1;
        else
            high = middle;
    }
    return low < syntax->comment_count && syntax->comments[low].start < end ? &syntax->comments[low]
                                                                            : NULL;
}

static size_t break_length(const syntax_t *syntax, size_t at)
{
    return yaml_line_break_length(syntax->text + at, syntax->size - at);
}

static size_t comment_end(const syntax_t *syntax, size_t at)
{
    while (at < syntax->size && break_length(syntax, at) == 0)
        at++;
    return at;
}

static size_t next_token(const syntax_t *syntax, size_t at)
{
    for (;;) {
        at = syntax_skip_spaces(syntax, at);
        at = syntax->text[at] == '#' ? comment_end(syntax, at) : at;
        if (break_length(syntax, at) == 0)
            return at;
        at += break_length(syntax, at);
    }
}

/* Marks count lines and characters. They come in order, but for steps back within a line. */
static size_t place_of(scanner_t *scanner, yaml_mark_t mark)
{
    const char *text = scanner->syntax->text;
    size_t at = scanner->mark_at;
    for (; scanner->mark.line < mark.line && text[at] != '\0'; scanner->mark.column = 0) {
        at = comment_end(scanner->syntax, at);
        at += break_length(scanner->syntax, at);
        scanner->mark.line++;
    }
    for (; scanner->mark.column < mark.column && text[at] != '\0'; scanner->mark.column++) {
        while ((text[++at] & 0xC0) == 0x80)
            continue;
    }
    for (; scanner->mark.column > mark.column; scanner->mark.column--) {
        while ((text[--at] & 0xC0) == 0x80)
            continue;
    }
    scanner->mark_at = at;
    return at;
}

/* Outside scalars, every # starts one. */
static void find_comments(scanner_t *scanner, size_t end)
{
    syntax_t *syntax = scanner->syntax;
    for (; scanner->searched < end; scanner->searched++) {
        if (syntax->text[scanner->searched] != '#')
            continue;
        const text_range_t comment = {scanner->searched, comment_end(syntax, scanner->searched)};
        syntax->comments = memory_grow(syntax->comments, &syntax->comment_capacity,
                                       syntax->comment_count + 1, sizeof comment);
        syntax->comments[syntax->comment_count++] = comment;
        scanner->searched = comment.end;
    }
}

/* Takes the "-" or ":" that leads to a node. */
static void join_parent(scanner_t *scanner, syntax_node_t *node)
{
    const syntax_t *syntax = scanner->syntax;
    syntax_node_t *parent = &syntax->nodes[scanner->open[scanner->depth - 1]];
    size_t at = next_token(syntax, scanner->taken);
    node->up = (size_t)(node - parent);
    node->is_in_flow = !parent->is_block;
    node->is_key = parent->kind == SYNTAX_MAPPING && parent->count % 2 == 0;
    parent->count++;
    if (node->is_key) {
        at = syntax->text[at] == ',' ? next_token(syntax, at + 1) : at;
        parent->is_irregular |= at != node->start || node->kind >= SYNTAX_LIST;
    } else if (syntax->text[at] == (parent->kind == SYNTAX_MAPPING ? ':' : '-') &&
               (parent->kind == SYNTAX_MAPPING || parent->is_block)) {
        node->indicator = at;
        scanner->taken = at + 1;
    } else {
        parent->is_irregular |= parent->kind == SYNTAX_MAPPING;
    }
}

static syntax_node_t *add_node(scanner_t *scanner, const yaml_event_t *event, syntax_kind_t kind)
{
    syntax_t *syntax = scanner->syntax;
    syntax->nodes = memory_grow(syntax->nodes, &syntax->node_capacity, syntax->node_count + 1,
                                sizeof *syntax->nodes);
    syntax_node_t *node = &syntax->nodes[syntax->node_count++];
    *node = (syntax_node_t){kind, .depth = scanner->depth, .span = 1};
    node->id = kind != SYNTAX_ALIAS ? ++scanner->ids : 0;
    node->content = node->start = place_of(scanner, event->start_mark);
    node->end = place_of(scanner, event->end_mark);
    if (scanner->depth > 0)
        join_parent(scanner, node);
    return node;
}

static void take_properties(scanner_t *scanner, syntax_node_t *node, const yaml_char_t *anchor,
                            const yaml_char_t *tag)
{
    const syntax_t *syntax = scanner->syntax;
    node->has_properties = anchor != NULL || tag != NULL;
    for (int left = (anchor != NULL) + (tag != NULL); left > 0; left--)
        node->content =
            next_token(syntax, node->content + strcspn(syntax->text + node->content, " \t\r\n"));
    node->content = node->content < node->end ? node->content : node->end;
    if (anchor != NULL) {
        scanner->anchors[scanner->anchor_count].name = memory_format("%s", (const char *)anchor);
        scanner->anchors[scanner->anchor_count++].node = syntax->node_count - 1;
    }
}

static void add_scalar(scanner_t *scanner, const yaml_event_t *event)
{
    const syntax_t *syntax = scanner->syntax;
    syntax_node_t *node = add_node(scanner, event, SYNTAX_SCALAR);
    take_properties(scanner, node, event->data.scalar.anchor, event->data.scalar.tag);
    if (node->start == node->end)
        node->start = node->content = node->end = scanner->taken;
    else if (event->data.scalar.style >= YAML_LITERAL_SCALAR_STYLE)
        node->quote = '|';
    else if (event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE)
        node->quote = syntax->text[node->content];
    node->is_block = node->quote == '|';
    find_comments(scanner, node->is_block ? syntax_line_end(syntax, node->content) : node->content);
    while (node->is_block && ends_line(syntax->text[node->end - 1]))
        node->end--;
    scanner->taken = node->end;
    scanner->searched = scanner->searched > node->end ? scanner->searched : node->end;
}

static void add_alias(scanner_t *scanner, const yaml_event_t *event)
{
    syntax_node_t *node = add_node(scanner, event, SYNTAX_ALIAS);
    for (size_t i = scanner->anchor_count; i-- > 0 && node->back == 0;) {
        if (strcmp(scanner->anchors[i].name, (const char *)event->data.alias.anchor) == 0)
            node->back = scanner->syntax->node_count - 1 - scanner->anchors[i].node;
    }
    node->id = syntax_anchor(node)->id;
    scanner->taken = node->end;
}

static void open_collection(scanner_t *scanner, const yaml_event_t *event)
{
    const syntax_t *syntax = scanner->syntax;
    const bool is_list = event->type == YAML_SEQUENCE_START_EVENT;
    syntax_node_t *node = add_node(scanner, event, is_list ? SYNTAX_LIST : SYNTAX_MAPPING);
    if (is_list) {
        take_properties(scanner, node, event->data.sequence_start.anchor,
                        event->data.sequence_start.tag);
        node->is_block = event->data.sequence_start.style == YAML_BLOCK_SEQUENCE_STYLE;
    } else {
        take_properties(scanner, node, event->data.mapping_start.anchor,
                        event->data.mapping_start.tag);
        node->is_block = event->data.mapping_start.style == YAML_BLOCK_MAPPING_STYLE;
        node->is_irregular = !node->is_block && node->start == node->end;
    }
    /* The event takes in a bracket, and the first dash of a list that is not indented. */
    const bool has_dash = is_list && node->is_block && syntax->text[node->content] == '-' &&
                          node->content < node->end;
    scanner->taken = node->end - has_dash;
    if (node->is_block)
        node->column = scanner->taken - syntax_line_start(syntax, scanner->taken);
    scanner->open[scanner->depth++] = syntax->node_count - 1;
}

static void close_collection(scanner_t *scanner, const yaml_event_t *event)
{
    const size_t index = scanner->open[--scanner->depth];
    syntax_node_t *node = &scanner->syntax->nodes[index];
    if (!node->is_block && node->start != node->end)
        scanner->taken = place_of(scanner, event->end_mark);
    node->end = scanner->taken;
    node->span = scanner->syntax->node_count - index;
}

/* Returns false after the last. */
static bool take_event(scanner_t *scanner, const yaml_event_t *event)
{
    const yaml_event_type_t type = event->type;
    if (type == YAML_SCALAR_EVENT)
        add_scalar(scanner, event);
    else if (type == YAML_ALIAS_EVENT)
        add_alias(scanner, event);
    else if (type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT)
        open_collection(scanner, event);
    else if (scanner->depth > 0 &&
             (type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT))
        close_collection(scanner, event);
    return type != YAML_DOCUMENT_END_EVENT && type != YAML_STREAM_END_EVENT;
}

static void copy_text(syntax_t *syntax, const bytes_t *original)
{
    bytes_t copy = {0};
    bytes_add(&copy, original->data, original->size);
    memset(bytes_room(&copy, sizeof "\r\n"), 0, sizeof "\r\n");
    syntax->text = (char *)copy.data;
    syntax->size = copy.size;
    syntax->first = byte_order_mark_length(syntax->text, syntax->size);
    const char *first_end = syntax->text + syntax_line_end(syntax, 0);
    syntax->line_end = *first_end != '\r' ? "\n" : first_end[1] == '\n' ? "\r\n" : "\r";
    syntax->lacks_line_end = copy.size > syntax->first && !ends_line(syntax->text[copy.size - 1]);
    if (syntax->lacks_line_end) {
        memcpy(syntax->text + copy.size, syntax->line_end, strlen(syntax->line_end));
        syntax->size += strlen(syntax->line_end);
    }
}

static size_t first_indent(const syntax_t *syntax, syntax_kind_t kind, size_t fallback)
{
    for (size_t i = 1; i < syntax->node_count; i++) {
        const syntax_node_t *node = &syntax->nodes[i];
        const syntax_node_t *parent = syntax_parent(node);
        if (node->kind == kind && node->is_block && parent->kind == SYNTAX_MAPPING &&
            node->column >= parent->column)
            return node->column - parent->column;
    }
    return fallback;
}

syntax_t syntax_read(const bytes_t *text)
{
    syntax_t syntax = {0};
    copy_text(&syntax, text);
    scanner_t scanner = {&syntax, .mark_at = syntax.first, .taken = syntax.first};
    yaml_parser_t parser;
    memory_require(yaml_parser_initialize(&parser) ? &parser : NULL);
    yaml_parser_set_input_string(&parser, (const uint8_t *)syntax.text, text->size);
    for (bool has_more = true; has_more;) {
        yaml_event_t event;
        memory_require(yaml_parser_parse(&parser, &event) ? &event : NULL);
        has_more = take_event(&scanner, &event);
        yaml_event_delete(&event);
    }
    yaml_parser_delete(&parser);
    find_comments(&scanner, syntax.size);
    while (scanner.anchor_count > 0)
        memory_free(scanner.anchors[--scanner.anchor_count].name);
    syntax.list_indent = first_indent(&syntax, SYNTAX_LIST, SIZE_MAX);
    const bool has_step = syntax.list_indent != SIZE_MAX && syntax.list_indent != 0;
    syntax.mapping_indent =
        first_indent(&syntax, SYNTAX_MAPPING, has_step ? syntax.list_indent : USUAL_INDENT);
    if (syntax.list_indent == SIZE_MAX)
        syntax.list_indent = syntax.mapping_indent;
    return syntax;
}

void syntax_free(syntax_t *syntax)
{
    memory_free(syntax->text);
    memory_free(syntax->nodes);
    memory_free(syntax->comments);
}
