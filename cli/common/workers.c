#include "cli/common/workers.h"

#include "formats/io/memory.h"

#include <pthread.h>
#include <sched.h>
#include <stdlib.h>

enum { MAX_WORKERS = 1024 };

typedef struct {
    const jobs_t *jobs;
    pthread_mutex_t lock;
    size_t taken, reported;
    bool *is_done;
} queue_t;

size_t workers_from_options(const arguments_t *arguments)
{
    cpu_set_t cores;
    const int core_count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return (size_t)option_number(arguments, "jobs", 1, MAX_WORKERS, core_count);
}

static void *work(void *shared)
{
    queue_t *queue = shared;
    const jobs_t *jobs = queue->jobs;
    pthread_mutex_lock(&queue->lock);
    while (queue->taken < jobs->count) {
        const size_t index = queue->taken++;
        pthread_mutex_unlock(&queue->lock);
        jobs->work(jobs->context, index);
        pthread_mutex_lock(&queue->lock);
        queue->is_done[index] = true;
        while (queue->reported < jobs->count && queue->is_done[queue->reported])
            jobs->report(jobs->context, queue->reported++);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

void workers_run(const jobs_t *jobs, size_t worker_count)
{
    queue_t queue = {jobs, PTHREAD_MUTEX_INITIALIZER,
                     .is_done = memory_zeroed(jobs->count, sizeof(bool))};
    pthread_t helpers[MAX_WORKERS];
    size_t started = 0;
    /* This thread works too, so the jobs get done even if no other will start. */
    while (started + 1 < worker_count && started + 1 < jobs->count &&
           pthread_create(&helpers[started], NULL, work, &queue) == 0)
        started++;
    work(&queue);
    while (started != 0)
        pthread_join(helpers[--started], NULL);
    free(queue.is_done);
}
