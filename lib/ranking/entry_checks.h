/* Whether a submitted replay may be ranked. */
#ifndef LIB_RANKING_ENTRY_CHECKS_H
#define LIB_RANKING_ENTRY_CHECKS_H

#include "formats/io/user_text.h"
#include "lib/ranking/contest.h"
#include "lib/ranking/fairness_audit.h"

enum { ENTRY_CHECKER_MAX_BUILTINS = 16 };

/* What replays are checked against. */
typedef struct {
    const contest_t *contest;
    uint64_t round_hashes[CONTEST_MAX_SETUPS], track_hashes[CONTEST_MAX_SETUPS];
    track_t tracks[ENTRY_CHECKER_MAX_BUILTINS]; /* the built-in ones */
    entrant_t cars[ENTRY_CHECKER_MAX_BUILTINS];
    size_t track_count, car_count;
} entry_checker_t;

void entry_checker_open(entry_checker_t *checker, const contest_t *contest);
void entry_checker_close(entry_checker_t *checker);

typedef struct {
    const char *reason; /* a word for scripts; NULL if the entry is accepted */
    char message[1200];
} entry_rejection_t;

/* For one player of a race. If it is accepted, `round_hash` says which round it is of. */
entry_rejection_t entry_checker_check(const entry_checker_t *checker, const audited_race_t *race,
                                      int32_t car, uint64_t *round_hash);

#endif
