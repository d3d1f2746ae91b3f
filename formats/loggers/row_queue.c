#include "formats/loggers/row_queue.h"

#include "formats/io/memory.h"

#include <math.h>
#include <string.h>

static double *row_at(const row_queue_t *queue, const channel_log_t *log, size_t place)
{
    return queue->rows + (queue->first + place) % MAX_QUEUED_ROWS * (log->wanted_count + 1);
}

void row_queue_free(row_queue_t *queue)
{
    memory_free(queue->rows);
    *queue = (row_queue_t){0};
}

bool row_queue_is_ready(const row_queue_t *queue, const channel_log_t *log)
{
    return queue->count + 2 > MAX_QUEUED_ROWS ||
           (queue->count != 0 &&
            *row_at(queue, log, queue->count - 1) - *row_at(queue, log, 0) >= MAX_DELAY_S);
}

double *row_queue_add(row_queue_t *queue, const channel_log_t *log, double time_s)
{
    const size_t row_bytes = (log->wanted_count + 1) * sizeof *queue->rows;
    if (queue->rows == NULL)
        queue->rows = memory_zeroed(MAX_QUEUED_ROWS, row_bytes);
    time_s = fmax(time_s, queue->taken_s);
    size_t place = queue->count++;
    for (; place != 0 && *row_at(queue, log, place - 1) > time_s; place--)
        memcpy(row_at(queue, log, place), row_at(queue, log, place - 1), row_bytes);
    double *row = row_at(queue, log, place);
    row[0] = time_s;
    for (size_t i = 1; i <= log->wanted_count; i++)
        row[i] = NAN;
    return row + 1;
}

bool row_queue_take(row_queue_t *queue, channel_log_t *log)
{
    if (queue->count == 0)
        return false;
    const double *row = row_at(queue, log, 0);
    log->time_s = queue->taken_s = row[0];
    for (size_t i = 0; i < log->wanted_count; i++)
        log->values[log->wanted[i]] = row[i + 1];
    queue->first++;
    queue->count--;
    return true;
}
