#include "cli/racing/run.h"

#include "cli/common/interrupt.h"
#include "cli/common/message.h"
#include "cli/common/report.h"
#include "engine/race/flat.h"
#include "engine/race/race.h"
#include "engine/race/timing.h"

static bool record_tick(run_t *run, const input_t inputs[], fault_t *fault)
{
    if (run->feed != NULL &&
        (run->state.race.tick == 0 || run->state.race.tick >= run->setup.resumed_tick))
        feed_add(run->feed, &run->setup, &run->state);
    return recorder_add(&run->recorder, inputs, &run->state, fault);
}

/* The AI watches, so that it takes over as if it had driven. */
static bool catch_up(run_t *run, fault_t *fault)
{
    cursor_t tape = cursor_over(&run->tape);
    bool ok = true;
    while (ok && run->state.race.tick < run->setup.resumed_tick) {
        input_t inputs[MAX_CARS] = {{0}};
        for (int32_t car = 0; car < run->setup.event.cars; car++) {
            ai_drive(&run->ais[car], &run->setup, &run->state);
            inputs[car] = tape_unpack_input(cursor_take(&tape, TAPE_INPUT_BYTES));
        }
        race_step(&run->state, &run->setup, inputs);
        ok = record_tick(run, inputs, fault);
    }
    return ok;
}

bool run_begin(run_t *run, const char *path, unsigned flags, fault_t *fault)
{
    const input_t none[MAX_CARS] = {{0}};
    if (path != NULL && !output_open(&run->output, path, flags | OUTPUT_BINARY, fault))
        return false;
    if (run->seeks_records)
        run->tape.size = 0;
    run->standing = (standing_t){0};
    recorder_start(&run->recorder, path != NULL ? &run->output : NULL, &run->setup, run->is_lean,
                   PACING_LIVE);
    race_start(&run->state, &run->setup);
    for (int32_t car = 0; car < run->setup.event.cars; car++)
        ai_start(&run->ais[car],
                 car < run->setup.event.players && run->driver == DRIVER_CLASSIC_AI ? AI_CLASSIC
                                                                                    : AI_PLANNER,
                 &run->setup, car);
    return (record_tick(run, none, fault) && catch_up(run, fault) &&
            (path == NULL || output_publish(&run->output, fault))) ||
           run_end(run, path, false, fault);
}

bool run_is_over(const run_t *run)
{
    return interrupt_has_come() || run->state.race.tick >= run->last_tick ||
           race_is_over(&run->state);
}

bool run_step(run_t *run, const input_t given[], int32_t first_car, int32_t given_count,
              fault_t *fault)
{
    input_t *inputs = run->inputs;
    for (int32_t car = 0; car < run->setup.event.cars; car++) {
        if (car >= first_car && car < first_car + given_count)
            inputs[car] = given[car - first_car];
        else if (run->setup.entrants[car].driver_kind == DRIVEN_BY_SCRIPT)
            inputs[car] = script_input(&run->script, car, run->state.race.tick);
        else
            inputs[car] = ai_drive(&run->ais[car], &run->setup, &run->state);
    }
    if (run->seeks_records)
        run_keep_inputs(run, inputs);
    race_step(&run->state, &run->setup, inputs);
    return record_tick(run, inputs, fault);
}

void run_keep_inputs(run_t *run, const input_t inputs[])
{
    for (int32_t car = 0; car < run->setup.event.cars; car++) {
        tape_pack_input(bytes_room(&run->tape, TAPE_INPUT_BYTES), &inputs[car]);
        run->tape.size += TAPE_INPUT_BYTES;
    }
}

static void report(const run_t *run, const char *path, const fault_t *fault)
{
    const summary_t *summary = &run->recorder.summary;
    if (run->prints_json) {
        json_t *object = json_verdict(path, fault);
        json_add_race(object, &run->setup, summary, run->setup.own_car);
        json_print_line(stdout, object);
        return;
    }
    const char *where = path != NULL ? "the replay is " : "give -o FILE to keep the replay";
    const moment_t now = {.tick = run->state.race.tick};
    if (run->setup.event.players > 1) {
        message_say("the race %s at %s; %s%s", race_is_over(&run->state) ? "ended" : "stopped",
                    time_text(timing_clock(now)).text, where, path != NULL ? path : "");
        print_standings(stderr, &run->setup, summary);
        return;
    }
    message_say("%s at %s%s; %s%s", summary_result(summary, 0),
                time_text(timing_elapsed(&summary->timings[0], now)).text,
                run->standing.is_best ? ", a personal best" : "", where, path != NULL ? path : "");
}

bool run_end(run_t *run, const char *path, bool is_sound, fault_t *fault)
{
    const timing_t *timing = &run->state.cars[0].timing;
    bool ok = is_sound && recorder_finish(&run->recorder, fault);
    if (path != NULL)
        ok = output_close(&run->output, ok, fault);
    if (ok && run->seeks_records && timing->status != STATUS_RACING)
        records_enter(&run->standing, &run->setup, timing, &run->tape, fault);
    if (ok && !run->is_quiet)
        report(run, path, fault);
    recorder_free(&run->recorder);
    return ok;
}
