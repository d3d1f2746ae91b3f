#include "formats/yaml/styled_text.h"

#include "formats/io/user_text.h"
#include "formats/yaml/editable_tree.h"
#include "formats/yaml/text_writer.h"

#include <string.h>

enum { DASH_COLUMNS = 2, MODELS_TRIED = 64 };

/* A list or a mapping that is being written. */
typedef struct {
    yaml_tree_cursor_t cursor;
    const syntax_node_t *model;
    size_t column;
    bool follows_dash; /* so its first line is already indented */
} level_t;

typedef struct {
    const char *key; /* NULL in a list */
    json_t *value;   /* NULL after the last */
    const syntax_node_t *model;
} entry_t;

syntax_kind_t styled_kind_of(const json_t *value)
{
    if (json_is_string(value))
        return SYNTAX_SCALAR;
    return json_is_array(value) ? SYNTAX_LIST : SYNTAX_MAPPING;
}

/* The model, if it is of the same kind and has something to show; or NULL. */
static const syntax_node_t *suiting(const syntax_node_t *model, const json_t *value)
{
    model = model != NULL ? syntax_anchor(model) : NULL;
    if (model == NULL || model->kind != styled_kind_of(value))
        return NULL;
    if (model->kind == SYNTAX_SCALAR)
        return model;
    if (model->count == 0 ||
        (json_array_size(value) > 0 &&
         syntax_anchor(model + 1)->kind != styled_kind_of(json_array_get(value, 0))))
        return NULL;
    return model;
}

const syntax_node_t *styled_model_under(document_t *document, const syntax_node_t *mapping,
                                        const char *key, json_t *value)
{
    if (mapping == NULL || mapping->count == 0)
        return NULL;
    /* Where keys are quoted, as in JSON, so is text. */
    const syntax_node_t *best = json_is_string(value) ? mapping + 1 : NULL;
    const syntax_node_t *each = mapping + 1;
    for (size_t i = 0; i < mapping->count / 2 && i < MODELS_TRIED; i++) {
        const syntax_node_t *model = suiting(syntax_next(each), value);
        const char *name = syntax_key_name(document, each);
        if (model != NULL && text_names_match(name, key))
            return model;
        if (model != NULL && !json_is_string(value) && strcmp(name, "<<") != 0)
            best = model;
        each = syntax_next(syntax_next(each));
    }
    return best;
}

bool styled_is_inline(json_t *value, const syntax_node_t *model)
{
    model = suiting(model, value);
    if (json_array_size(value) + json_object_size(value) == 0)
        return true;
    return model != NULL ? !model->is_block : yaml_tree_fits_on_a_line(value);
}

const char *styled_comma(const syntax_t *syntax, const syntax_node_t *collection)
{
    const size_t per_entry = collection != NULL && collection->kind == SYNTAX_MAPPING ? 2 : 1;
    if (collection == NULL || collection->count <= per_entry)
        return ", ";
    const syntax_node_t *second = syntax_next(collection + 1);
    second = per_entry == 2 ? syntax_next(second) : second;
    return syntax->text[second->start - 1] == ',' ? "," : ", ";
}

void styled_add_spaces(styled_text_t out, size_t count)
{
    yaml_add_text(out.text, "%*s", (int)count, "");
}

void styled_add_line_end(styled_text_t out)
{
    yaml_add_text(out.text, "%s", out.syntax->line_end);
}

static bool can_be_plain(const char *text, bool is_in_flow)
{
    const size_t length = strlen(text);
    const bool is_negative = text[0] == '-' && text[1] != '\0' && strchr(" -", text[1]) == NULL;
    return length > 0 && (is_negative || strchr("-?:,[]{}#&*!|>'\"%@`~ ", text[0]) == NULL) &&
           strchr(": ", text[length - 1]) == NULL && strstr(text, ": ") == NULL &&
           strstr(text, " #") == NULL && strncmp(text, "...", 3) != 0 &&
           !text_names_match(text, "null") &&
           (!is_in_flow || strpbrk(text, UNSAFE_IN_FLOW) == NULL);
}

static void add_scalar(styled_text_t out, const char *text, const syntax_node_t *model,
                       bool is_in_flow)
{
    bytes_t quoted = {0};
    yaml_add_quoted(&quoted, text);
    const bool has_escapes = strstr((const char *)quoted.data, "\\u") != NULL;
    const int quote = model != NULL ? model->quote : 0;
    if (quote == '\'' && !has_escapes) {
        yaml_add_text(out.text, "'");
        for (const char *next = text; *next != '\0'; next++)
            yaml_add_text(out.text, "%s%c", *next == '\'' ? "'" : "", *next);
        yaml_add_text(out.text, "'");
    } else if (quote != '"' && !has_escapes && can_be_plain(text, is_in_flow)) {
        yaml_add_text(out.text, "%s", text);
    } else {
        bytes_add(out.text, quoted.data, quoted.size);
    }
    bytes_free(&quoted);
}

