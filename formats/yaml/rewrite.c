/* The text is changed in passes, each of which reads it afresh and splices where it differs from
 * what is wanted. Most edits take one. A change to an anchor's value shows in its aliases only in
 * the next, which then puts them right as it would any other difference. */
#include "formats/yaml/rewrite.h"

#include "formats/io/memory.h"
#include "formats/yaml/text_edits.h"
#include "formats/yaml/text_writer.h"
#include "formats/yaml/tree_comparison.h"

#include <iconv.h>
#include <string.h>

enum { PATIENT_PASSES = 8, MAX_PASSES = 24 };

/* A place where the text may differ from what is wanted. */
typedef struct {
    const syntax_node_t *node;
    json_t *old, *wanted;
} task_t;

typedef struct {
    document_t document;
    syntax_t syntax;
    splices_t splices;
    int number;
    bool are_items_in_order; /* an earlier pass has put every list's where they belong */
    task_t *tasks;           /* a stack, done in the order of the text */
    size_t task_count, task_capacity;
} pass_t;

static void add_task(pass_t *pass, task_t task)
{
    pass->tasks = memory_grow(pass->tasks, &pass->task_capacity, pass->task_count + 1, sizeof task);
    pass->tasks[pass->task_count++] = task;
}

static value_t value_of(pass_t *pass, const syntax_node_t *node)
{
    return (value_t){&pass->document, yaml_document_get_node(&pass->document.tree, node->id), ""};
}

/* To be freed. */
static char *tree_key_of(pass_t *pass, const syntax_node_t *key)
{
    return yaml_tree_key(syntax_key_name(&pass->document, key));
}

static bool is_merge_key(pass_t *pass, const syntax_node_t *key)
{
    return strcmp(syntax_key_name(&pass->document, key), "<<") == 0;
}

/* What an alias gives is judged only once its anchor is as it should be. */
static bool waits_for_anchor(pass_t *pass, const syntax_node_t *node)
{
    for (size_t i = 0; i < node->span && pass->number < PATIENT_PASSES; i++) {
        const node_fate_t *anchor = splices_fate(&pass->splices, syntax_anchor(node + i));
        if (node[i].kind == SYNTAX_ALIAS && anchor->is_edited && !anchor->is_gone) {
            splices_mark_edited(&pass->splices, node);
            return true;
        }
    }
    return false;
}

/* Returns false if it had to write the whole collection anew. */
static bool edit_entries(pass_t *pass, const collection_edit_t *edit, json_t *wanted)
{
    size_t staying = 0;
    for (size_t i = 0; i < edit->old_count; i++)
        staying += edit->old[i].stays;
    if (staying == edit->old_count && edit->added_count == 0)
        return true;
    if (edit->node->is_block && (staying + edit->added_count > 0 || edit->node->depth == 0)) {
        text_edit_block(&pass->splices, edit);
    } else if (staying > 0) {
        text_edit_flow(&pass->splices, edit);
    } else {
        text_edit_replace(&pass->splices, edit->node, wanted);
        return false;
    }
    return true;
}

static void edit_list(pass_t *pass, task_t task)
{
    const size_t count = json_array_size(task.wanted);
    collection_edit_t edit = collection_edit_open(task.node, count);
    const bool is_in_order = pass->are_items_in_order && count == edit.old_count;
    item_origin_t *origins = is_in_order ? memory_zeroed(count + 1, sizeof *origins)
                                         : yaml_list_align(task.old, task.wanted);
    const old_entry_t *after = NULL;
    for (size_t i = 0; i < count; i++) {
        origins[i] = is_in_order ? (item_origin_t){ITEM_STAYS, i} : origins[i];
        old_entry_t *source = &edit.old[origins[i].source];
        source->stays |= origins[i].fate == ITEM_STAYS;
        source->moves |= origins[i].fate == ITEM_MOVES;
        if (origins[i].fate == ITEM_STAYS)
            after = source;
        else
            edit.added[edit.added_count++] =
                (new_entry_t){after, origins[i].fate == ITEM_MOVES ? source : NULL, NULL,
                              json_array_get(task.wanted, i), (after ? after : edit.old)->value};
    }
    edit_entries(pass, &edit, task.wanted);
    for (size_t i = count; i-- > 0;) {
        const size_t source = origins[i].source;
        if (origins[i].fate == ITEM_STAYS)
            add_task(pass, (task_t){edit.old[source].value, json_array_get(task.old, source),
                                    json_array_get(task.wanted, i)});
    }
    memory_free(origins);
    collection_edit_close(&edit);
}

