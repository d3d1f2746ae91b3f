#include "formats/yaml/splices.h"

#include "formats/io/memory.h"

#include <stdlib.h>
#include <string.h>

typedef struct splice {
    size_t start, end;
    size_t text_start, text_end;
    size_t order;
    int depth;
    bool joins_line;
} splice_t;

splices_t splices_open(const syntax_t *syntax, document_t *document)
{
    splices_t splices = {syntax, document,
                         .fates = memory_zeroed(syntax->node_count + 1, sizeof(node_fate_t))};
    bytes_room(&splices.texts, 1);
    return splices;
}

void splices_close(splices_t *splices)
{
    memory_free(splices->fates);
    memory_free(splices->items);
    bytes_free(&splices->texts);
}

node_fate_t *splices_fate(const splices_t *splices, const syntax_node_t *node)
{
    return &splices->fates[node - splices->syntax->nodes];
}

void splices_mark_edited(splices_t *splices, const syntax_node_t *node)
{
    for (; !splices_fate(splices, node)->is_edited; node = syntax_parent(node))
        splices_fate(splices, node)->is_edited = true;
}

void splices_mark_gone(splices_t *splices, const syntax_node_t *node)
{
    for (size_t i = 0; i < node->span; i++)
        splices_fate(splices, node + i)->is_gone = true;
}

void splices_mark_moved(splices_t *splices, const syntax_node_t *node, size_t to)
{
    for (size_t i = 0; i < node->span; i++)
        *splices_fate(splices, node + i) = (node_fate_t){.moved_with = node, .moved_to = to};
}

styled_text_t splices_add(splices_t *splices, const syntax_node_t *node, size_t start, size_t end)
{
    splices->items =
        memory_grow(splices->items, &splices->capacity, splices->count + 1, sizeof(splice_t));
    splices->items[splices->count] =
        (splice_t){start, end, splices->texts.size, .order = splices->count,
                   .depth = node != NULL ? node->depth : 0};
    splices->count++;
    if (node != NULL)
        splices_mark_edited(splices, node);
    return (styled_text_t){splices->syntax, splices->document, &splices->texts};
}

void splices_join_line(splices_t *splices, const syntax_node_t *node, size_t at)
{
    splices_add(splices, node, at, at);
    splices->items[splices->count - 1].joins_line = true;
}

bool splices_break_alias(const splices_t *splices, const syntax_node_t *alias)
{
    const syntax_node_t *anchor = syntax_anchor(alias);
    const node_fate_t *use = splices_fate(splices, alias);
    const node_fate_t *source = splices_fate(splices, anchor);
    if (use->is_gone || source->is_gone || use->moved_with == source->moved_with)
        return !use->is_gone && source->is_gone;
    if (use->moved_with == NULL)
        return source->moved_to > alias->start;
    return (source->moved_with != NULL ? source->moved_to : anchor->start) >= use->moved_to;
}

/* At one place, insertions come first: those that end an inner block before an outer one's. */
static int by_place(const void *first, const void *second)
{
    const splice_t *a = first;
    const splice_t *b = second;
    if (a->start != b->start)
        return a->start < b->start ? -1 : 1;
    if (a->end != b->end)
        return a->end < b->end ? -1 : 1;
    if (a->depth != b->depth)
        return b->depth - a->depth;
    return (a->order > b->order) - (a->order < b->order);
}

static void add_part(bytes_t *result, const char *text, size_t start, size_t end, bool *is_joining)
{
    while (*is_joining && start < end && strchr(" \t\r\n", text[start]) != NULL)
        start++;
    *is_joining &= start == end;
    bytes_add(result, text + start, end - start);
}

bool splices_apply(splices_t *splices, bytes_t *result)
{
    const syntax_t *syntax = splices->syntax;
    for (size_t i = 0; i < splices->count; i++)
        splices->items[i].text_end =
            i + 1 < splices->count ? splices->items[i + 1].text_start : splices->texts.size;
    if (splices->count > 0)
        qsort(splices->items, splices->count, sizeof(splice_t), by_place);
    size_t copied = 0;
    bool is_joining = false;
    for (size_t i = 0; i < splices->count; i++) {
        const splice_t *splice = &splices->items[i];
        if (splice->start < copied || splice->end < splice->start)
            return false;
        add_part(result, syntax->text, copied, splice->start, &is_joining);
        is_joining |= splice->joins_line;
        add_part(result, (const char *)splices->texts.data, splice->text_start, splice->text_end,
                 &is_joining);
        copied = splice->end;
    }
    add_part(result, syntax->text, copied, syntax->size, &is_joining);
    for (const char *ending = "\n\r"; syntax->lacks_line_end && *ending != '\0'; ending++)
        result->size -= result->size > 0 && result->data[result->size - 1] == (uint8_t)*ending;
    return true;
}
