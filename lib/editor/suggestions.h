/* The pieces and scenery that fit after a piece of stunt road. */
#ifndef LIB_EDITOR_SUGGESTIONS_H
#define LIB_EDITOR_SUGGESTIONS_H

#include "lib/editor/tile_edit.h"

typedef enum {
    SUGGEST_STRAIGHT,
    SUGGEST_LEFT,
    SUGGEST_RIGHT,
    SUGGEST_UP,
    SUGGEST_DOWN,
    SUGGEST_STUNT,
    SUGGEST_FINISH,
    SUGGEST_SCENERY,
    SUGGEST_KINDS
} suggestion_kind_t;

typedef struct {
    const char *label; /* NULL if nothing fits */
    int32_t choice_count;
    lane_end_t exit; /* where the road then ends */
} suggestion_t;

/* Adds one of those that fit to an edit that has no changes yet. `choice` wraps around. */
suggestion_t suggestion_find(tile_edit_t *edit, int32_t index, suggestion_kind_t kind,
                             int32_t choice);

#endif
