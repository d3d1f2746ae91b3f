#include "formats/yaml/text_edits.h"

#include "formats/io/memory.h"
#include "formats/yaml/text_writer.h"

#include <string.h>

enum { CONTINUATION_COLUMNS = 2 };

collection_edit_t collection_edit_open(const syntax_node_t *node, size_t room)
{
    const bool is_mapping = node->kind == SYNTAX_MAPPING;
    collection_edit_t edit = {node, .old_count = is_mapping ? node->count / 2 : node->count};
    edit.old = memory_zeroed(edit.old_count + 1, sizeof *edit.old);
    edit.added = memory_zeroed(room + 1, sizeof *edit.added);
    const syntax_node_t *next = node + 1;
    for (size_t i = 0; i < edit.old_count; i++) {
        edit.old[i] =
            (old_entry_t){is_mapping ? next : NULL, is_mapping ? syntax_next(next) : next,
                          .start = node->is_block && !is_mapping ? next->indicator : next->start};
        next = syntax_next(edit.old[i].value);
    }
    return edit;
}

void collection_edit_close(collection_edit_t *edit)
{
    memory_free(edit->old);
    memory_free(edit->added);
}

static void add_copy(styled_text_t out, size_t start, size_t end)
{
    bytes_add(out.text, out.syntax->text + start, end - start);
}

/* Copies the comments of a range, each to a whole line. */
static void add_comment_lines(styled_text_t out, size_t start, size_t end, size_t column)
{
    for (const text_range_t *comment; (comment = syntax_comment_in(out.syntax, start, end)) != NULL;
         start = comment->end) {
        styled_add_spaces(out, column);
        add_copy(out, comment->start, comment->end);
        styled_add_line_end(out);
    }
}

/* For a new line in a flow collection, beside the one that a place is on. */
static size_t flow_column(const syntax_t *syntax, size_t at)
{
    const size_t line = syntax_line_start(syntax, at);
    const size_t first = syntax_skip_spaces(syntax, line);
    return first - line + (first == at ? 0 : CONTINUATION_COLUMNS);
}

/* The same between brackets, where the text goes on after them. */
static void add_flow_comments(styled_text_t out, size_t start, size_t end, size_t at, bool is_apart)
{
    for (const text_range_t *comment; (comment = syntax_comment_in(out.syntax, start, end)) != NULL;
         start = comment->end, is_apart = true) {
        styled_add_spaces(out, !is_apart);
        add_copy(out, comment->start, comment->end);
        styled_add_line_end(out);
        styled_add_spaces(out, flow_column(out.syntax, at));
    }
}

static bool follows_space(const syntax_t *syntax, size_t at)
{
    return at == syntax->first || strchr(" \t\r\n", syntax->text[at - 1]) != NULL;
}

static void mark_removed(splices_t *splices, const old_entry_t *entry)
{
    if (entry->key != NULL)
        splices_mark_gone(splices, entry->key);
    if (!entry->moves)
        splices_mark_gone(splices, entry->value);
}

/* ---- Blocks ---- */

static size_t line_before(const syntax_t *syntax, size_t line)
{
    const bool is_crlf = line >= 2 && strncmp(syntax->text + line - 2, "\r\n", 2) == 0;
    return syntax_line_start(syntax, line - 1 - is_crlf);
}

static bool is_blank_line(const syntax_t *syntax, size_t line)
{
    return line < syntax->size && syntax_skip_spaces(syntax, line) == syntax_line_end(syntax, line);
}

/* The column of a line that is all comment, or -1. */
static ptrdiff_t comment_column(const syntax_t *syntax, size_t line)
{
    const size_t first = syntax_skip_spaces(syntax, line);
    return syntax_comment_in(syntax, first, first + 1) != NULL ? (ptrdiff_t)(first - line) : -1;
}

/* The first entry of a block may share the line of the dash before it. */
static text_range_t own_lines(const syntax_t *syntax, const old_entry_t *entry)
{
    return (text_range_t){syntax_starts_line(syntax, entry->start)
                              ? syntax_line_start(syntax, entry->start)
                              : entry->start,
                          syntax_next_line(syntax, entry->value->end)};
}

