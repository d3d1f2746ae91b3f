/* A race under way: its state, who drives each car, and its recording. */
#ifndef CLI_RACE_RUN_H
#define CLI_RACE_RUN_H

#include "cli/common/picture_options.h"
#include "engine/drivers/ai.h"
#include "formats/replay/recorder.h"
#include "formats/replay/script.h"
#include "ports/pc/platform/speaker.h"
#include "ports/pc/platform/window.h"

typedef struct {
    setup_t setup;
    state_t state;
    ai_t ais[MAX_CARS];
    script_t script;
    bool is_scripted; /* car 0 follows the script, and so does any other car that has rows */
    ticks_t last_tick;
    recorder_t recorder;
} run_t;

/* Given the setup, script and recorder, puts the cars on the grid and records tick 0. From here
 * on, SIGINT, SIGTERM and SIGHUP end the race in good order. */
bool run_start(run_t *run, ai_kind_t player_ai, fault_t *fault);

bool run_is_over(const run_t *run);

/* Runs and records one tick. `player` drives car 0, unless it is NULL. */
bool run_step(run_t *run, const input_t *player, fault_t *fault);

bool run_headless(run_t *run, bool is_realtime, fault_t *fault);

/* What a person races with. */
typedef struct {
    window_t *window;
    speaker_t speaker;
    int32_t tune;
    framing_t framing;
} cabinet_t;

bool run_live(run_t *run, cabinet_t *cabinet, fault_t *fault);

/* Sleeps until clock_seconds reaches a time, or a signal comes. */
void run_wait_until(double time_s);

#endif
