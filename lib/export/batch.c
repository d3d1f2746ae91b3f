#include "lib/export/batch.h"

#include "formats/io/file_paths.h"
#include "lib/threads/thread_pool.h"

#include <pthread.h>

typedef struct {
    export_batch_t *batch;
    size_t threads_each;
    void (*on_done)(const export_task_t *task);
    progress_listener_t progress;
    pthread_mutex_t lock; /* of the progress and its sums */
    int64_t done_ticks, total_ticks;
} batch_run_t;

typedef struct {
    batch_run_t *run;
    int64_t done_ticks;
} task_progress_t;

static void add_progress(void *context, int64_t done, int64_t total)
{
    (void)total;
    task_progress_t *task = context;
    batch_run_t *run = task->run;
    if (done == PROGRESS_ENDED)
        return;
    pthread_mutex_lock(&run->lock);
    run->done_ticks += done - task->done_ticks;
    progress_notify(run->progress, run->done_ticks, run->total_ticks);
    pthread_mutex_unlock(&run->lock);
    task->done_ticks = done;
}

static void run_task(void *context, size_t index, size_t thread)
{
    (void)thread;
    batch_run_t *run = context;
    export_task_t *task = &run->batch->tasks[index];
    task_progress_t progress = {run, 0};
    const export_job_t job = {
        run->batch->settings, task->file->path, task->output, run->threads_each,
        .progress = {run->progress.update != NULL ? add_progress : NULL, &progress}};
    if (task->file->problem != NULL)
        fault_set(&task->fault, VERDICT_ERROR, "%s: %s", job.input, task->file->problem);
    else if (paths_are_one_file(job.input, job.output))
        fault_set(&task->fault, VERDICT_ERROR, "%s: the output would overwrite an input",
                  job.output);
    else
        task->has_run = export_job_update(&job, &task->fault);
    /* Skipped work must not count toward the time left. */
    pthread_mutex_lock(&run->lock);
    run->total_ticks -= task->has_run ? 0 : task->ticks;
    pthread_mutex_unlock(&run->lock);
}

static void collect_task(void *context, size_t index)
{
    const batch_run_t *run = context;
    if (run->on_done != NULL)
        run->on_done(&run->batch->tasks[index]);
}

void export_batch_run(export_batch_t *batch, size_t thread_count, progress_listener_t progress,
                      void (*on_done)(const export_task_t *task))
{
    const size_t count = batch->count;
    batch_run_t run = {batch, count != 0 && thread_count > count ? thread_count / count : 1,
                       on_done, progress, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < count; i++)
        run.total_ticks += batch->tasks[i].ticks;
    thread_pool_run(thread_count, count, run_task, collect_task, &run);
    progress_notify(progress, PROGRESS_ENDED, 0);
}