/* A mapping's own keys, each with the index of its entry; or NULL if one is there twice. */
static json_t *index_keys(pass_t *pass, const collection_edit_t *edit)
{
    json_t *indexes = memory_require(json_object());
    for (size_t i = 0; i < edit->old_count && indexes != NULL; i++) {
        const syntax_node_t *key = edit->old[i].key;
        char *name = tree_key_of(pass, key);
        if (json_object_get(indexes, name) != NULL && !is_merge_key(pass, key)) {
            value_fail(value_of(pass, key), "'%s' is given twice", name);
            json_decref(indexes);
            indexes = NULL;
        } else {
            json_object_set_new(indexes, name, json_integer((json_int_t)i));
        }
        memory_free(name);
    }
    return indexes;
}

/* A merge cannot leave a key out, so it goes if it brings one that is not wanted. */
static bool merges_too_much(task_t task, const json_t *own)
{
    for (void *at = json_object_iter(task.old); at != NULL;
         at = json_object_iter_next(task.old, at)) {
        const char *key = json_object_iter_key(at);
        if (json_object_get(own, key) == NULL && json_object_get(task.wanted, key) == NULL)
            return true;
    }
    return false;
}

/* Where a key goes and another comes in its place with the same value, only the key changes. */
static void rename_keys(pass_t *pass, collection_edit_t *edit, json_t *old)
{
    size_t left = 0;
    for (size_t i = 0; i < edit->added_count; i++) {
        const new_entry_t *entry = &edit->added[i];
        old_entry_t *next = &edit->old[entry->after != NULL ? entry->after - edit->old + 1 : 0];
        char *name = next->key != NULL && !next->stays ? tree_key_of(pass, next->key) : NULL;
        if (name != NULL && json_equal(json_object_get(old, name), entry->value)) {
            json_t *key = memory_require(json_string(entry->key));
            text_edit_replace(&pass->splices, next->key, key);
            json_decref(key);
            next->stays = true;
        } else {
            edit->added[left++] = *entry;
        }
        memory_free(name);
    }
    edit->added_count = left;
}

static void add_value_tasks(pass_t *pass, task_t task, const collection_edit_t *edit)
{
    for (size_t i = edit->old_count; i-- > 0;) {
        char *key = tree_key_of(pass, edit->old[i].key);
        json_t *wanted = json_object_get(task.wanted, key);
        if (wanted != NULL)
            add_task(pass, (task_t){edit->old[i].value, json_object_get(task.old, key), wanted});
        memory_free(key);
    }
}

/* Marks the own keys that stay, and lists those to add. Keys in `merged` need not be. */
static void match_keys(pass_t *pass, collection_edit_t *edit, json_t *wanted, const json_t *own,
                       json_t *merged)
{
    const old_entry_t *after = edit->old->stays ? edit->old : NULL;
    for (void *at = json_object_iter(wanted); at != NULL; at = json_object_iter_next(wanted, at)) {
        const char *key = json_object_iter_key(at);
        json_t *value = json_object_iter_value(at);
        const json_t *index = json_object_get(own, key);
        if (index != NULL) {
            edit->old[json_integer_value(index)].stays = true;
            after = &edit->old[json_integer_value(index)];
        } else if (!yaml_tree_reads_as(json_object_get(merged, key), value)) {
            edit->added[edit->added_count++] =
                (new_entry_t){after, NULL, key, value,
                              styled_model_under(&pass->document, edit->node, key, value)};
        }
    }
}

static bool edit_mapping(pass_t *pass, task_t task, bool drops_merges)
{
    collection_edit_t edit = collection_edit_open(task.node, json_object_size(task.wanted));
    json_t *own = index_keys(pass, &edit);
    bool waits = false;
    for (size_t i = 0; i < edit.old_count && !drops_merges; i++)
        waits |= is_merge_key(pass, edit.old[i].key) && waits_for_anchor(pass, edit.old[i].value);
    drops_merges |= !waits && merges_too_much(task, own);
    for (size_t i = 0; i < edit.old_count; i++)
        edit.old[i].stays = !drops_merges && is_merge_key(pass, edit.old[i].key);
    const bool ok = own != NULL;
    if (ok) {
        json_t *merged = waits ? task.wanted : task.old;
        match_keys(pass, &edit, task.wanted, own, drops_merges ? NULL : merged);
        rename_keys(pass, &edit, task.old);
        if (edit_entries(pass, &edit, task.wanted))
            add_value_tasks(pass, task, &edit);
    }
    json_decref(own);
    collection_edit_close(&edit);
    return ok;
}

