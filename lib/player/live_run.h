/* A person's drive of a setup that came from a file. It needs no folder, clock or window. */
#ifndef LIB_PLAYER_LIVE_RUN_H
#define LIB_PLAYER_LIVE_RUN_H

#include "engine/drivers/ai.h"
#include "engine/drivers/controls.h"
#include "formats/io/bytes.h"
#include "formats/io/fault.h"
#include "lib/clock/pace.h"

typedef struct {
    actions_t held;
    int32_t stick;           /* a pad's, from AXIS_LOW to AXIS_HIGH */
    int32_t throttle, brake; /* its triggers, from 0 to AXIS_HIGH */
} live_controls_t;

/* A page has no reader of settings, so this repeats the built-in pad's. A test holds them equal. */
extern const bindings_t live_run_pad;

/* The person has car 0, and the AI all the others. */
typedef struct {
    setup_t setup;
    state_t before, state;
    pace_t pace;
    bytes_t tape;
    ai_t ais[MAX_CARS];
    controls_t easing;
    live_controls_t controls;
    actions_t tapped; /* since the last tick */
} live_run_t;

/* Puts the cars on the grid of a race with the model's setup_hash. A name that is too long is cut
 * between two characters. Returns NULL if the name is not text. */
live_run_t *live_run_open(const setup_t *model, const char *name, bool is_manual, fault_t *fault);
void live_run_close(live_run_t *run);

/* What is let go before the next tick still counts in it. */
void live_run_set_controls(live_run_t *run, live_controls_t controls);

/* Runs a tick if the pace has come to it and the race is not over, and returns whether it did. */
bool live_run_step(live_run_t *run);

/* Its result with penalties; 0 until it has finished. */
millis_t live_run_time(const live_run_t *run);

/* The same for a replay, which counts only if it verifies and has the run's setup_hash. */
millis_t live_run_time_of_file(const live_run_t *run, const char *path);

/* Appends a lean replay of the run so far. */
bool live_run_write(const live_run_t *run, bytes_t *out, fault_t *fault);

#endif
