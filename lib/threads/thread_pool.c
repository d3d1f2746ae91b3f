#include "lib/threads/thread_pool.h"

#include "formats/io/memory.h"

#include <pthread.h>
#include <stdbool.h>

struct thread_pool {
    thread_pool_work_t *work;
    void *context;
    size_t capacity;
    bool *is_done; /* by job, modulo the capacity */
    size_t submitted, started;
    bool is_stopping;
    pthread_mutex_t lock;
    pthread_cond_t has_work, has_result;
    pthread_t *threads;
    size_t thread_count, next_thread_number;
};

static void *run_jobs(void *shared)
{
    thread_pool_t *pool = shared;
    pthread_mutex_lock(&pool->lock);
    const size_t thread = pool->next_thread_number++;
    while (!pool->is_stopping) {
        if (pool->started == pool->submitted) {
            pthread_cond_wait(&pool->has_work, &pool->lock);
            continue;
        }
        const size_t job = pool->started++;
        pthread_mutex_unlock(&pool->lock);
        pool->work(pool->context, job, thread);
        pthread_mutex_lock(&pool->lock);
        pool->is_done[job % pool->capacity] = true;
        pthread_cond_signal(&pool->has_result);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

thread_pool_t *thread_pool_create(size_t thread_count, size_t capacity, thread_pool_work_t *work,
                                  void *context)
{
    thread_pool_t *pool = memory_zeroed(1, sizeof *pool);
    *pool = (thread_pool_t){work,
                            context,
                            capacity,
                            memory_zeroed(capacity, sizeof(bool)),
                            .lock = PTHREAD_MUTEX_INITIALIZER,
                            .has_work = PTHREAD_COND_INITIALIZER,
                            .has_result = PTHREAD_COND_INITIALIZER,
                            .threads = memory_zeroed(thread_count, sizeof(pthread_t))};
    while (pool->thread_count < thread_count &&
           pthread_create(&pool->threads[pool->thread_count], NULL, run_jobs, pool) == 0)
        pool->thread_count++;
    return pool;
}

void thread_pool_free(thread_pool_t *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_stopping = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (size_t i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);
    memory_free(pool->threads);
    memory_free(pool->is_done);
    memory_free(pool);
}

void thread_pool_submit(thread_pool_t *pool)
{
    pthread_mutex_lock(&pool->lock);
    pool->is_done[pool->submitted++ % pool->capacity] = false;
    pthread_cond_signal(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_wait(thread_pool_t *pool, size_t job)
{
    if (pool->thread_count == 0) {
        pool->work(pool->context, job, 0);
        return;
    }
    pthread_mutex_lock(&pool->lock);
    while (!pool->is_done[job % pool->capacity])
        pthread_cond_wait(&pool->has_result, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

void thread_pool_run(size_t thread_count, size_t job_count, thread_pool_work_t *work,
                     void (*collect)(void *context, size_t job), void *context)
{
    const size_t useful = thread_count < job_count ? thread_count : job_count;
    thread_pool_t *pool = thread_pool_create(useful > 1 ? useful : 0, job_count, work, context);
    for (size_t job = 0; job < job_count; job++)
        thread_pool_submit(pool);
    for (size_t job = 0; job < job_count; job++) {
        thread_pool_wait(pool, job);
        collect(context, job);
    }
    thread_pool_free(pool);
}
