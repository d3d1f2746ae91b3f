/* A race under way: its state, who drives each car, and its recording. It can be run again. */
#ifndef CLI_RACING_RUN_H
#define CLI_RACING_RUN_H

#include "cli/common/options.h"
#include "engine/drivers/ai.h"
#include "formats/records/records.h"
#include "formats/replay/recorder.h"
#include "formats/replay/script.h"
#include "formats/telemetry/feed.h"

typedef enum { DRIVER_FILE = -1, DRIVER_LIVE, DRIVER_AI, DRIVER_CLASSIC_AI, DRIVER_PIPE } driver_t;

driver_t driver_from_options(const arguments_t *arguments);
driver_kind_t driver_kind_of(driver_t driver);

typedef struct {
    feed_t *feed; /* or NULL; it outlasts run_plan and run_free, for the caller to close */

    setup_t setup;
    driver_t driver;
    int32_t seats;   /* how many people drive in the window */
    script_t script; /* car 0 follows it, and so does any other car that has rows */
    ticks_t last_tick;
    bool is_lean, prints_json;
    bool is_quiet; /* its result is reported by some other run */
    bool seeks_records;
    bytes_t tape; /* the inputs of a resumed race's start, or of a race that seeks records */

    state_t state;
    input_t inputs[MAX_CARS]; /* that led to it */
    ai_t ais[MAX_CARS];
    recorder_t recorder;
    output_t output;
    standing_t standing; /* once it has ended */
} run_t;

/* Settles the race that the options ask for. Release the run whether or not this succeeds.
 * With --connect its setup is left for the server to send. */
bool run_plan(run_t *run, const arguments_t *arguments, fault_t *fault);
void run_free(run_t *run);

/* Opens what --telemetry names, if anything, unless that is open. */
bool run_open_feed(run_t *run, const arguments_t *arguments, fault_t *fault);
void run_close_feed(run_t *run, fault_t *fault);

/* Puts the cars on the grid, or where a resumed race takes over, and records that. `path` is NULL
 * to keep no replay. If it succeeds, end the run. */
bool run_begin(run_t *run, const char *path, unsigned flags, fault_t *fault);

bool run_is_over(const run_t *run);

/* Runs and records one tick. The cars from `first_car` on take the inputs given. */
bool run_step(run_t *run, const input_t given[], int32_t first_car, int32_t given_count,
              fault_t *fault);

/* Adds one tick's to the tape. */
void run_keep_inputs(run_t *run, const input_t inputs[]);

/* Closes the replay, enters the records and reports the result. `is_sound` unless a step failed. */
bool run_end(run_t *run, const char *path, bool is_sound, fault_t *fault);

#endif
