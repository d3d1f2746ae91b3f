/* Exports one input to one output. */
#ifndef LIB_EXPORT_JOB_H
#define LIB_EXPORT_JOB_H

#include "lib/export/export_settings.h"

struct export_job {
    const export_settings_t *settings;
    const char *input, *output;
    size_t threads; /* that may draw */
    progress_listener_t progress;
    bool is_piece; /* only the settings' shard of a video */

    /* For export_job_update. */
    bool output_is_stale;
    bool (*approve)(void *context, const char *draft_path, fault_t *fault); /* as in output_t */
    void *approval_context;
};

static inline unsigned export_job_output_flags(const export_job_t *job)
{
    return job->settings->replaces_any || job->output_is_stale ? OUTPUT_REPLACE : 0;
}

bool export_job_open_output(output_t *output, const export_job_t *job, fault_t *fault);

/* Leaves a fault if it fails, or if the input is cut short; the output is then still written. */
void export_job_run(const export_job_t *job, fault_t *fault);

/* A hash of all that decides the output: the input, any ghosts, the parameters and the version. */
bool export_job_hash(const export_job_t *job, uint64_t *stamp, fault_t *fault);

/* Runs the job unless its output is up to date, and returns whether it ran. */
bool export_job_update(const export_job_t *job, fault_t *fault);

/* The last tick of a replay that can be read; 0 for any other file. */
int64_t export_last_tick(const char *path);

#endif
