#include "formats/settings/rebinding.h"

#include "engine/math/fixed.h"

#include <string.h>

/* Whether working one works the other. The two halves of an axis do not overlap. */
static bool controls_overlap(const control_t *a, const control_t *b)
{
    if (a->kind == CONTROL_NONE || a->kind != b->kind || a->index != b->index)
        return false;
    if (!control_is_axis(a))
        return a->full == b->full;
    return max32(min32(a->rest, a->full), min32(b->rest, b->full)) <
           min32(max32(a->rest, a->full), max32(b->rest, b->full));
}

size_t bindings_count(const bindings_t *bindings, int32_t action)
{
    size_t count = 0;
    while (count < MAX_CONTROLS && bindings->controls[action][count].kind != CONTROL_NONE)
        count++;
    return count;
}

static bool has_all_of(const control_t list[MAX_CONTROLS], const control_t others[MAX_CONTROLS])
{
    bool has_all = true;
    for (const control_t *other = others; other < others + MAX_CONTROLS; other++) {
        bool is_there = other->kind == CONTROL_NONE;
        for (const control_t *own = list; own < list + MAX_CONTROLS; own++)
            is_there |= own->kind == other->kind && own->index == other->index &&
                        own->rest == other->rest && own->full == other->full;
        has_all &= is_there;
    }
    return has_all;
}

bool bindings_agree(const bindings_t *a, const bindings_t *b, int32_t action)
{
    return has_all_of(a->controls[action], b->controls[action]) &&
           has_all_of(b->controls[action], a->controls[action]);
}

bool bindings_all_agree(const bindings_t *a, const bindings_t *b)
{
    bool agree = true;
    for (int32_t action = 0; agree && action < ACTION_COUNT; action++)
        agree = bindings_agree(a, b, action);
    return agree;
}

bool bindings_use(const bindings_t *bindings, int32_t action, const control_t *control)
{
    bool uses = false;
    for (size_t slot = 0; slot < MAX_CONTROLS; slot++)
        uses |= controls_overlap(&bindings->controls[action][slot], control);
    return uses;
}

int32_t bindings_find_conflict(const bindings_t *bindings, int32_t action, const control_t *control)
{
    for (int32_t other = 0; other < RACING_ACTIONS && action < RACING_ACTIONS; other++) {
        if (other != action && bindings_use(bindings, other, control))
            return other;
    }
    return NO_ACTION;
}

bool bindings_append(bindings_t *bindings, int32_t action, const control_t *control)
{
    const size_t count = bindings_count(bindings, action);
    if (count < MAX_CONTROLS)
        bindings->controls[action][count] = *control;
    return count < MAX_CONTROLS;
}

void bindings_remove(bindings_t *bindings, int32_t action, size_t slot)
{
    control_t *controls = bindings->controls[action];
    memmove(&controls[slot], &controls[slot + 1], (MAX_CONTROLS - 1 - slot) * sizeof *controls);
    controls[MAX_CONTROLS - 1] = (control_t){0};
}

/* Takes what overlaps a control from every slot but `kept`. */
static void take_away(bindings_t *bindings, int32_t action, const control_t *control, size_t kept)
{
    for (size_t slot = MAX_CONTROLS; slot-- > 0;) {
        if (slot != kept && controls_overlap(&bindings->controls[action][slot], control))
            bindings_remove(bindings, action, slot);
    }
}

rebinding_t bindings_give(bindings_t *bindings, int32_t action, size_t slot,
                          const control_t *control)
{
    const size_t count = bindings_count(bindings, action);
    slot = slot < count ? slot : count;
    const control_t old = bindings->controls[action][slot];
    rebinding_t result = {.swapped = NO_ACTION};
    bindings->controls[action][slot] = *control;
    take_away(bindings, action, control, slot);
    for (int32_t loser; (loser = bindings_find_conflict(bindings, action, control)) != NO_ACTION;) {
        result.losers |= action_bit((action_t)loser);
        take_away(bindings, loser, control, MAX_CONTROLS);
        if (bindings_count(bindings, loser) == 0 && old.kind != CONTROL_NONE &&
            bindings_find_conflict(bindings, loser, &old) == NO_ACTION) {
            bindings_append(bindings, loser, &old);
            result.swapped = loser;
        }
    }
    return result;
}
