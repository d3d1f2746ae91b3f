/* The best lap of each time trial is kept as a ghost, since its race may be hours long or never
 * end. The laps of the best races count too, for those that were stored before laps were. */
#include "formats/ghost/ghost_row.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/replay/file_list.h"
#include "formats/replay/setup_codec.h"
#include "formats/track/track_memory.h"
#include "lib/records/records_internal.h"

#include <inttypes.h>
#include <stdio.h>

/* It takes the track as a ghost has it, so that the other stages do not count. */
uint64_t records_lap_hash(const setup_t *setup)
{
    setup_t single_car;
    setup_t comparable = *setup;
    ghost_setup_from_race(&single_car, setup, 0);
    comparable.track = single_car.track;
    comparable.event.laps = 0;
    if (records_ignore_difficulty(&setup->event))
        comparable.event.difficulty = DIFFICULTY_NORMAL;
    const uint64_t hash = setup_hash(&comparable);
    track_free(&single_car.track);
    return hash;
}

record_name_t records_lap_name(const setup_t *setup)
{
    record_name_t name;
    snprintf(name.text, sizeof name.text, "best-laps/%016" PRIx64 ".ghost",
             records_lap_hash(setup));
    return name;
}

millis_t records_lap_time_in(const char *path)
{
    ghost_t ghost;
    fault_t fault = {0};
    const bool is_whole = ghost_load(&ghost, path, OWN_CAR, &fault) && fault.verdict == VERDICT_OK;
    const millis_t time = is_whole ? ghost_lap_time(&ghost, ghost.first_lap) : NO_TIME;
    ghost_free(&ghost);
    return time != NO_TIME ? time : 0;
}

static void consider(best_file_t *best, const char *path, int32_t lap, millis_t time)
{
    if (time == 0 || (best->path != NULL && best->lap_time <= time))
        return;
    memory_free(best->path);
    *best = (best_file_t){memory_format("%s", path), lap, time};
}

static void consider_race(best_file_t *best, const char *path, const setup_t *setup, uint64_t hash)
{
    replay_t *replay = replay_open(path, REPLAY_VERIFYING, &(fault_t){0});
    const event_t *event = replay != NULL ? &replay->setup.event : NULL;
    if (event != NULL && event->mode == MODE_TRIAL && event->stage == setup->event.stage &&
        records_lap_hash(&replay->setup) == hash && records_replay_counts(replay)) {
        const lap_times_t *laps = &replay->summary.laps[0];
        for (size_t lap = 0; lap < laps->count; lap++)
            consider(best, path, (int32_t)lap, laps->times[lap]);
    }
    replay_close(replay);
}

best_file_t records_find_best_lap(const setup_t *setup)
{
    best_file_t best = {0};
    char *folder = setup->event.mode == MODE_TRIAL ? home_data_path("bests") : NULL;
    if (folder == NULL)
        return best;
    char *path = home_data_path(records_lap_name(setup).text);
    consider(&best, path, NO_LAP, records_lap_time_in(path));
    const uint64_t hash = records_lap_hash(setup);
    file_list_t races = {0};
    file_list_add(&races, folder, WANTS_REPLAYS);
    for (size_t i = 0; i < races.count; i++)
        consider_race(&best, races.files[i].path, setup, hash);
    file_list_free(&races);
    memory_free(path);
    memory_free(folder);
    return best;
}

millis_t records_best_lap_time(const setup_t *setup)
{
    const best_file_t best = records_find_best_lap(setup);
    memory_free(best.path);
    return best.lap_time;
}
