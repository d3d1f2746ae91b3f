/* The best time of each setup is kept as its replay, which is its own proof and its own ghost. */
#include "engine/math/fixed.h"
#include "engine/race/race.h"
#include "engine/state/timing.h"
#include "formats/io/memory.h"
#include "formats/io/user_folders.h"
#include "formats/replay/file_list.h"
#include "formats/replay/recorder.h"
#include "formats/replay/setup_codec.h"
#include "lib/ranking/fairness_audit.h"
#include "lib/records/records.h"
#include "lib/records/records_internal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static record_name_t name_of(uint64_t setup_hash)
{
    record_name_t name;
    snprintf(name.text, sizeof name.text, "bests/%016" PRIx64 ".replay", setup_hash);
    return name;
}

/* The setup hash of the race that is stored under a name; that name's own if it cannot be read. */
static uint64_t hash_stored_under(uint64_t named_hash)
{
    char *path = home_data_path(name_of(named_hash).text);
    replay_t *replay = path != NULL ? replay_open(path, REPLAY_TRUSTING, &(fault_t){0}) : NULL;
    const uint64_t hash = replay != NULL ? setup_hash(&replay->setup) : named_hash;
    replay_close(replay);
    memory_free(path);
    return hash;
}

/* The first release stored a race with rivals under its solo hash. */
static char *find_exactly(uint64_t hash, const setup_t *setup)
{
    const uint64_t named_hashes[] = {hash, setup_solo_hash(setup)};
    for (size_t i = 0; i < COUNT_OF(named_hashes); i++) {
        char *path = home_data_path(name_of(named_hashes[i]).text);
        if (path != NULL && access(path, F_OK) == 0 && hash_stored_under(named_hashes[i]) == hash)
            return path;
        memory_free(path);
    }
    return NULL;
}

/* Gives such a race its own name, so that a solo best cannot replace it. */
static bool migrate(uint64_t solo_hash, fault_t *fault)
{
    const uint64_t hash = hash_stored_under(solo_hash);
    if (hash == solo_hash)
        return true;
    char *from = home_data_path(name_of(solo_hash).text);
    char *to = home_data_path(name_of(hash).text);
    bool ok = true;
    if (access(to, F_OK) == 0)
        records_set_aside(from);
    else
        ok = rename(from, to) == 0 || FAIL(fault, "%s: %s", to, strerror(errno));
    memory_free(from);
    memory_free(to);
    return ok;
}

bool records_replay_counts(replay_t *replay)
{
    fault_t fault = {0};
    return audit_replay(replay, NULL, &fault).physics_tick == NO_TICK &&
           fault.verdict == VERDICT_OK && replay->summary.timings[0].status == STATUS_FINISHED;
}

/* 0 unless it counts. */
static millis_t time_in(const char *path)
{
    fault_t fault = {0};
    replay_t *replay = replay_open(path, REPLAY_VERIFYING, &fault);
    const bool counts =
        replay != NULL && fault.verdict == VERDICT_OK && records_replay_counts(replay);
    const millis_t time = counts ? timing_result(&replay->summary.timings[0]) : 0;
    replay_close(replay);
    return time;
}

bool records_ignore_difficulty(const event_t *event)
{
    return event->mode == MODE_TRIAL && event->cars == 1 && event->traffic_most == 0;
}

uint64_t records_hash_at(const setup_t *setup, int32_t difficulty)
{
    setup_t other = *setup;
    other.event.difficulty = difficulty;
    return setup_hash(&other);
}

/* Takes over both paths, of which either may be NULL. Of two that do not count it gives the first,
 * so that whoever opens it can say what is wrong. */
static char *quicker(char *first, char *second)
{
    if (first == NULL || second == NULL)
        return first != NULL ? first : second;
    const millis_t first_time = time_in(first);
    const millis_t second_time = time_in(second);
    const bool second_wins = second_time != 0 && (first_time == 0 || second_time < first_time);
    memory_free(second_wins ? first : second);
    return second_wins ? second : first;
}

