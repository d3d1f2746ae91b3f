/* The splices that replace a value in a YAML text, or add, remove and move a collection's entries.
 * They keep to the rules for comments in rewrite.h. */
#ifndef FORMATS_YAML_TEXT_EDITS_H
#define FORMATS_YAML_TEXT_EDITS_H

#include "formats/yaml/splices.h"

typedef struct {
    const syntax_node_t *key; /* NULL in a list */
    const syntax_node_t *value;
    size_t start; /* of its key, its dash, or else its value */
    bool stays, moves;
} old_entry_t;

typedef struct {
    const old_entry_t *after; /* one that stays, or NULL for the front */
    const old_entry_t *moved; /* or NULL, for the rest */
    const char *key;
    json_t *value;
    const syntax_node_t *model;
} new_entry_t;

typedef struct {
    const syntax_node_t *node;
    old_entry_t *old;
    size_t old_count;
    new_entry_t *added;
    size_t added_count;
} collection_edit_t;

/* To begin with nothing stays, and there is room to add `room` entries. */
collection_edit_t collection_edit_open(const syntax_node_t *node, size_t room);
void collection_edit_close(collection_edit_t *edit);

/* A block must be left with an entry, unless it is the root; a flow must keep one that it had. */
void text_edit_block(splices_t *splices, const collection_edit_t *edit);
void text_edit_flow(splices_t *splices, const collection_edit_t *edit);

void text_edit_replace(splices_t *splices, const syntax_node_t *node, json_t *value);

/* Makes a mapping or a scalar the one item of a list. Returns false if it cannot stay as it is. */
bool text_edit_wrap_in_list(splices_t *splices, const syntax_node_t *node);

#endif
