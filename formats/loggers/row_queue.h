/* Holds a log's rows back for a while, so that one that was written late can take its place. */
#ifndef FORMATS_LOGGERS_ROW_QUEUE_H
#define FORMATS_LOGGERS_ROW_QUEUE_H

#include "formats/loggers/channel_log.h"

enum { MAX_DELAY_S = 2, MAX_QUEUED_ROWS = 512 };

/* Zero it to begin. */
typedef struct {
    double *rows; /* a ring; each is a time, and a value for each channel that is wanted */
    size_t first, count;
    double taken_s; /* the time of the last to leave */
} row_queue_t;

/* Leaves it empty, and fit to use with other channels. */
void row_queue_free(row_queue_t *queue);

/* Whether no row that is yet to come can go before the first. Until then there is room for two. */
bool row_queue_is_ready(const row_queue_t *queue, const channel_log_t *log);

/* Adds a row, with no values yet, and returns those. One too late for its place goes first. */
double *row_queue_add(row_queue_t *queue, const channel_log_t *log, double time_s);

/* Makes the first row the log's current one. Fails if there is none. */
bool row_queue_take(row_queue_t *queue, channel_log_t *log);

#endif
