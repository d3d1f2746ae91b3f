/* Exports many inputs into one folder. Each succeeds or fails on its own. */
#ifndef LIB_EXPORT_BATCH_H
#define LIB_EXPORT_BATCH_H

#include "formats/replay/file_list.h"
#include "lib/export/job.h"

typedef struct {
    const listed_file_t *file;
    char *stem;      /* of its output */
    bool keeps_stem; /* from an earlier batch */
    int64_t ticks;

    char *output;
    bool has_run; /* false if it was up to date, or could not start */
    fault_t fault;
} export_task_t;

typedef struct {
    const export_settings_t *settings;
    const char *folder;
    export_task_t *tasks; /* the longest first, so that the cores finish together */
    size_t count;
} export_batch_t;

/* Names the outputs, and keeps only the settings' shard. Every shard makes the same plan from the
 * same files. The arguments must outlive the batch. */
export_batch_t export_batch_plan(const export_settings_t *settings, const file_list_t *files,
                                 const char *folder);
void export_batch_free(export_batch_t *batch);

/* `on_done`, unless NULL, gets each task in order, on the calling thread. Progress comes from any
 * thread, but from one at a time. */
void export_batch_run(export_batch_t *batch, size_t thread_count, progress_listener_t progress,
                      void (*on_done)(const export_task_t *task));

#endif
