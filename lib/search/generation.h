/* Tries that begin from one snapshot, each with a tweak of its own, run on several threads. */
#ifndef LIB_SEARCH_GENERATION_H
#define LIB_SEARCH_GENERATION_H

#include "lib/search/attempt.h"

enum { MAX_GENERATION_TRIES = 256 };

typedef struct {
    const attempt_t *start;
    const attempt_rules_t *rules;
    attempt_limits_t limits;
    size_t count;
    tweak_t tweaks[MAX_GENERATION_TRIES];
    attempt_result_t results[MAX_GENERATION_TRIES];
} generation_t;

typedef struct generation_runner generation_runner_t;

generation_runner_t *generation_runner_create(size_t thread_count);
void generation_runner_free(generation_runner_t *runner);

/* Fills in the results, which do not depend on the threads. */
void generation_run(generation_t *generation, generation_runner_t *runner);

/* The first of those that lost least; or if all failed, of those that got furthest. */
size_t generation_winner(const generation_t *generation);

#endif
