/* Runs numbered jobs on several threads. Results are collected in order, so output does not depend
 * on the number of threads. */
#ifndef LIB_THREADS_THREAD_POOL_H
#define LIB_THREADS_THREAD_POOL_H

#include <stddef.h>

enum { THREAD_POOL_MAX_THREADS = 1024 };

typedef struct thread_pool thread_pool_t;

/* `thread` is less than the pool's thread count, for data that each thread keeps. */
typedef void thread_pool_work_t(void *context, size_t job, size_t thread);

/* At most `capacity` jobs may be submitted and not yet waited for. If no thread starts, jobs run in
 * thread_pool_wait, as thread 0. */
thread_pool_t *thread_pool_create(size_t thread_count, size_t capacity, thread_pool_work_t *work,
                                  void *context);

/* Waits for the jobs that have started, and drops the rest. */
void thread_pool_free(thread_pool_t *pool);

/* Jobs are numbered from 0. */
void thread_pool_submit(thread_pool_t *pool);

/* Call it once for each job, in order. */
void thread_pool_wait(thread_pool_t *pool, size_t job);

/* Runs a known number of jobs, and calls `collect` for each in order, on the calling thread. */
void thread_pool_run(size_t thread_count, size_t job_count, thread_pool_work_t *work,
                     void (*collect)(void *context, size_t job), void *context);

#endif
