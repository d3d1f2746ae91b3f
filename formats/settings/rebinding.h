/* Changes to what a device's controls do. A control has at most one racing action. */
#ifndef FORMATS_SETTINGS_REBINDING_H
#define FORMATS_SETTINGS_REBINDING_H

#include "engine/drivers/controls.h"

enum { NO_ACTION = -1 };

static inline bool control_is_axis(const control_t *control)
{
    return control->kind >= CONTROL_AXIS;
}

size_t bindings_count(const bindings_t *bindings, int32_t action);

/* Whether an action has the same controls in both, in any order. */
bool bindings_agree(const bindings_t *a, const bindings_t *b, int32_t action);
bool bindings_all_agree(const bindings_t *a, const bindings_t *b);

/* Whether any control of an action overlaps this one. */
bool bindings_use(const bindings_t *bindings, int32_t action, const control_t *control);

/* The racing action that has a control, and so keeps it from `action`; or NO_ACTION. */
int32_t bindings_find_conflict(const bindings_t *bindings, int32_t action,
                               const control_t *control);

/* Returns false if the action has no room. */
bool bindings_append(bindings_t *bindings, int32_t action, const control_t *control);

/* The later controls move up. */
void bindings_remove(bindings_t *bindings, int32_t action, size_t slot);

typedef struct {
    actions_t losers; /* the other actions that had the control */
    int32_t swapped;  /* the one of them that was given the old control; or NO_ACTION */
} rebinding_t;

/* Puts a control in one of an action's slots, or after the last. An action that is left with none
 * gets the one that was there. */
rebinding_t bindings_give(bindings_t *bindings, int32_t action, size_t slot,
                          const control_t *control);

#endif