/* With the comments just above it, and those below that are indented further. */
static text_range_t lines_with_comments(const syntax_t *syntax, const old_entry_t *entry)
{
    const ptrdiff_t column = (ptrdiff_t)syntax_parent(entry->value)->column;
    text_range_t lines = own_lines(syntax, entry);
    size_t top = lines.start;
    while (syntax_starts_line(syntax, top) && top > syntax->first &&
           comment_column(syntax, line_before(syntax, top)) == column)
        top = line_before(syntax, top);
    /* Those that start the file are about all of it. */
    lines.start = top > syntax->first ? top : lines.start;
    while (comment_column(syntax, lines.end) > column)
        lines.end = syntax_next_line(syntax, lines.end);
    return lines;
}

static bool has_blank_lines_between(const syntax_t *syntax, const collection_edit_t *edit)
{
    bool has = edit->old_count > 1;
    for (size_t i = 1; has && i < edit->old_count; i++)
        has = is_blank_line(syntax,
                            line_before(syntax, lines_with_comments(syntax, &edit->old[i]).start));
    return has;
}

/* Where the blank line that parts an entry from the others is. */
typedef enum { BLANK_NONE, BLANK_BEFORE, BLANK_AFTER } blank_line_t;

static void remove_block_entry(splices_t *splices, const old_entry_t *entry, blank_line_t blank)
{
    const syntax_t *syntax = splices->syntax;
    const syntax_node_t *block = syntax_parent(entry->value);
    const text_range_t all = lines_with_comments(syntax, entry);
    text_range_t lines = entry->moves ? all : own_lines(syntax, entry);
    const bool leaves_nothing = entry->moves || !syntax_comment_in(syntax, all.start, all.end);
    if (leaves_nothing && blank == BLANK_BEFORE)
        lines.start = line_before(syntax, lines.start);
    if (leaves_nothing && blank == BLANK_AFTER && is_blank_line(syntax, lines.end))
        lines.end = syntax_next_line(syntax, lines.end);
    const styled_text_t out = splices_add(splices, block, lines.start, lines.end);
    if (!entry->moves)
        add_comment_lines(out, lines.start, lines.end, block->column);
    mark_removed(splices, entry);
}

static void add_block_entry(splices_t *splices, const collection_edit_t *edit,
                            const new_entry_t *entry, blank_line_t blank)
{
    const syntax_t *syntax = splices->syntax;
    const size_t column = edit->node->column;
    const size_t at = entry->after != NULL ? lines_with_comments(syntax, entry->after).end
                                           : lines_with_comments(syntax, edit->old).start;
    const styled_text_t out = splices_add(splices, edit->node, at, at);
    if (blank == BLANK_BEFORE)
        styled_add_line_end(out);
    if (entry->moved != NULL) {
        const text_range_t lines = lines_with_comments(syntax, entry->moved);
        styled_add_spaces(out, syntax_starts_line(syntax, lines.start) ? 0 : column);
        add_copy(out, lines.start, lines.end);
        splices_mark_moved(splices, entry->moved->value, at);
    } else {
        styled_add_spaces(out, column);
        if (entry->key != NULL)
            styled_add_key(out, entry->key, edit->node);
        yaml_add_text(out.text, entry->key != NULL ? ":" : "-");
        styled_add_after_indicator(out, entry->value, entry->model, column, entry->key == NULL);
    }
    if (blank == BLANK_AFTER)
        styled_add_line_end(out);
}

void text_edit_block(splices_t *splices, const collection_edit_t *edit)
{
    const bool is_spaced = has_blank_lines_between(splices->syntax, edit);
    const size_t front = edit->old->start;
    const bool follows_dash = !syntax_starts_line(splices->syntax, front);
    blank_line_t blank = is_spaced ? BLANK_AFTER : BLANK_NONE;
    /* The first entry is treated as a whole line, and whatever comes first joins the dash. */
    if (follows_dash)
        splices_join_line(splices, edit->node, front);
    for (size_t i = 0; i < edit->old_count; i++) {
        const bool is_last_of_all = blank == BLANK_AFTER && i + 1 == edit->old_count;
        if (!edit->old[i].stays)
            remove_block_entry(splices, &edit->old[i], is_last_of_all ? BLANK_NONE : blank);
        else if (is_spaced)
            blank = BLANK_BEFORE;
    }
    for (size_t i = 0; i < edit->added_count; i++) {
        blank = edit->added[i].after != NULL ? BLANK_BEFORE : BLANK_AFTER;
        add_block_entry(splices, edit, &edit->added[i], is_spaced ? blank : BLANK_NONE);
    }
    if (follows_dash && edit->old->stays)
        styled_add_spaces(splices_add(splices, edit->node, front, front), edit->node->column);
}

/* ---- Flow collections ---- */

