/* Which stage of a road track leads to which. `stages` is the list in its YAML tree. Each change
 * leaves the other stages leading where they did. */
#ifndef LIB_EDITOR_STAGE_LINKS_H
#define LIB_EDITOR_STAGE_LINKS_H

#include "formats/io/fault.h"

#include <jansson.h>
#include <stdint.h>

/* Where a stage leads on the left and the right: the same, unless it forks. NULL is the goal. */
typedef struct {
    json_t *to[2];
} stage_link_t;

static inline bool stage_link_forks(stage_link_t link)
{
    return link.to[0] != link.to[1];
}

stage_link_t stage_link_read(const json_t *stages, size_t index);
void stage_link_write(const json_t *stages, size_t index, stage_link_t link);

/* A bit for each stage that some route from the start comes to. */
uint64_t stages_reached(const json_t *stages);

void stages_rename(const json_t *stages, size_t index, const char *name);

/* Each takes over what it is given, puts it after a stage, and has it lead where that did. */
bool stages_insert(json_t *stages, size_t after, json_t *stage, fault_t *error);
bool stages_insert_fork(json_t *stages, size_t after, json_t *left, json_t *right, fault_t *error);

/* What led to it then leads where it did. */
bool stages_remove(json_t *stages, size_t index, fault_t *error);

/* Keeps the left way, and removes the stages that only the right one came to. */
bool stages_remove_fork(json_t *stages, size_t index, fault_t *error);

#endif
