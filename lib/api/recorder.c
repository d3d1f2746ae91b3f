#include "formats/series/imported_replay.h"
#include "lib/api/call.h"
#include "lib/api/field_layout.h"

#include <errno.h>
#include <inttypes.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <time.h>

enum { FLUSH_INTERVAL_NS = 200000000, SECOND_NS = 1000000000, BATCH_NUMBERS = 2048 };

struct chicane_recorder {
    memory_scope_t scope;
    field_layout_t layout;
    int64_t *batch; /* rows that wait, so that most calls cannot fail and need no memory scope */
    size_t batch_rows, most_batch_rows;
    output_t output;
    log_writer_t *writer;
    fault_t failure; /* the first; nothing is written after it */

    /* A program that hangs makes no more calls, and its last rows matter most. */
    pthread_t flusher;
    pthread_mutex_t lock; /* over all of the handle */
    pthread_cond_t closing;
    bool is_closing, has_new_rows;
};

typedef struct {
    const char *path, *entity;
    const chicane_field_t *fields;
    size_t field_count;
    unsigned flags;
} request_t;

static bool is_sound(const chicane_recorder_t *recorder, fault_t *fault)
{
    return recorder->failure.verdict == VERDICT_OK || FAIL_WITH(fault, &recorder->failure);
}

static bool add_batch(void *handle, const void *argument, fault_t *fault)
{
    chicane_recorder_t *recorder = handle;
    const size_t width = recorder->layout.table.width;
    (void)argument;
    for (size_t i = 0; i < recorder->batch_rows && recorder->failure.verdict == VERDICT_OK; i++)
        log_writer_add_row(recorder->writer, recorder->batch + i * width, &recorder->failure);
    recorder->batch_rows = 0;
    return is_sound(recorder, fault);
}

static bool flush_rows(void *handle, const void *argument, fault_t *fault)
{
    chicane_recorder_t *recorder = handle;
    return add_batch(handle, argument, fault) &&
           (log_writer_flush(recorder->writer, &recorder->failure) || is_sound(recorder, fault));
}

static void *flush_at_intervals(void *handle)
{
    chicane_recorder_t *recorder = handle;
    pthread_mutex_lock(&recorder->lock);
    while (!recorder->is_closing) {
        struct timespec due;
        clock_gettime(CLOCK_MONOTONIC, &due);
        due.tv_sec += (due.tv_nsec + FLUSH_INTERVAL_NS) / SECOND_NS;
        due.tv_nsec = (due.tv_nsec + FLUSH_INTERVAL_NS) % SECOND_NS;
        pthread_cond_timedwait(&recorder->closing, &recorder->lock, &due);
        if (recorder->has_new_rows && !recorder->is_closing)
            api_call(flush_rows, recorder, NULL, NULL);
        recorder->has_new_rows = false;
    }
    pthread_mutex_unlock(&recorder->lock);
    return NULL;
}

/* Returns an error number. The thread takes no signals, since they are the program's. */
static int start_flusher(chicane_recorder_t *recorder)
{
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(&recorder->closing, &attributes);
    pthread_condattr_destroy(&attributes);
    pthread_mutex_init(&recorder->lock, NULL);
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const int error = pthread_create(&recorder->flusher, NULL, flush_at_intervals, recorder);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return error;
}

static void destroy(chicane_recorder_t *recorder)
{
    pthread_cond_destroy(&recorder->closing);
    pthread_mutex_destroy(&recorder->lock);
    api_destroy(recorder);
}

static bool open_file(void *handle, const void *argument, fault_t *fault)
{
    chicane_recorder_t *recorder = handle;
    const request_t *request = argument;
    const table_t *table = &recorder->layout.table;
    if (!field_layout_build(&recorder->layout, request->path, request->entity, request->fields,
                            request->field_count, fault))
        return false;
    if ((request->flags & ~(unsigned)CHICANE_REPLACE) != 0)
        return FAIL(fault, "%s: the only flag for a recorder is CHICANE_REPLACE", request->path);
    if (!api_open_recording(&recorder->output, request->path, request->flags, fault))
        return false;
    recorder->most_batch_rows = BATCH_NUMBERS / table->width + 1;
    recorder->batch = memory_zeroed(recorder->most_batch_rows * table->width, sizeof(int64_t));
    recorder->writer =
        import_begin(&recorder->output, table, &(origin_t){.source = SOURCE_RECORDER},
                     &table->columns[0], request->entity != NULL ? &table->columns[1] : NULL);
    return log_writer_flush(recorder->writer, fault) && output_publish(&recorder->output, fault);
}