/* An entry goes with the comma after it; or, past the last that stays, the comma before it. */
static void remove_flow_entry(splices_t *splices, const old_entry_t *entry, bool is_past_last)
{
    const syntax_t *syntax = splices->syntax;
    const size_t start = is_past_last ? entry[-1].value->end : entry->start;
    const size_t end = is_past_last ? entry->value->end : entry[1].start;
    const styled_text_t out = splices_add(splices, syntax_parent(entry->value), start, end);
    /* One that moves takes along the comments inside it. */
    add_flow_comments(out, entry->moves && !is_past_last ? entry->value->end : start,
                      entry->moves && is_past_last ? entry->start : end, entry->start,
                      follows_space(syntax, start));
    mark_removed(splices, entry);
}

/* Removes the entries from `first` on by whole lines, if they have those to themselves. */
static bool remove_last_lines(splices_t *splices, const collection_edit_t *edit,
                              const old_entry_t *first)
{
    const syntax_t *syntax = splices->syntax;
    const old_entry_t *last = &edit->old[edit->old_count - 1];
    const size_t next = syntax_skip_spaces(syntax, last->value->end);
    const size_t rest = syntax_skip_spaces(syntax, next + (syntax->text[next] == ','));
    const size_t comma = syntax_skip_spaces(syntax, first[-1].value->end);
    if (first > last || edit->added_count > 0 || !syntax_starts_line(syntax, first->start) ||
        strchr("#\r\n", syntax->text[rest]) == NULL || syntax->text[comma] != ',')
        return false;
    if (syntax->text[next] != ',')
        splices_add(splices, edit->node, comma, comma + 1);
    const size_t start = syntax_line_start(syntax, first->start);
    const size_t end = syntax_next_line(syntax, rest);
    add_comment_lines(splices_add(splices, edit->node, start, end), start, end,
                      first->start - start);
    for (; first <= last; first++)
        mark_removed(splices, first);
    return true;
}

/* What parts two entries, beside one that the collection has. */
static void add_separator(styled_text_t out, const old_entry_t *beside, bool has_comma)
{
    if (!syntax_starts_line(out.syntax, beside->start) && has_comma) {
        yaml_add_text(out.text, "%s", styled_comma(out.syntax, syntax_parent(beside->value)));
        return;
    }
    yaml_add_text(out.text, "%s%s", has_comma ? "," : "", out.syntax->line_end);
    styled_add_spaces(out, flow_column(out.syntax, beside->start));
}

static void add_flow_entry(splices_t *splices, styled_text_t out, const syntax_node_t *flow,
                           const new_entry_t *entry, size_t at)
{
    if (entry->moved != NULL) {
        add_copy(out, entry->moved->start, entry->moved->value->end);
        splices_mark_moved(splices, entry->moved->value, at);
        return;
    }
    if (entry->key != NULL) {
        styled_add_key(out, entry->key, flow);
        yaml_add_text(out.text, ": ");
    }
    styled_add_inline(out, entry->value, entry->model, true);
}

/* Adds the entries that go after `kept`, the last that stays. A comment beside the old last entry
 * stays beside it. */
static void append_flow_entries(splices_t *splices, const collection_edit_t *edit,
                                const old_entry_t *kept)
{
    const syntax_t *syntax = splices->syntax;
    const old_entry_t *last = &edit->old[edit->old_count - 1];
    const size_t end = last->value->end;
    const size_t next = syntax_skip_spaces(syntax, end);
    const bool ends_with_comma = syntax->text[next] == ',';
    const size_t rest = syntax_skip_spaces(syntax, next + ends_with_comma);
    const bool has_comment = syntax->text[rest] == '#';
    const size_t at = has_comment ? syntax_line_end(syntax, rest) : end;
    bool is_first = true;
    for (size_t i = 0; i < edit->added_count; i++) {
        if (edit->added[i].after != kept)
            continue;
        if (is_first && has_comment && !ends_with_comma)
            yaml_add_text(splices_add(splices, edit->node, end, end).text, ",");
        const styled_text_t out = splices_add(splices, edit->node, at, at);
        add_separator(out, last, !has_comment || (!is_first && !ends_with_comma));
        add_flow_entry(splices, out, edit->node, &edit->added[i], at);
        if (has_comment && ends_with_comma)
            yaml_add_text(out.text, ",");
        is_first = false;
    }
}

