#include "tests/support/recording.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <ftw.h>

bytes_t recording_make(ticks_t last_tick, bool is_lean, forger_t *forge)
{
    static recorder_t recorder;
    fixture_t *race = fixture_start(BARE_TRACK("{left: 600}, {right: 600, hump: 5}"),
                                    (event_t){.mode = MODE_TRIAL, .laps = 1, .traffic = 2});
    const char *path = scratch_text("");
    fault_t fault = {0};
    output_t output = {.file = fopen(path, "wb")};
    recorder_start(&recorder, &output, &race->setup, is_lean, PACING_LIVE);
    ai_t ai;
    ai_start(&ai, AI_PLANNER, &race->setup, 0);
    for (input_t input = {0};; fixture_hold(race, input, 1)) {
        state_t shown = race->state;
        if (forge != NULL)
            forge(&recorder, &shown);
        recorder_add(&recorder, &input, &shown, &fault);
        if (race->state.race.tick == last_tick || race_is_over(&race->state))
            break;
        input = ai_drive(&ai, &race->setup, &race->state);
    }
    if (forge != NULL)
        forge(&recorder, NULL);
    bytes_t file = {0};
    ck_assert(recorder_finish(&recorder, &fault) && output_close(&output, true, &fault) &&
              input_load(&file, path, 16, &fault));
    recorder_free(&recorder);
    fixture_free(race);
    return file;
}

const char *recording_of(fixture_t *race, ai_kind_t kind, ticks_t stall_tick)
{
    static recorder_t recorder;
    static char paths[32][32];
    static size_t count;
    output_t output = {.file = memory_require(tmpfile())};
    fault_t fault = {0};
    ai_t ais[MAX_CARS];
    input_t inputs[MAX_CARS] = {{0}};
    recorder_start(&recorder, &output, &race->setup, false, PACING_LIVE);
    for (int32_t car = 0; car < race->setup.event.cars; car++)
        ai_start(&ais[car], kind, &race->setup, car);
    while (recorder_add(&recorder, inputs, &race->state, &fault) && !race_is_over(&race->state)) {
        for (int32_t car = 0; car < race->setup.event.cars; car++)
            inputs[car] = ai_drive(&ais[car], &race->setup, &race->state);
        if (race->state.race.tick >= stall_tick && race->state.race.tick < stall_tick + SECONDS(5))
            inputs[0] = (input_t){.brake = PEDAL_MAX};
        race_step(&race->state, &race->setup, inputs);
    }
    ck_assert(recorder_finish(&recorder, &fault) && count < COUNT_OF(paths));
    recorder_free(&recorder);
    snprintf(paths[count], sizeof paths[count], "/dev/fd/%d", fileno(output.file));
    return paths[count++];
}

reading_t recording_read(const void *bytes, size_t size, replay_mode_t mode)
{
    reading_t reading = {.ticks = -1, .first_bad_tick = NO_TICK};
    replay_t *replay = replay_open(scratch_file(bytes, size), mode, &reading.fault);
    if (replay == NULL)
        return reading;
    while (replay_next(replay, &reading.fault))
        continue;
    reading.ticks = replay->tick;
    reading.first_bad_tick = replay->first_bad_tick;
    reading.state_hash = replay->summary.state_hash;
    replay_close(replay);
    return reading;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status;
    (void)kind;
    (void)walk;
    return remove(path);
}

void remove_tree(const char *folder)
{
    ck_assert_int_eq(nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS), 0);
}