static bool refuse_thread(void *handle, const void *error, fault_t *fault)
{
    const chicane_recorder_t *recorder = handle;
    if (*(const int *)error == EAGAIN)
        memory_require(NULL);
    return FAIL(fault, "%s: cannot start a thread: %s", recorder->output.name,
                strerror(*(const int *)error));
}

chicane_recorder_t *chicane_recorder_open(const char *path, const char *entity,
                                          const chicane_field_t fields[], size_t field_count,
                                          unsigned flags, chicane_error_t *error)
{
    const request_t request = {path, entity, fields, field_count, flags};
    chicane_recorder_t *recorder = api_create(sizeof *recorder, open_file, &request, error);
    const int thread_error = recorder != NULL ? start_flusher(recorder) : 0;
    if (thread_error == 0)
        return recorder;
    api_call(refuse_thread, recorder, &thread_error, error);
    destroy(recorder);
    return NULL;
}

static bool refuse_frame(void *handle, const void *frame, fault_t *fault)
{
    chicane_recorder_t *recorder = handle;
    if (flush_rows(handle, NULL, fault))
        fault_set(&recorder->failure, VERDICT_ERROR,
                  "%s: frame %" PRId64 " is further from 0 than the limit of 2^53",
                  recorder->output.name, *(const int64_t *)frame);
    return is_sound(recorder, fault);
}

static chicane_status_t write_row(chicane_recorder_t *recorder, int64_t frame, int64_t entity,
                                  const void *row, chicane_error_t *error)
{
    if (frame <= -MAX_FOREIGN_TICK || frame >= MAX_FOREIGN_TICK)
        return api_call(refuse_frame, recorder, &frame, error);
    const bool has_failed = recorder->scope.has_failed || recorder->failure.verdict != VERDICT_OK;
    if (!has_failed) {
        int64_t *kept = recorder->batch + recorder->batch_rows++ * recorder->layout.table.width;
        field_layout_fill_row(&recorder->layout, kept, frame, entity, row);
        recorder->has_new_rows = true;
    }
    return has_failed || recorder->batch_rows == recorder->most_batch_rows
               ? api_call(add_batch, recorder, NULL, error)
               : api_succeed(error);
}

chicane_status_t chicane_recorder_write(chicane_recorder_t *recorder, int64_t frame, int64_t entity,
                                        const void *row, chicane_error_t *error)
{
    if (recorder == NULL)
        return CHICANE_ERROR;
    pthread_mutex_lock(&recorder->lock);
    const chicane_status_t status = write_row(recorder, frame, entity, row, error);
    pthread_mutex_unlock(&recorder->lock);
    return status;
}

chicane_status_t chicane_recorder_flush(chicane_recorder_t *recorder, chicane_error_t *error)
{
    if (recorder == NULL)
        return CHICANE_ERROR;
    pthread_mutex_lock(&recorder->lock);
    const chicane_status_t status = api_call(flush_rows, recorder, NULL, error);
    pthread_mutex_unlock(&recorder->lock);
    return status;
}

/* A recording that lacks a row is left unfinished, so that it reads as incomplete. */
static bool close_file(void *handle, const void *argument, fault_t *fault)
{
    chicane_recorder_t *recorder = handle;
    if (add_batch(handle, argument, fault))
        log_writer_finish(recorder->writer, &recorder->failure);
    output_close(&recorder->output, true, &recorder->failure);
    return is_sound(recorder, fault);
}

chicane_status_t chicane_recorder_close(chicane_recorder_t *recorder, chicane_error_t *error)
{
    if (recorder == NULL)
        return CHICANE_ERROR;
    pthread_mutex_lock(&recorder->lock);
    recorder->is_closing = true;
    pthread_cond_signal(&recorder->closing);
    pthread_mutex_unlock(&recorder->lock);
    pthread_join(recorder->flusher, NULL);
    const chicane_status_t status = api_call(close_file, recorder, NULL, error);
    destroy(recorder);
    return status;
}