void text_edit_flow(splices_t *splices, const collection_edit_t *edit)
{
    const old_entry_t *kept = &edit->old[edit->old_count - 1];
    while (!kept->stays)
        kept--;
    const old_entry_t *end =
        remove_last_lines(splices, edit, kept + 1) ? kept : edit->old + edit->old_count;
    for (const old_entry_t *entry = edit->old; entry < end; entry++) {
        if (!entry->stays)
            remove_flow_entry(splices, entry, entry > kept);
    }
    for (size_t i = 0; i < edit->added_count; i++) {
        const new_entry_t *entry = &edit->added[i];
        if (entry->after == kept)
            continue;
        const old_entry_t *before = entry->after != NULL ? entry->after + 1 : edit->old;
        const styled_text_t out = splices_add(splices, edit->node, before->start, before->start);
        add_flow_entry(splices, out, edit->node, entry, before->start);
        add_separator(out, before, true);
    }
    append_flow_entries(splices, edit, kept);
}

/* ---- Whole values ---- */

static void replace_inline(splices_t *splices, const syntax_node_t *node, json_t *value)
{
    const syntax_t *syntax = splices->syntax;
    const bool keeps_anchor = node->kind == styled_kind_of(value);
    const size_t start = keeps_anchor ? node->content : node->start;
    const styled_text_t out = splices_add(splices, node, start, node->end);
    splices_mark_gone(splices, node);
    splices_fate(splices, node)->is_gone = !keeps_anchor;
    add_flow_comments(out, start, node->end, start, follows_space(syntax, start));
    const bool follows_colon = start > 0 && syntax->text[start - 1] == ':';
    styled_add_spaces(out, start == node->end || follows_colon);
    styled_add_inline(out, value, node, node->is_in_flow || node->is_key);
}

/* All from its indicator to the end of its last line. A comment on the first line stays there. */
static void replace_lines(splices_t *splices, const syntax_node_t *node, json_t *value)
{
    const syntax_t *syntax = splices->syntax;
    const syntax_node_t *block = syntax_parent(node);
    const size_t start = node->indicator + 1;
    const size_t second_line = syntax_next_line(syntax, start);
    const size_t end = syntax_next_line(syntax, node->end);
    const styled_text_t out = splices_add(splices, node, start, end);
    bytes_t lines = {0};
    styled_add_after_indicator((styled_text_t){syntax, out.document, &lines}, value, node,
                               block->column, block->kind == SYNTAX_LIST);
    const char *text = (const char *)lines.data;
    const size_t first_length = strcspn(text, "\r\n");
    bytes_add(out.text, text, first_length);
    const text_range_t *comment = syntax_comment_in(syntax, start, second_line);
    if (comment != NULL) {
        size_t from = comment->start;
        while (syntax->text[from - 1] == ' ' || syntax->text[from - 1] == '\t')
            from--;
        styled_add_spaces(out, from == comment->start);
        add_copy(out, from, comment->end);
    }
    bytes_add(out.text, text + first_length, lines.size - first_length);
    add_comment_lines(out, second_line, end, block->column);
    splices_mark_gone(splices, node);
    bytes_free(&lines);
}

void text_edit_replace(splices_t *splices, const syntax_node_t *node, json_t *value)
{
    if (node->is_in_flow || node->is_key || node->depth == 0 ||
        (!node->is_block && styled_is_inline(value, node) &&
         syntax_comment_in(splices->syntax, node->start, node->end) == NULL))
        replace_inline(splices, node, value);
    else
        replace_lines(splices, node, value);
}

bool text_edit_wrap_in_list(splices_t *splices, const syntax_node_t *node)
{
    const syntax_t *syntax = splices->syntax;
    if (!node->is_block) {
        const char *unsafe = node->kind == SYNTAX_SCALAR && node->quote == 0 ? UNSAFE_IN_FLOW : "";
        for (size_t at = node->content; at < node->end; at++) {
            if (strchr(unsafe, syntax->text[at]) != NULL)
                return false;
        }
        yaml_add_text(splices_add(splices, node, node->start, node->start).text, "[");
        yaml_add_text(splices_add(splices, node, node->end, node->end).text, "]");
        return true;
    }
    if (node->kind != SYNTAX_MAPPING || node->has_properties)
        return false;
    yaml_add_text(splices_add(splices, node, node->start, node->start).text, "- ");
    for (size_t line = syntax_next_line(syntax, node->start); line < node->end;
         line = syntax_next_line(syntax, line)) {
        if (!is_blank_line(syntax, line))
            styled_add_spaces(splices_add(splices, node, line, line), strlen("- "));
    }
    return true;
}
