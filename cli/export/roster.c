#include "cli/export/roster.h"

#include "cli/common/message.h"
#include "cli/export/stamp.h"
#include "formats/io/memory.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <xxhash.h>

typedef enum { NAMING_PLAIN, NAMING_WITH_FOLDER, NAMING_WITH_HASH } naming_t;

static const char *path_of(const task_t *task)
{
    const char *path = task->file->path;
    return strncmp(path, "./", 2) == 0 ? path + 2 : path;
}

static char *stem_for(const task_t *task, naming_t naming)
{
    const char *path = path_of(task);
    const char *slash = strrchr(path, '/');
    const char *base = slash != NULL ? slash + 1 : path;
    const char *dot = strrchr(base, '.');
    const int length = (int)(dot != NULL && dot != base ? (size_t)(dot - base) : strlen(base));
    const char *folder = slash != NULL ? memrchr(path, '/', (size_t)(slash - path)) : NULL;
    folder = folder != NULL ? folder + 1 : path;
    if (naming == NAMING_WITH_HASH)
        return memory_format("%.*s-%08" PRIx32, length, base, XXH32(path, strlen(path), 0));
    if (naming == NAMING_WITH_FOLDER && slash != NULL && *folder != '.')
        return memory_format("%.*s-%.*s", (int)(slash - folder), folder, length, base);
    return memory_format("%.*s", length, base);
}

/* Some file systems ignore letter case. */
static int by_stem(const void *first, const void *second)
{
    return strcasecmp(((const task_t *)first)->stem, ((const task_t *)second)->stem);
}

static int by_length(const void *first, const void *second)
{
    const task_t *a = first;
    const task_t *b = second;
    if (a->ticks != b->ticks)
        return a->ticks > b->ticks ? -1 : 1;
    return strcmp(path_of(a), path_of(b));
}

/* Every task that shares its stem gets another, so that none depends on the order given. */
static void rename_clashes(roster_t *roster, naming_t naming)
{
    task_t *tasks = roster->tasks;
    qsort(tasks, roster->count, sizeof *tasks, by_stem);
    for (size_t first = 0, end = 0; first < roster->count; first = end) {
        while (end < roster->count && by_stem(&tasks[first], &tasks[end]) == 0)
            end++;
        for (size_t i = first; i < end && end - first > 1; i++) {
            if (tasks[i].keeps_stem)
                continue;
            free(tasks[i].stem);
            tasks[i].stem = stem_for(&tasks[i], naming);
        }
    }
}

char *roster_output_path(const order_t *order, const char *stem)
{
    return memory_format("%s/%s.%s", option_text(order->arguments, "out-dir"), stem,
                         format_names[order->format]);
}

/* An input that has been exported here before keeps its name, whatever has joined or left. */
static void restore_stem(task_t *task, const order_t *order)
{
    for (naming_t naming = NAMING_PLAIN; naming <= NAMING_WITH_HASH && !task->keeps_stem;
         naming++) {
        char *stem = stem_for(task, naming);
        char *path = roster_output_path(order, stem);
        stamp_t stamp;
        task->keeps_stem = stamp_read(&stamp, path) &&
                           stamp.input_path_hash == stamp_hash_path(task->file->path, path);
        free(task->keeps_stem ? task->stem : stem);
        task->stem = task->keeps_stem ? stem : task->stem;
        free(path);
    }
}

/* Each in turn goes to the shard that has least so far. */
static void keep_shard(roster_t *roster, const order_t *order)
{
    const size_t shard_count =
        (size_t)order->shard_count < roster->count ? (size_t)order->shard_count : roster->count;
    int64_t *loads = memory_zeroed(shard_count, sizeof *loads);
    size_t kept = 0;
    for (size_t i = 0; i < roster->count; i++) {
        size_t lightest = 0;
        for (size_t shard = 1; shard < shard_count; shard++)
            lightest = loads[shard] < loads[lightest] ? shard : lightest;
        loads[lightest] += roster->tasks[i].ticks + 1;
        if (lightest == (size_t)order->shard)
            roster->tasks[kept++] = roster->tasks[i];
        else
            free(roster->tasks[i].stem);
    }
    roster->count = kept;
    free(loads);
}

roster_t roster_draw_up(const order_t *order)
{
    const range_t *range = &order->range;
    roster_t roster = {.list = file_list_from_operands(order->arguments, false)};
    task_t *tasks = roster.tasks = memory_zeroed(roster.list.count, sizeof *tasks);
    for (size_t i = 0; i < roster.list.count; i++)
        tasks[i].file = &roster.list.files[i];
    qsort(tasks, roster.list.count, sizeof *tasks, by_length);
    for (size_t i = 0; i < roster.list.count; i++) {
        if (strcmp(tasks[i].file->path, "-") == 0)
            message_wrong_usage("a batch is of files; for standard input, give -o");
        /* A file that is named twice is done once. */
        if (roster.count == 0 || strcmp(path_of(&tasks[i]), path_of(&tasks[roster.count - 1])) != 0)
            tasks[roster.count++] = tasks[i];
    }
    for (task_t *task = tasks; task < tasks + roster.count; task++) {
        const int64_t last_tick = last_tick_of(task->file->path);
        const int64_t end = last_tick < range->to ? last_tick : range->to;
        task->ticks = end > range->from ? end - range->from : 0;
        task->stem = stem_for(task, NAMING_PLAIN);
    }
    rename_clashes(&roster, NAMING_WITH_FOLDER);
    rename_clashes(&roster, NAMING_WITH_HASH);
    /* Only now, so that shards agree on the new names though some have begun to write. */
    for (task_t *task = tasks; task < tasks + roster.count; task++)
        restore_stem(task, order);
    rename_clashes(&roster, NAMING_WITH_HASH);
    qsort(tasks, roster.count, sizeof *tasks, by_length);
    if (order->shard_count != 0)
        keep_shard(&roster, order);
    return roster;
}

void roster_free(roster_t *roster)
{
    for (size_t i = 0; i < roster->count; i++)
        free(roster->tasks[i].stem);
    free(roster->tasks);
    file_list_free(&roster->list);
}
