#include "cli/race/run.h"

#include "cli/common/progress.h"
#include "engine/race/race.h"

#include <signal.h>
#include <time.h>

static volatile sig_atomic_t is_interrupted;

static void interrupt(int signal_number)
{
    (void)signal_number;
    is_interrupted = 1;
}

bool run_start(run_t *run, ai_kind_t player_ai, fault_t *fault)
{
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    /* Unless nohup has asked that it go on. */
    if (signal(SIGHUP, interrupt) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
    race_start(&run->state, &run->setup);
    for (int32_t car = 0; car < run->setup.event.cars; car++)
        ai_start(&run->ais[car], car == 0 ? player_ai : AI_PLANNER, &run->setup, car);
    const input_t none[MAX_CARS] = {{0}};
    return recorder_add(&run->recorder, none, &run->state, fault);
}

bool run_is_over(const run_t *run)
{
    return is_interrupted || run->state.race.tick >= run->last_tick || race_is_over(&run->state);
}

bool run_step(run_t *run, const input_t *player, fault_t *fault)
{
    input_t inputs[MAX_CARS] = {{0}};
    for (int32_t car = 0; car < run->setup.event.cars; car++) {
        if (car == 0 && player != NULL)
            inputs[car] = *player;
        else if (run->is_scripted && (car == 0 || run->script.parts[car].count != 0))
            inputs[car] = script_input(&run->script, car, run->state.race.tick);
        else
            inputs[car] = ai_drive(&run->ais[car], &run->setup, &run->state);
    }
    race_step(&run->state, &run->setup, inputs);
    return recorder_add(&run->recorder, inputs, &run->state, fault);
}

void run_wait_until(double time_s)
{
    const double wait_s = time_s - clock_seconds();
    if (wait_s > 0)
        nanosleep(
            &(struct timespec){(time_t)wait_s, (long)((wait_s - (double)(time_t)wait_s) * 1e9)},
            NULL);
}

bool run_headless(run_t *run, bool is_realtime, fault_t *fault)
{
    progress_t progress = progress_start("ticks", run->last_tick < MAX_TICKS ? run->last_tick : 0);
    bool ok = true;
    while (ok && !run_is_over(run)) {
        if (is_realtime)
            run_wait_until(progress.start_s +
                           (double)(run->state.race.tick + 1) / TICKS_PER_SECOND);
        ok = run_step(run, NULL, fault);
        progress_show(&progress, run->state.race.tick);
    }
    progress_clear(&progress);
    return ok;
}
