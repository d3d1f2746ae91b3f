#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "lib/export/batch.h"
#include "lib/export/stamp.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

typedef enum { NAMING_PLAIN, NAMING_WITH_FOLDER, NAMING_WITH_HASH } naming_t;

static const char *path_of(const export_task_t *task)
{
    const char *path = task->file->path;
    return strncmp(path, "./", 2) == 0 ? path + 2 : path;
}

static char *stem_for(const export_task_t *task, naming_t naming)
{
    const char *path = path_of(task);
    const char *slash = strrchr(path, '/');
    const char *base = path_last_name(path);
    const int length = (int)path_stem_length(path);
    const char *folder = slash != NULL ? slash : path;
    while (folder > path && folder[-1] != '/')
        folder--;
    if (naming == NAMING_WITH_HASH)
        return memory_format("%.*s-%08" PRIx32, length, base, XXH32(path, strlen(path), 0));
    if (naming == NAMING_WITH_FOLDER && slash != NULL && *folder != '.')
        return memory_format("%.*s-%.*s", (int)(slash - folder), folder, length, base);
    return memory_format("%.*s", length, base);
}

/* Some file systems ignore letter case. */
static int by_stem(const void *first, const void *second)
{
    return strcasecmp(((const export_task_t *)first)->stem, ((const export_task_t *)second)->stem);
}

static int by_length(const void *first, const void *second)
{
    const export_task_t *a = first;
    const export_task_t *b = second;
    if (a->ticks != b->ticks)
        return a->ticks > b->ticks ? -1 : 1;
    return strcmp(path_of(a), path_of(b));
}

/* Every task that shares its stem gets another, so that none depends on the order given. */
static void rename_clashes(export_batch_t *batch, naming_t naming)
{
    export_task_t *tasks = batch->tasks;
    qsort(tasks, batch->count, sizeof *tasks, by_stem);
    for (size_t first = 0, end = 0; first < batch->count; first = end) {
        while (end < batch->count && by_stem(&tasks[first], &tasks[end]) == 0)
            end++;
        for (size_t i = first; i < end && end - first > 1; i++) {
            if (tasks[i].keeps_stem)
                continue;
            memory_free(tasks[i].stem);
            tasks[i].stem = stem_for(&tasks[i], naming);
        }
    }
}

static char *output_path(const export_batch_t *batch, const char *stem)
{
    const export_format_t format = batch->settings->format;
    return memory_format("%s/%s.%s", batch->folder, stem,
                         format == EXPORT_PLAYER ? "html" : export_format_names[format]);
}

/* An input that was exported here before keeps its name, whatever other inputs come or go. */
static void restore_stem(export_task_t *task, const export_batch_t *batch)
{
    for (naming_t naming = NAMING_PLAIN; naming <= NAMING_WITH_HASH && !task->keeps_stem;
         naming++) {
        char *stem = stem_for(task, naming);
        char *path = output_path(batch, stem);
        export_stamp_t stamp;
        task->keeps_stem = stamp_read(&stamp, path) &&
                           stamp.input_path_hash == stamp_hash_path(task->file->path, path);
        memory_free(task->keeps_stem ? task->stem : stem);
        task->stem = task->keeps_stem ? stem : task->stem;
        memory_free(path);
    }
}

/* Each task goes to the shard with the least work so far. */
static void keep_shard(export_batch_t *batch, const export_settings_t *settings)
{
    const size_t shard_count =
        (size_t)settings->shard_count < batch->count ? (size_t)settings->shard_count : batch->count;
    int64_t *loads = memory_zeroed(shard_count, sizeof *loads);
    size_t kept = 0;
    for (size_t i = 0; i < batch->count; i++) {
        size_t lightest = 0;
        for (size_t shard = 1; shard < shard_count; shard++)
            lightest = loads[shard] < loads[lightest] ? shard : lightest;
        loads[lightest] += batch->tasks[i].ticks + 1;
        if (lightest == (size_t)settings->shard)
            batch->tasks[kept++] = batch->tasks[i];
        else
            memory_free(batch->tasks[i].stem);
    }
    batch->count = kept;
    memory_free(loads);
}

static int64_t ticks_to_export(const export_settings_t *settings, int64_t last_tick)
{
    if (settings->shots.count != 0) {
        timeline_t timeline;
        timeline_plan(&timeline, &settings->shots,
                      (ticks_t)(last_tick < MAX_TICKS ? last_tick : MAX_TICKS), TICKS_PER_SECOND, 1,
                      &(fault_t){0});
        const int64_t ticks = timeline.ticks;
        timeline_free(&timeline);
        return ticks;
    }
    clip_range_t range = settings->range;
    clip_range_count_from_start(&range, last_tick);
    const int64_t end = last_tick < range.to ? last_tick : range.to;
    return end > range.from ? end - range.from : 0;
}

export_batch_t export_batch_plan(const export_settings_t *settings, const file_list_t *files,
                                 const char *folder)
{
    export_batch_t batch = {settings, .folder = folder};
    export_task_t *tasks = batch.tasks = memory_zeroed(files->count, sizeof *tasks);
    for (size_t i = 0; i < files->count; i++)
        tasks[i].file = &files->files[i];
    qsort(tasks, files->count, sizeof *tasks, by_length);
    for (size_t i = 0; i < files->count; i++) {
        /* A file that is named twice is done once. */
        if (batch.count == 0 || strcmp(path_of(&tasks[i]), path_of(&tasks[batch.count - 1])) != 0)
            tasks[batch.count++] = tasks[i];
    }
    for (export_task_t *task = tasks; task < tasks + batch.count; task++) {
        task->ticks = ticks_to_export(settings, export_last_tick(task->file->path));
        task->stem = stem_for(task, NAMING_PLAIN);
    }
    rename_clashes(&batch, NAMING_WITH_FOLDER);
    rename_clashes(&batch, NAMING_WITH_HASH);
    /* Only now, so that shards agree on the new names though some have begun to write. */
    for (export_task_t *task = tasks; task < tasks + batch.count; task++)
        restore_stem(task, &batch);
    rename_clashes(&batch, NAMING_WITH_HASH);
    qsort(tasks, batch.count, sizeof *tasks, by_length);
    if (settings->shard_count != 0)
        keep_shard(&batch, settings);
    for (size_t i = 0; i < batch.count; i++)
        tasks[i].output = output_path(&batch, tasks[i].stem);
    return batch;
}

void export_batch_free(export_batch_t *batch)
{
    for (size_t i = 0; i < batch->count; i++) {
        memory_free(batch->tasks[i].stem);
        memory_free(batch->tasks[i].output);
    }
    memory_free(batch->tasks);
}
