/* Does numbered jobs on several threads, and reports them in order as they are done. */
#ifndef CLI_COMMON_WORKERS_H
#define CLI_COMMON_WORKERS_H

#include "cli/common/options.h"

typedef struct {
    size_t count;
    void (*work)(void *context, size_t index);
    void (*report)(void *context, size_t index); /* never two at once */
    void *context;
} jobs_t;

/* What --jobs asks for, or the number of cores that this program may use. */
size_t workers_from_options(const arguments_t *arguments);

void workers_run(const jobs_t *jobs, size_t worker_count);

#endif
