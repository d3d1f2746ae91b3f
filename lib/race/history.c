#include "lib/race/history.h"

#include "formats/io/memory.h"

#include <string.h>

void checkpoint_set(checkpoint_t *checkpoint, const state_t *state, const input_t inputs[],
                    const summary_t *summary)
{
    checkpoint->state = *state;
    memcpy(checkpoint->inputs, inputs, sizeof checkpoint->inputs);
    summary_copy(&checkpoint->summary, summary);
}

static ticks_t start_of(const history_section_t *section)
{
    return section->start.state.race.tick;
}

static void release(history_section_t *section)
{
    if (--section->users != 0)
        return;
    summary_free(&section->start.summary);
    bytes_free(&section->tape);
    memory_free(section);
}

bool history_lacks_checkpoint(const race_history_t *history, ticks_t tick)
{
    return history->count == 0 || (tick % HISTORY_SECTION_TICKS == 0 &&
                                   start_of(history->sections[history->count - 1]) != tick);
}

history_section_t *history_add_section(race_history_t *history, int32_t cars)
{
    if (history->count == HISTORY_SECTIONS) {
        release(history->sections[0]);
        history->count--;
        for (size_t i = 0; i < history->count; i++)
            history->sections[i] = history->sections[i + 1];
    }
    history_section_t *section = memory_zeroed(1, sizeof *section + (size_t)cars * sizeof(ai_t));
    section->users = 1;
    history->sections[history->count++] = section;
    return section;
}

void history_add_tick(race_history_t *history, const input_t inputs[], int32_t cars)
{
    tape_add_tick(&history->sections[history->count - 1]->tape, inputs, cars);
    history->last_tick++;
}

ticks_t history_first_tick(const race_history_t *history)
{
    return start_of(history->sections[0]);
}

const history_section_t *history_section_at(const race_history_t *history, ticks_t tick)
{
    size_t index = history->count - 1;
    while (index > 0 && start_of(history->sections[index]) > tick)
        index--;
    return history->sections[index];
}

void history_share_sections(race_history_t *history, const race_history_t *other, ticks_t tick)
{
    for (size_t i = 0; i < other->count && start_of(other->sections[i]) < tick; i++) {
        other->sections[i]->users++;
        history->sections[history->count++] = other->sections[i];
    }
}

bool history_copy(race_history_t *history, const race_history_t *other, ticks_t last_tick,
                  fault_t *fault)
{
    const keyframe_index_t *keyframes = &other->keyframes;
    history_free(history);
    if (keyframes->is_open &&
        !keyframe_index_share(&history->keyframes, keyframes->descriptor, fault))
        return false;
    for (size_t i = 0; i < keyframes->count; i++)
        keyframe_index_add(&history->keyframes, keyframes->offsets[i]);
    history_share_sections(history, other, last_tick + 1);
    history->last_tick = last_tick;
    history->resumed_tick = other->resumed_tick;
    return true;
}

ticks_t history_common_tick(const race_history_t *a, const race_history_t *b, int32_t cars)
{
    const ticks_t last_tick = min32(a->last_tick, b->last_tick);
    for (size_t i = a->count; i-- > 0;) {
        const history_section_t *own = a->sections[i];
        const history_section_t *other = history_section_at(b, start_of(own));
        /* The hash is of every state so far, the tick among them. */
        if (own->start.summary.state_hash != other->start.summary.state_hash)
            continue;
        size_t same = 0;
        while (same < own->tape.size && same < other->tape.size &&
               own->tape.data[same] == other->tape.data[same])
            same++;
        return min32(start_of(own) + (ticks_t)same / (cars * TAPE_INPUT_BYTES), last_tick);
    }
    return 0;
}

void history_free(race_history_t *history)
{
    while (history->count > 0)
        release(history->sections[--history->count]);
    keyframe_index_free(&history->keyframes);
    *history = (race_history_t){0};
}
