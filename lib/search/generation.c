#include "lib/search/generation.h"

#include "formats/io/memory.h"
#include "lib/threads/thread_pool.h"

#include <stdatomic.h>

/* A try on a road is too short to be a job of its own, so each job takes tries until none is left.
 * The caller's thread takes them too. */
struct generation_runner {
    thread_pool_t *pool;
    size_t helper_count, job_count;
    attempt_t *attempts; /* one for each helper, and then the caller's */
    generation_t *generation;
    atomic_size_t next_try;
};

static void run_tries(void *context, size_t job, size_t thread)
{
    (void)job;
    generation_runner_t *runner = context;
    generation_t *generation = runner->generation;
    attempt_t *attempt = &runner->attempts[thread];
    for (size_t i; (i = atomic_fetch_add(&runner->next_try, 1)) < generation->count;) {
        attempt_copy(attempt, generation->start, generation->rules->source);
        tweak_list_add(&attempt->follower.tweaks, generation->tweaks[i]);
        generation->results[i] =
            attempt_drive(attempt, generation->rules, generation->limits, NULL);
    }
}

generation_runner_t *generation_runner_create(size_t thread_count)
{
    generation_runner_t *runner = memory_zeroed(1, sizeof *runner);
    const size_t useful = thread_count < MAX_GENERATION_TRIES ? thread_count : MAX_GENERATION_TRIES;
    runner->helper_count = useful - 1;
    runner->attempts = memory_zeroed(useful, sizeof(attempt_t));
    runner->pool = thread_pool_create(runner->helper_count, useful, run_tries, runner);
    return runner;
}

void generation_runner_free(generation_runner_t *runner)
{
    thread_pool_free(runner->pool);
    memory_free(runner->attempts);
    memory_free(runner);
}

void generation_run(generation_t *generation, generation_runner_t *runner)
{
    const size_t jobs =
        generation->count <= runner->helper_count ? generation->count - 1 : runner->helper_count;
    runner->generation = generation;
    atomic_store(&runner->next_try, 0);
    for (size_t i = 0; i < jobs; i++)
        thread_pool_submit(runner->pool);
    run_tries(runner, 0, runner->helper_count);
    for (size_t i = 0; i < jobs; i++)
        thread_pool_wait(runner->pool, runner->job_count++);
}

static bool beats(const attempt_result_t *result, const attempt_result_t *other)
{
    if (other->end == ATTEMPT_FAILED)
        return result->end != ATTEMPT_FAILED || result->point > other->point;
    return result->end != ATTEMPT_FAILED && result->loss_us < other->loss_us;
}

size_t generation_winner(const generation_t *generation)
{
    size_t winner = 0;
    for (size_t i = 1; i < generation->count; i++) {
        if (beats(&generation->results[i], &generation->results[winner]))
            winner = i;
    }
    return winner;
}
