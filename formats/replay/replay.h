/* Reads a replay tick by tick. A lean one is simulated as it is read, so it looks full. */
#ifndef FORMATS_REPLAY_REPLAY_H
#define FORMATS_REPLAY_REPLAY_H

#include "formats/journal/reader.h"
#include "formats/replay/summary.h"
#include "formats/replay/tick_row.h"

typedef enum {
    REPLAY_TRUSTING,  /* gives the stored states, once they are seen to be in range */
    REPLAY_VERIFYING, /* simulates from tick 0, and stops at anything stored that differs */
    REPLAY_PARANOID,  /* verifies, and simulates again from each keyframe */
} replay_mode_t;

typedef struct {
    const char *name;
    setup_t setup;
    table_t table; /* of a full replay */
    bool is_lean;

    int64_t tick;
    const int64_t *row;
    input_t inputs[MAX_CARS]; /* that led to `state` */
    state_t state;
    summary_t summary;      /* meaningless after a seek */
    int64_t first_bad_tick; /* NO_TICK unless it has diverged */

    journal_reader_t reader;
    row_shape_t shape;
    replay_mode_t mode;
    bool has_skipped, has_failed;
    int64_t check;
    state_t spare; /* the second run when paranoid, or a stored state that is being checked */
    int64_t simulated_row[MAX_ROW_VALUES];
} replay_t;

/* Returns the replay at tick 0, or NULL. */
replay_t *replay_open(const char *path, replay_mode_t mode, fault_t *fault);

/* The same from a reader that is open at tick 0, which it takes over. */
replay_t *replay_adopt(journal_reader_t *reader, replay_mode_t mode, fault_t *fault);

void replay_close(replay_t *replay);

enum { OWN_CAR = -1 }; /* stands for the car of whoever made a replay */

/* Turns OWN_CAR into a number, and fails on a car that the race lacks. */
bool replay_resolve_car(const replay_t *replay, int32_t *car, fault_t *fault);

/* Moves on a tick. At the end it returns false, with a fault unless the replay is whole. */
bool replay_next(replay_t *replay, fault_t *fault);

/* Moves forward to a tick. Returns false, as replay_next does, if the replay ends first. */
bool replay_seek(replay_t *replay, int64_t tick, fault_t *fault);

/* For a caller that has read all it wants: finds out whether the rest is sound. */
void replay_check_rest(replay_t *replay, fault_t *fault);

/* Steps a second run of a race that starts afresh from each keyframe, in dirty memory. If it parts
 * from the first, the simulation depends on something that a replay does not hold. Give it each
 * state of the first run and the inputs that led to it. Returns a slot that differs, or NULL. */
const slot_t *keyframe_rerun_step(state_t *rerun, const setup_t *setup, const layout_t *layout,
                                  const input_t inputs[], const state_t *state);

#endif