static bool has_hash_at_some_difficulty(const char *path, uint64_t hash)
{
    replay_t *replay = replay_open(path, REPLAY_TRUSTING, &(fault_t){0});
    bool has_hash = false;
    for (int32_t i = 0;
         replay != NULL && records_ignore_difficulty(&replay->setup.event) && i < DIFFICULTY_COUNT;
         i++)
        has_hash |= records_hash_at(&replay->setup, i) == hash;
    replay_close(replay);
    return has_hash;
}

/* A ghost lacks some of its race's setup, so the hashes must come from the stored races. */
static char *find_for_ghost(uint64_t hash)
{
    char *best = NULL;
    char *folder = home_data_path("bests");
    file_list_t races = {0};
    if (folder != NULL)
        file_list_add(&races, folder, WANTS_REPLAYS);
    for (size_t i = 0; i < races.count; i++) {
        if (has_hash_at_some_difficulty(races.files[i].path, hash))
            best = quicker(best, memory_format("%s", races.files[i].path));
    }
    file_list_free(&races);
    memory_free(folder);
    return best;
}

char *records_find_best(uint64_t hash, const setup_t *setup)
{
    char *best = find_exactly(hash, setup);
    if (!records_ignore_difficulty(&setup->event))
        return best;
    if (hash != setup_hash(setup))
        return quicker(best, find_for_ghost(hash));
    for (int32_t difficulty = 0; difficulty < DIFFICULTY_COUNT; difficulty++) {
        if (difficulty != setup->event.difficulty)
            best = quicker(best, find_exactly(records_hash_at(setup, difficulty), setup));
    }
    return best;
}

millis_t records_best_time(const setup_t *setup)
{
    char *path = records_find_best(setup_hash(setup), setup);
    const millis_t time = path != NULL ? time_in(path) : 0;
    memory_free(path);
    return time;
}

static bool write_race(output_t *output, const setup_t *setup, const bytes_t *inputs,
                       fault_t *fault)
{
    recorder_t recorder;
    recorder_start(&recorder, output, setup, false, PACING_LIVE);
    const bool ok =
        recorder_add_race(&recorder, setup, inputs, fault) && recorder_finish(&recorder, fault);
    recorder_free(&recorder);
    return ok;
}

bool records_holds_in_newest_physics(const setup_t *setup, const timing_t *timing,
                                     const bytes_t *inputs, fault_t *fault)
{
    setup_t newest = *setup;
    newest.event.physics = physics_for(&setup->event);
    if (setup->event.cars != 1 || newest.event.physics == setup->event.physics)
        return true;
    setup_resolve_rules(&newest);
    recorder_t recorder;
    recorder_start(&recorder, NULL, &newest, true, PACING_LIVE);
    const bool holds = recorder_add_race(&recorder, &newest, inputs, fault) &&
                       memcmp(&recorder.summary.timings[0], timing, sizeof *timing) == 0;
    recorder_free(&recorder);
    return holds;
}

bool records_enter_time(record_result_t *result, const setup_t *setup, const timing_t *timing,
                        const bytes_t *inputs, fault_t *fault)
{
    if (!migrate(setup_solo_hash(setup), fault))
        return false;
    result->best_before = records_best_time(setup);
    if ((result->best_before != 0 && result->best_before <= timing_result(timing)) ||
        !records_holds_in_newest_physics(setup, timing, inputs, fault))
        return true;
    char *path = home_prepare(name_of(setup_hash(setup)).text, fault);
    if (path == NULL)
        return false;
    if (time_in(path) == 0)
        records_set_aside(path);
    output_t output;
    result->is_best = output_open(&output, path, OUTPUT_REPLACE | OUTPUT_DURABLE, fault) &&
                      output_close(&output, write_race(&output, setup, inputs, fault), fault);
    memory_free(path);
    return result->is_best;
}