/* A single value counts as a list of one, and stays single for as long as it can. */
static void edit_single_as_list(pass_t *pass, task_t task)
{
    json_t *first = json_array_get(task.wanted, 0);
    const bool is_alike = first != NULL && json_typeof(first) == json_typeof(task.old) &&
                          (json_is_object(first) ||
                           (json_string_length(first) > 0 && json_string_length(task.old) > 0));
    if (is_alike && json_array_size(task.wanted) == 1)
        add_task(pass, (task_t){task.node, task.old, first});
    else if (!is_alike || !text_edit_wrap_in_list(&pass->splices, task.node))
        text_edit_replace(&pass->splices, task.node, task.wanted);
}

static bool do_task(pass_t *pass, task_t task)
{
    const syntax_node_t *node = task.node;
    if (yaml_tree_reads_as(task.old, task.wanted) ||
        (node->kind == SYNTAX_ALIAS && waits_for_anchor(pass, node)))
        return true;
    if (node->kind == SYNTAX_MAPPING && json_is_object(task.wanted) && !node->is_irregular)
        return edit_mapping(pass, task, false);
    if (node->kind == SYNTAX_LIST && json_is_array(task.wanted))
        edit_list(pass, task);
    else if (json_is_array(task.wanted) && !json_is_array(task.old) && !node->is_irregular)
        edit_single_as_list(pass, task);
    else
        text_edit_replace(&pass->splices, node, task.wanted);
    return true;
}

/* The mapping that an alias is merged into, or NULL. */
static const syntax_node_t *merged_into(pass_t *pass, const syntax_node_t *alias)
{
    const syntax_node_t *value =
        syntax_parent(alias)->kind == SYNTAX_LIST ? syntax_parent(alias) : alias;
    const syntax_node_t *mapping = syntax_parent(value);
    return mapping->kind == SYNTAX_MAPPING && !mapping->is_irregular && !value->is_key &&
                   is_merge_key(pass, value - 1)
               ? mapping
               : NULL;
}

static bool write_out_alias(pass_t *pass, const syntax_node_t *alias)
{
    const syntax_node_t *mapping = merged_into(pass, alias);
    json_t *value = yaml_tree_read(value_of(pass, mapping != NULL ? mapping : alias));
    bool ok = value != NULL;
    if (ok && mapping != NULL)
        ok = edit_mapping(pass, (task_t){mapping, value, value}, true);
    else if (ok)
        text_edit_replace(&pass->splices, alias, value);
    pass->task_count = 0;
    json_decref(value);
    return ok;
}

/* If the splices would part any alias from its anchor, they are put off to the next pass, and this
 * one writes out those aliases instead. */
static bool write_out_broken_aliases(pass_t *pass)
{
    splices_t planned = pass->splices;
    bool is_put_off = false;
    bool ok = true;
    for (size_t i = 0; ok && i < pass->syntax.node_count; i++) {
        const syntax_node_t *node = &pass->syntax.nodes[i];
        if (node->kind != SYNTAX_ALIAS || !splices_break_alias(&planned, node))
            continue;
        if (!is_put_off)
            pass->splices = splices_open(&pass->syntax, &pass->document);
        is_put_off = true;
        ok = splices_fate(&pass->splices, node)->is_gone || write_out_alias(pass, node);
    }
    if (is_put_off)
        splices_close(&planned);
    pass->are_items_in_order |= !is_put_off;
    return ok;
}

static void fill_empty_text(pass_t *pass, json_t *wanted)
{
    size_t end = pass->syntax.first;
    while (end < pass->syntax.size && strncmp(pass->syntax.text + end, "...", 3) != 0)
        end = syntax_next_line(&pass->syntax, end);
    const styled_text_t out = splices_add(&pass->splices, NULL, end, end);
    for (void *at = json_object_iter(wanted); at != NULL; at = json_object_iter_next(wanted, at)) {
        styled_add_key(out, json_object_iter_key(at), NULL);
        yaml_add_text(out.text, ":");
        styled_add_after_indicator(out, json_object_iter_value(at), NULL, 0, false);
    }
}

