#include "lib/search/search_run.h"

#include "formats/io/memory.h"
#include "formats/replay/recorder.h"

#include <string.h>

void search_run_start(search_run_t *run, const search_source_t *source)
{
    race_start(&run->state, &source->setup);
    memset(run->inputs, 0, sizeof run->inputs);
    for (size_t i = 0; i < source->rival_count; i++)
        ai_start(&run->rivals[i], AI_PLANNER, &source->setup, source->rivals[i]);
}

void search_run_copy(search_run_t *copy, const search_run_t *run, const search_source_t *source)
{
    memcpy(copy, run, offsetof(search_run_t, rivals) + source->rival_count * sizeof(ai_t));
}

void search_run_drive_others(search_run_t *run, const search_source_t *source)
{
    const size_t cars = (size_t)source->setup.event.cars;
    const size_t tick = (size_t)min32(run->state.race.tick, source->ticks - 1);
    memcpy(run->inputs, &source->inputs[tick * cars], cars * sizeof(input_t));
    for (size_t i = 0; i < source->rival_count; i++)
        run->inputs[source->rivals[i]] = ai_drive(&run->rivals[i], &source->setup, &run->state);
}

void search_drive_put(search_drive_t *drive, ticks_t tick, input_t input)
{
    drive->ticks = tick + 1;
    drive->inputs =
        memory_grow(drive->inputs, &drive->capacity, (size_t)drive->ticks, sizeof input);
    drive->inputs[tick] = input;
}

void search_drive_copy(search_drive_t *copy, const search_drive_t *drive, ticks_t ticks)
{
    copy->ticks = 0;
    for (ticks_t tick = 0; tick < ticks; tick++)
        search_drive_put(copy, tick, drive->inputs[tick]);
}

static setup_t searched_setup(const search_source_t *source)
{
    setup_t setup = source->setup;
    setup.entrants[source->car].driver_kind = DRIVEN_BY_SEARCH;
    setup.has_owner |= setup.own_car != source->car;
    setup.own_car = source->car;
    /* The kind says it all, unless another player's drive was resumed too. */
    if (setup.event.players == 1)
        setup_clear_assistance(&setup);
    return setup;
}

static bool record(recorder_t *recorder, const search_drive_t *drive, const search_source_t *source,
                   fault_t *fault)
{
    /* After a finish the cars pull up; but another player may now never get there. */
    const ticks_t last_tick = source->timing.status == STATUS_FINISHED
                                  ? max32(drive->ticks + PULL_UP_TICKS, source->ticks)
                                  : drive->ticks;
    search_run_t *run = memory_zeroed(1, sizeof *run);
    search_run_start(run, source);
    bool ok = recorder_add(recorder, run->inputs, &run->state, fault);
    for (ticks_t tick = 0; ok && tick < last_tick && !race_is_over(&run->state); tick++) {
        search_run_step(run, source, tick < drive->ticks ? drive->inputs[tick] : (input_t){0});
        ok = recorder_add(recorder, run->inputs, &run->state, fault);
    }
    memory_free(run);
    return ok && recorder_finish(recorder, fault);
}

bool search_drive_write(const search_drive_t *drive, const search_source_t *source,
                        const char *path, unsigned output_flags, fault_t *fault)
{
    output_t output;
    if (!output_open(&output, path, output_flags | OUTPUT_BINARY, fault))
        return false;
    const setup_t setup = searched_setup(source);
    recorder_t recorder;
    recorder_start(&recorder, &output, &setup, source->is_lean, PACING_QUICK);
    const bool ok = output_close(&output, record(&recorder, drive, source, fault), fault);
    recorder_free(&recorder);
    return ok;
}
