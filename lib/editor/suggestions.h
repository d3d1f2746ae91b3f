/* The pieces and scenery that fit after a piece of stunt road. */
#ifndef LIB_EDITOR_SUGGESTIONS_H
#define LIB_EDITOR_SUGGESTIONS_H

#include "lib/editor/stunt_layout.h"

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
    layout_edit_t edit;
} suggestion_t;

/* One of those that fit; `choice` wraps around. Their models are read as they are needed. */
suggestion_t suggestion_find(stunt_layout_t *layout, int32_t index, suggestion_kind_t kind,
                             int32_t choice);

#endif
