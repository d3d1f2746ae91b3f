/* Opens any file that has a drive in it, by its contents. */
#ifndef FORMATS_SERIES_LOG_SOURCE_H
#define FORMATS_SERIES_LOG_SOURCE_H

#include "formats/loggers/channel_log.h"
#include "formats/series/series.h"

typedef struct {
    /* One of these is set. */
    series_t *race;     /* a replay or a ghost of ours, at its first row */
    channel_log_t *log; /* anything else, imports too, with its roles assigned */
    bool is_import;     /* even if it could not be opened as a log */
} log_source_t;

/* The path may be "-" or a pipe. Close the source whether or not this succeeds. */
bool log_source_open(log_source_t *source, const char *path, const log_choices_t *choices,
                     fault_t *fault);

/* The same for an open file, which it takes over. That may be NULL, for one that would not open. */
bool log_source_adopt(log_source_t *source, FILE *file, const char *name,
                      const log_choices_t *choices, fault_t *fault);

/* The same for a series that was opened with these choices, and to be rewound. */
bool log_source_adopt_series(log_source_t *source, series_t *series, const log_choices_t *choices,
                             fault_t *fault);

void log_source_close(log_source_t *source);

#endif