void styled_add_key(styled_text_t out, const char *key, const syntax_node_t *mapping)
{
    add_scalar(out, key, mapping != NULL && mapping->count > 0 ? mapping + 1 : NULL, true);
}

static level_t open_level(json_t *value, const syntax_node_t *model)
{
    return (level_t){yaml_tree_cursor(value), .model = suiting(model, value)};
}

static entry_t next_entry(styled_text_t out, level_t *level)
{
    json_t *value = yaml_tree_next(&level->cursor);
    const char *key = level->cursor.key;
    if (key != NULL)
        return (entry_t){key, value, styled_model_under(out.document, level->model, key, value)};
    return (entry_t){NULL, value, level->model != NULL ? level->model + 1 : NULL};
}

static void add_bracket(styled_text_t out, const level_t *level, bool opens)
{
    const syntax_node_t *model = level->model;
    const json_t *value = level->cursor.collection;
    const char *brackets = json_is_array(value) ? "[]" : "{}";
    const bool is_padded =
        model != NULL && !model->is_block && json_array_size(value) + json_object_size(value) > 0 &&
        model[1].start == model->content + 2 && out.syntax->text[model->content + 1] == ' ';
    yaml_add_text(out.text, "%s%c%s", is_padded && !opens ? " " : "", brackets[!opens],
                  is_padded && opens ? " " : "");
}

void styled_add_inline(styled_text_t out, json_t *value, const syntax_node_t *model,
                       bool is_in_flow)
{
    level_t levels[YAML_MAX_DEPTH];
    size_t depth = 0;
    for (entry_t entry = {NULL, value, model};;) {
        if (depth > 0 && entry.value == NULL) {
            add_bracket(out, &levels[--depth], false);
        } else if (json_is_string(entry.value)) {
            add_scalar(out, json_string_value(entry.value), suiting(entry.model, entry.value),
                       is_in_flow || depth > 0);
        } else {
            levels[depth] = open_level(entry.value, entry.model);
            add_bracket(out, &levels[depth++], true);
        }
        if (depth == 0)
            return;
        level_t *level = &levels[depth - 1];
        entry = next_entry(out, level);
        if (entry.value != NULL && level->cursor.steps > 1)
            yaml_add_text(out.text, "%s", styled_comma(out.syntax, level->model));
        if (entry.key != NULL) {
            styled_add_key(out, entry.key, level->model);
            yaml_add_text(out.text, ": ");
        }
    }
}

/* Writes what comes between an indicator at `column` and the first entry of a block. */
static level_t open_block(styled_text_t out, entry_t entry, size_t column, bool is_item)
{
    level_t level = open_level(entry.value, entry.model);
    size_t indent =
        json_is_array(entry.value) ? out.syntax->list_indent : out.syntax->mapping_indent;
    indent = is_item ? DASH_COLUMNS : indent;
    if (level.model != NULL && level.model->depth > 0) {
        const syntax_node_t *parent = syntax_parent(level.model);
        if ((parent->kind == SYNTAX_LIST) == is_item &&
            level.model->column >= parent->column + (is_item ? DASH_COLUMNS : 0))
            indent = level.model->column - parent->column;
    }
    level.column = column + indent;
    level.follows_dash = is_item;
    if (is_item)
        styled_add_spaces(out, indent - 1);
    else
        styled_add_line_end(out);
    return level;
}

void styled_add_after_indicator(styled_text_t out, json_t *value, const syntax_node_t *model,
                                size_t column, bool is_item)
{
    level_t levels[YAML_MAX_DEPTH];
    size_t depth = 0;
    for (entry_t entry = {NULL, value, model};;) {
        if (depth > 0 && entry.value == NULL) {
            depth--;
        } else if (styled_is_inline(entry.value, entry.model)) {
            styled_add_spaces(out, 1);
            styled_add_inline(out, entry.value, entry.model, false);
            styled_add_line_end(out);
        } else {
            levels[depth++] = open_block(out, entry, column, is_item);
        }
        if (depth == 0)
            return;
        level_t *level = &levels[depth - 1];
        entry = next_entry(out, level);
        column = level->column;
        is_item = entry.key == NULL;
        if (entry.value == NULL)
            continue;
        styled_add_spaces(out, level->follows_dash && level->cursor.steps == 1 ? 0 : column);
        if (!is_item)
            styled_add_key(out, entry.key, level->model);
        yaml_add_text(out.text, is_item ? "-" : ":");
    }
}
