/* The columns in which an exported log keeps its laps. */
#ifndef FORMATS_LOGGERS_LAP_COLUMNS_H
#define FORMATS_LOGGERS_LAP_COLUMNS_H

#include "formats/loggers/channel_log.h"

typedef enum {
    LAP_COLUMN_NUMBER,
    LAP_COLUMN_TIME,
    LAP_COLUMN_LAST_TIME,
    LAP_COLUMN_RACE_TIME,
    LAP_COLUMN_COUNT,
} lap_column_t;

/* For a name that one of the log's own channels has. */
#define LAP_COLUMN_PREFIX "timed_"

extern const char *const lap_column_names[LAP_COLUMN_COUNT];

/* NO_CHANNEL unless the log was exported with it. */
int32_t lap_columns_find(const channel_log_t *log, lap_column_t column);

/* They come before any other channel that has no role yet. */
void lap_columns_assign_roles(channel_log_t *log);

#endif
