#include "lib/practice/branch_files.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <string.h>
#include <unistd.h>

millis_t branch_best_lap(const summary_t *summary, int32_t car)
{
    millis_t best_ms = INT32_MAX;
    for (size_t i = 0; i < summary->laps[car].count; i++)
        best_ms = min32(best_ms, summary->laps[car].times[i]);
    return best_ms;
}

static millis_t best_lap_by(const race_history_t *history, const state_t *state, int32_t car)
{
    const timing_t *timing = &state->cars[car].timing;
    const history_section_t *section = history_section_at(history, state->race.tick);
    return min32(branch_best_lap(&section->start.summary, car),
                 timing->laps > 0 ? timing->last_lap : INT32_MAX);
}

bool branch_is_worth_keeping(const race_session_t *session, const race_history_t *history,
                             const state_t *state, millis_t kept_lap_ms)
{
    const setup_t *setup = &session->setup;
    const int32_t car = setup->own_car;
    const timing_t *timing = &session->state.cars[car].timing;
    const ticks_t common_tick =
        min32(history_common_tick(&session->history, history, setup->event.cars), state->race.tick);
    const bool has_ended = timing->status != STATUS_RACING;
    /* Only this file can show that those laps had no help. */
    if (!setup_is_assisted(setup) && (has_ended || timing->laps > 0))
        return true;
    return (has_ended && timing->done_tick > common_tick) ||
           session->state.race.tick - common_tick >= LONG_BRANCH_TICKS ||
           (setup->event.mode == MODE_TRIAL &&
            branch_best_lap(&session->recorder.summary, car) <
                min32(kept_lap_ms, best_lap_by(history, state, car)));
}

char *branch_prepare_path(const char *replay_path, fault_t *fault)
{
    static const char extension[] = ".replay";
    const char *name = path_last_name(replay_path);
    const int name_length =
        (int)(strlen(name) - (path_has_extension(name, extension) ? strlen(extension) : 0));
    char *path = NULL;
    for (int number = 1; path == NULL || access(path, F_OK) == 0; number++) {
        memory_free(path);
        path = memory_format("%.*s.branches/%.*s-%d%s",
                             (int)path_folder_length(replay_path) + name_length, replay_path,
                             name_length, name, number, extension);
    }
    if (path_make_folders(path, 0777, fault))
        return path;
    memory_free(path);
    return NULL;
}