static bool plan_splices(pass_t *pass, json_t *old, json_t *wanted)
{
    if (pass->document.is_empty) {
        fill_empty_text(pass, wanted);
        return true;
    }
    const syntax_node_t *root = pass->syntax.nodes;
    if (root->kind != SYNTAX_MAPPING || (root->is_block && root->is_irregular))
        return REFUSE(value_of(pass, root), "only plain 'key: value' pairs can be changed");
    bool ok = true;
    add_task(pass, (task_t){root, old, wanted});
    while (ok && pass->task_count > 0)
        ok = do_task(pass, pass->tasks[--pass->task_count]);
    return ok && write_out_broken_aliases(pass);
}

static bool refuse_change(const char *name, fault_t *fault)
{
    return FAIL(fault, "%s: the change cannot be made without harm to the rest of the text", name);
}

/* Changes the text unless it already reads as wanted. */
static bool run_pass(pass_t *pass, const char *name, bytes_t *text, json_t *wanted, bool *is_done,
                     fault_t *fault)
{
    json_t *old = yaml_tree_open(&pass->document, name, text, fault);
    if (old == NULL)
        return false;
    const size_t comment_count = pass->syntax.comment_count;
    bytes_t changed = {0};
    pass->syntax = syntax_read(text);
    pass->splices = splices_open(&pass->syntax, &pass->document);
    *is_done = yaml_tree_reads_as(old, wanted);
    bool ok = pass->number == 0 || pass->syntax.comment_count == comment_count ||
              refuse_change(name, fault);
    if (ok && !*is_done) {
        ok = plan_splices(pass, old, wanted) &&
             (splices_apply(&pass->splices, &changed) || refuse_change(name, fault));
        bytes_free(text);
        *text = changed;
    }
    splices_close(&pass->splices);
    syntax_free(&pass->syntax);
    json_decref(old);
    document_close(&pass->document);
    return ok;
}

static bool rewrite_utf8(bytes_t *text, const char *name, json_t *wanted, fault_t *fault)
{
    pass_t pass = {0};
    bool is_done = false;
    bool ok = true;
    for (; ok && !is_done; pass.number++)
        ok = pass.number < MAX_PASSES ? run_pass(&pass, name, text, wanted, &is_done, fault)
                                      : refuse_change(name, fault);
    memory_free(pass.tasks);
    return ok;
}

/* libyaml reads UTF-16 that has a byte order mark. NULL for any other text. */
static const char *utf16_name(const bytes_t *text)
{
    if (text->size >= 2 && memcmp(text->data, "\xFF\xFE", 2) == 0)
        return "UTF-16LE";
    return text->size >= 2 && memcmp(text->data, "\xFE\xFF", 2) == 0 ? "UTF-16BE" : NULL;
}

static bool recode(bytes_t *text, const char *from, const char *to, const char *name,
                   fault_t *fault)
{
    if (from == NULL || to == NULL)
        return true;
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return FAIL(fault, "%s: UTF-16 text cannot be changed here; save it as UTF-8", name);
    bytes_t recoded = {0};
    size_t room = 2 * text->size;
    char *in = (char *)text->data;
    char *out = (char *)bytes_room(&recoded, room);
    const bool ok = iconv(converter, &in, &text->size, &out, &room) != (size_t)-1;
    iconv_close(converter);
    recoded.size = (size_t)(out - (char *)recoded.data);
    bytes_free(text);
    *text = recoded;
    return ok || FAIL(fault, "%s: not valid %s text", name, from);
}

bool yaml_rewrite(bytes_t *result, const char *name, const bytes_t *original, json_t *wanted,
                  fault_t *fault)
{
    *result = (bytes_t){0};
    if (!json_is_object(wanted) || !yaml_tree_is_sound(wanted))
        return FAIL(fault, "%s: only text, lists and mappings can be written, up to %d levels deep",
                    name, YAML_MAX_DEPTH);
    const char *encoding = utf16_name(original);
    bytes_add(result, original->data, original->size);
    const bool ok = recode(result, encoding, "UTF-8", name, fault) &&
                    rewrite_utf8(result, name, wanted, fault) &&
                    recode(result, "UTF-8", encoding, name, fault);
    if (!ok)
        bytes_free(result);
    return ok;
}
