/* What the stunt editor offers after a piece of road: of each kind of thing, only what fits. */
#ifndef CLI_EDITOR_OFFERS_H
#define CLI_EDITOR_OFFERS_H

#include "cli/editor/yard.h"

typedef enum {
    OFFER_STRAIGHT,
    OFFER_LEFT,
    OFFER_RIGHT,
    OFFER_UP,
    OFFER_DOWN,
    OFFER_STUNT,
    OFFER_FINISH,
    OFFER_SCENERY,
    OFFER_KINDS
} offer_kind_t;

typedef struct {
    const char *label; /* NULL if there is nothing to offer */
    int32_t choice_count;
    work_t work;
} offer_t;

/* One of those that fit, counting round. Their models are read as they are needed. */
offer_t offer_find(yard_t *yard, int32_t index, offer_kind_t kind, int32_t choice);

#endif
