/* The best time of each setup is kept as its replay, which is its own proof and its own ghost. */
#include "engine/race/flat.h"
#include "engine/race/race.h"
#include "engine/race/timing.h"
#include "formats/io/home.h"
#include "formats/replay/audit.h"
#include "formats/replay/recorder.h"
#include "formats/replay/setup_codec.h"
#include "lib/records/records_internal.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char text[48];
} file_name_t;

static file_name_t name_of(uint64_t setup_hash)
{
    file_name_t name;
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
    free(path);
    return hash;
}

/* The first release stored a race with rivals under its solo hash. */
char *records_find_best(uint64_t hash, const setup_t *setup)
{
    const uint64_t named_hashes[] = {hash, setup_solo_hash(setup)};
    for (size_t i = 0; i < COUNT_OF(named_hashes); i++) {
        char *path = home_data_path(name_of(named_hashes[i]).text);
        if (path != NULL && access(path, F_OK) == 0 && hash_stored_under(named_hashes[i]) == hash)
            return path;
        free(path);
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
    free(from);
    free(to);
    return ok;
}

/* 0 unless it is whole and finished, and could be driven today. */
static millis_t time_in(const char *path)
{
    fault_t fault = {0};
    replay_t *replay = replay_open(path, REPLAY_VERIFYING, &fault);
    const bool counts = replay != NULL && audit_replay(replay, &fault).physics_tick == NO_TICK &&
                        fault.verdict == VERDICT_OK &&
                        replay->summary.timings[0].status == STATUS_FINISHED;
    const millis_t time = counts ? timing_result(&replay->summary.timings[0]) : 0;
    replay_close(replay);
    return time;
}

millis_t records_best_time(const setup_t *setup)
{
    char *path = records_find_best(setup_hash(setup), setup);
    const millis_t time = path != NULL ? time_in(path) : 0;
    free(path);
    return time;
}

static bool write_race(output_t *output, const setup_t *setup, cursor_t tape, fault_t *fault)
{
    recorder_t recorder;
    state_t state;
    input_t inputs[MAX_CARS] = {{0}};
    recorder_start(&recorder, output, setup, false, PACING_LIVE);
    race_start(&state, setup);
    bool ok = recorder_add(&recorder, inputs, &state, fault);
    while (ok && tape.left != 0) {
        for (int32_t car = 0; car < setup->event.cars; car++)
            inputs[car] = tape_unpack_input(cursor_take(&tape, TAPE_INPUT_BYTES));
        race_step(&state, setup, inputs);
        ok = recorder_add(&recorder, inputs, &state, fault);
    }
    ok = ok && recorder_finish(&recorder, fault);
    recorder_free(&recorder);
    return ok;
}

bool records_enter_time(record_result_t *record_result, const setup_t *setup,
                        const timing_t *timing, const bytes_t *inputs, fault_t *fault)
{
    if (!migrate(setup_solo_hash(setup), fault))
        return false;
    record_result->best_before = records_best_time(setup);
    if (record_result->best_before != 0 && record_result->best_before <= timing_result(timing))
        return true;
    char *path = home_prepare(name_of(setup_hash(setup)).text, fault);
    if (path == NULL)
        return false;
    if (record_result->best_before == 0)
        records_set_aside(path);
    output_t output;
    record_result->is_best =
        output_open(&output, path, OUTPUT_REPLACE | OUTPUT_DURABLE, fault) &&
        output_close(&output, write_race(&output, setup, cursor_over(inputs), fault), fault);
    free(path);
    return record_result->is_best;
}
