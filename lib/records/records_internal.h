/* Shared by the files that keep records. */
#ifndef LIB_RECORDS_RECORDS_INTERNAL_H
#define LIB_RECORDS_RECORDS_INTERNAL_H

#include "formats/replay/replay.h"
#include "lib/records/records.h"

typedef struct {
    char text[80];
} record_name_t;

/* Returns a descriptor to close, or -1. The system releases it however the program ends. */
int records_lock(fault_t *fault);

/* The steps of records_enter, which holds the lock. */
bool records_enter_time(record_result_t *result, const setup_t *setup, const timing_t *timing,
                        const bytes_t *inputs, fault_t *fault);
bool records_enter_score(record_result_t *result, const setup_t *setup, const timing_t *timing,
                         fault_t *fault);

/* The setup hash that a race would have at another difficulty. */
uint64_t records_hash_at(const setup_t *setup, int32_t difficulty);

/* Equal for two trials whose laps can be compared. */
uint64_t records_lap_hash(const setup_t *setup);

bool records_read_scores_of(high_scores_t *scores, uint64_t track_hash, const event_t *event,
                            fault_t *fault);

/* The replay of the best time with a setup hash, or with one that differs only by a difficulty that
 * is ignored. It is to be freed; NULL if there is none. */
char *records_find_best(uint64_t hash, const setup_t *setup);

best_file_t records_find_best_lap(const setup_t *setup);
record_name_t records_lap_name(const setup_t *setup);

/* Of a stored ghost's lap; 0 unless it is whole. */
millis_t records_lap_time_in(const char *path);

ghost_t *records_add_file(ghost_set_t *ghosts, const best_file_t *file, const char *alias,
                          const setup_t *setup, fault_t *fault);

/* Reads a replay that is being verified: is it whole and finished, and could it be driven today? */
bool records_replay_counts(replay_t *replay);

/* A setup copied from an old replay keeps its physics, but shares its bests with new ones. */
bool records_holds_in_newest_physics(const setup_t *setup, const timing_t *timing,
                                     const bytes_t *inputs, fault_t *fault);

/* Keeps a file that cannot be read under another name, so that a new one can take its place. */
void records_set_aside(const char *path);

#endif
