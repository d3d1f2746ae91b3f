/* Makes an output unless it is up to date, and replaces only one that is known to be stale. */
#include "cli/export/export.h"
#include "cli/export/stamp.h"
#include "formats/io/text.h"
#include "formats/records/records.h"
#include "formats/replay/setup_codec.h"

#include <stdlib.h>
#include <string.h>

static bool mix_ghost(uint64_t *hash, const job_t *job, const char *name, fault_t *fault)
{
    if (!text_names_match(name, "best"))
        return stamp_hash_file(hash, name, fault);
    series_t *series = series_open_race(job->input, &(fault_t){0});
    char *path = NULL;
    if (series != NULL && series->ghost != NULL)
        path = records_find_best(series->ghost->setup_hash, &series->ghost->setup);
    else if (series != NULL && series->replay != NULL)
        path = records_find_best(setup_hash(&series->replay->setup), &series->replay->setup);
    const bool ok = path == NULL || stamp_hash_file(hash, path, fault);
    series_close(series);
    free(path);
    return ok;
}

bool job_stamp(const job_t *job, uint64_t *stamp, fault_t *fault)
{
    static const char *const idle[] = {"output", "out-dir", "format", "force", "update",
                                       "jobs",   "shard",   "join",   "json",  NULL};
    const arguments_t *arguments = job->order->arguments;
    *stamp = job->order->format;
    stamp_hash_text(stamp, CHICANE_VERSION);
    bool ok = stamp_hash_file(stamp, job->input, fault);
    /* In the manual's order, so that the command line's does not matter. */
    for (size_t i = 0; i < arguments->option_count; i++) {
        const char *name = arguments->options[i]->name;
        for (size_t nth = 0;
             ok && text_find_name(idle, name) < 0 && nth < option_count(arguments, name); nth++) {
            stamp_hash_text(stamp, name);
            stamp_hash_text(stamp, option_nth(arguments, name, nth));
            ok = strcmp(name, "ghost") != 0 ||
                 mix_ghost(stamp, job, option_nth(arguments, name, nth), fault);
        }
    }
    return ok;
}

typedef struct {
    const char *output_path;
    uint64_t status_before; /* of what was in the output's place */
    bool is_forced;
    stamp_t stamp;
} update_t;

/* The stamp goes first, and names the old contents too, so a kill at any moment leaves an output
 * that is known to be ours. */
static bool stamp_draft(void *context, const char *draft_path, fault_t *fault)
{
    update_t *update = context;
    stamp_t *stamp = &update->stamp;
    if (!update->is_forced && stamp_hash_status(update->output_path) != update->status_before)
        return FAIL(fault,
                    "%s: was changed while a new one was being made; give --force to replace it",
                    update->output_path);
    stamp->status_hash = stamp_hash_status(draft_path);
    stamp->is_incomplete = fault->verdict == VERDICT_INCOMPLETE;
    return stamp_hash_file(&stamp->output_hash, draft_path, fault) &&
           stamp_write(stamp, update->output_path, fault);
}

/* Returns whether the existing output must be made again. If it may not be, that is a fault. */
static bool is_stale(update_t *update, const job_t *job, fault_t *fault)
{
    stamp_t *new = &update->stamp;
    stamp_t old;
    if (!stamp_read(&old, job->output))
        return FAIL(fault, "%s: was not made by --update or --out-dir; give --force to replace it",
                    job->output);
    if (old.input_path_hash != new->input_path_hash && old.input_hash != new->input_hash)
        return FAIL(fault, "%s: was made from another input than %s; give --force to replace it",
                    job->output, job->input);
    uint64_t present = old.output_hash;
    if (old.job_hash != new->job_hash || old.status_hash != update->status_before) {
        present = 0;
        if (!stamp_hash_file(&present, job->output, fault))
            return false;
    }
    if (present != old.output_hash && (present != old.earlier_hash || present == 0))
        return FAIL(fault, "%s: has been changed since it was made; give --force to replace it",
                    job->output);
    new->earlier_hash = present;
    if (old.job_hash != new->job_hash || present != old.output_hash)
        return true;
    if (old.is_incomplete)
        fault_set(fault, VERDICT_INCOMPLETE, "%s: is incomplete, as it was when %s was made",
                  job->input, job->output);
    return false;
}

bool job_update(const job_t *job, fault_t *fault)
{
    const order_t *order = job->order;
    if (strcmp(job->output, "-") == 0)
        return FAIL(fault, "--update needs a file to write, and not standard output");
    update_t update = {job->output,
                       stamp_hash_status(job->output),
                       option_given(order->arguments, "force"),
                       {.input_path_hash = stamp_hash_path(job->input, job->output)}};
    char piece[32];
    snprintf(piece, sizeof piece, "%d/%d", (int)order->shard, (int)order->shard_count);
    if (!job_stamp(job, &update.stamp.job_hash, fault) ||
        !stamp_hash_file(&update.stamp.input_hash, job->input, fault))
        return false;
    stamp_hash_text(&update.stamp.job_hash, job->is_piece ? piece : "");
    job_t stamped = *job;
    stamped.approve = stamp_draft;
    stamped.approval_context = &update;
    if (update.status_before != 0 && !update.is_forced &&
        option_given(order->arguments, "update")) {
        if (!is_stale(&update, job, fault))
            return false;
        stamped.flags |= OUTPUT_REPLACE;
    }
    if (output_is_free(job->output, stamped.flags, fault))
        job_run(&stamped, fault);
    return true;
}
