/* The recent past of a race, from which it can go on again: a checkpoint at each of its replay's
 * keyframes, and the inputs between. */
#ifndef LIB_RACE_HISTORY_H
#define LIB_RACE_HISTORY_H

#include "engine/drivers/ai.h"
#include "formats/journal/journal.h"
#include "formats/journal/keyframe_index.h"
#include "formats/replay/summary.h"
#include "formats/replay/tape.h"

enum {
    HISTORY_SECTION_TICKS = KEY_INTERVAL_ROWS,
    HISTORY_REACH_TICKS = SECONDS(10 * 60), /* how far back it reaches, at least */
    HISTORY_SECTIONS = HISTORY_REACH_TICKS / HISTORY_SECTION_TICKS + 1,
};

/* All that a recording needs in order to go on from a tick. */
typedef struct {
    state_t state;
    input_t inputs[MAX_CARS]; /* that led to it */
    summary_t summary;        /* up to it, and with it */
} checkpoint_t;

/* Histories share a section, so it is only ever added to. */
typedef struct {
    int32_t users;
    checkpoint_t start;
    bytes_t tape; /* the inputs from there on */
    ai_t ais[];   /* one for each car, at the start */
} history_section_t;

/* Zero it for an empty one. */
typedef struct {
    history_section_t *sections[HISTORY_SECTIONS];
    size_t count;
    ticks_t last_tick;
    ticks_t resumed_tick;       /* as in its race's setup */
    keyframe_index_t keyframes; /* of its replay, if it has one; that holds the older past */
} race_history_t;

/* Replaces a checkpoint, which may be all zeros. Release it with summary_free. */
void checkpoint_set(checkpoint_t *checkpoint, const state_t *state, const input_t inputs[],
                    const summary_t *summary);

/* Whether a new section must start at this tick. */
bool history_lacks_checkpoint(const race_history_t *history, ticks_t tick);

/* Starts a section, for the caller to fill in. It may take the place of the oldest. */
history_section_t *history_add_section(race_history_t *history, int32_t cars);

void history_add_tick(race_history_t *history, const input_t inputs[], int32_t cars);

/* These need a history that is not empty, and a tick that it has. */
ticks_t history_first_tick(const race_history_t *history);
const history_section_t *history_section_at(const race_history_t *history, ticks_t tick);

/* Gives an empty history the other's sections that start before a tick. */
void history_share_sections(race_history_t *history, const race_history_t *other, ticks_t tick);

/* Replaces a history with as much of another as leads to a tick. It is empty after a failure. */
bool history_copy(race_history_t *history, const race_history_t *other, ticks_t last_tick,
                  fault_t *fault);

/* The last tick up to which both are known to be the same drive; 0 if there is none. */
ticks_t history_common_tick(const race_history_t *a, const race_history_t *b, int32_t cars);

void history_free(race_history_t *history);

#endif
