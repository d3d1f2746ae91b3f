/* A race or a reader, as the functions that read its fields see it. */
#ifndef LIB_API_STATE_H
#define LIB_API_STATE_H

#include "formats/replay/tick_row.h"
#include "lib/api/call.h"

struct chicane_state {
    const memory_scope_t *scope; /* of its handle; once that has failed, the rest are gone */
    const table_t *table;        /* NULL if there are no fields */
    int64_t tick;
    const int64_t *row; /* a file's; or NULL */

    /* Of a race or a replay; otherwise NULL. */
    const setup_t *setup;
    const state_t *race;
    const layout_t *layout; /* of the fields, where there is no row */
};

static inline bool api_state_has_race(const chicane_state_t *state)
{
    return !state->scope->has_failed && state->race != NULL;
}

#endif
