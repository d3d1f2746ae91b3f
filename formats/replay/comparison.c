#include "formats/replay/comparison.h"

#include "engine/math/fixed.h"
#include "formats/io/memory.h"

#include <stdlib.h>
#include <string.h>

static void note(parting_t *parting, int64_t tick, const column_t *column, int64_t a, int64_t b)
{
    if (a == b || (parting->tick != NO_TICK && parting->tick != tick))
        return;
    parting->tick = tick;
    parting->mismatches = memory_grow(parting->mismatches, &parting->capacity, parting->count + 1,
                                      sizeof *parting->mismatches);
    parting->mismatches[parting->count++] = (mismatch_t){*column, a, b};
}

static void compare_setups(comparison_t *comparison, const setup_t *a, const setup_t *b)
{
    layout_t layout;
    setup_layout(&layout, min32(a->event.cars, b->event.cars));
    table_t table = {0};
    table_add_layout(&table, &layout, COLUMN_STATE);
    for (size_t i = 0; i < layout.count; i++) {
        const slot_t *slot = &layout.slots[i];
        const bool is_looks =
            slot->id >> 24 == GROUP_TRIM && strcmp(slot->field->name, "manual") != 0;
        if (!is_looks)
            note(&comparison->setup, 0, &table.columns[i], slot_get(slot, a), slot_get(slot, b));
    }
    table_free(&table);
    comparison->tracks_differ =
        a->track.word_count != b->track.word_count ||
        memcmp(a->track.words, b->track.words, a->track.word_count * sizeof(uint16_t)) != 0;
}

static void compare_rows(comparison_t *comparison, const replay_t *a, const replay_t *b,
                         const int partners[])
{
    for (size_t i = 0; i < a->table.count; i++) {
        const column_t *column = &a->table.columns[i];
        if (partners[i] < 0 || a->row[i] == b->row[partners[i]])
            continue;
        if (column->role == COLUMN_STATE)
            note(&comparison->state, a->tick, column, a->row[i], b->row[partners[i]]);
        else if (a->tick > 0)
            note(&comparison->inputs, a->tick - 1, column, a->row[i], b->row[partners[i]]);
    }
}

void comparison_run(comparison_t *comparison, replay_t *replays[2], fault_t faults[2])
{
    *comparison =
        (comparison_t){.setup.tick = NO_TICK, .inputs.tick = NO_TICK, .state.tick = NO_TICK};
    replay_t *a = replays[0];
    replay_t *b = replays[1];
    compare_setups(comparison, &a->setup, &b->setup);
    int *partners = memory_zeroed(a->table.count, sizeof *partners);
    for (size_t i = 0; i < a->table.count; i++)
        partners[i] = table_find(&b->table, a->table.columns[i].name);
    do {
        compare_rows(comparison, a, b, partners);
    } while (replay_next(a, &faults[0]) && replay_next(b, &faults[1]));
    free(partners);
    for (size_t i = 0; i < 2; i++) {
        while (replay_next(replays[i], &faults[i]))
            continue;
        comparison->ticks[i] = replays[i]->tick;
    }
}

void comparison_free(comparison_t *comparison)
{
    free(comparison->setup.mismatches);
    free(comparison->inputs.mismatches);
    free(comparison->state.mismatches);
}
