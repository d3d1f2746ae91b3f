/* Makes an output unless it is up to date, and replaces only one that is known to be stale. */
#include "formats/io/memory.h"
#include "formats/replay/setup_codec.h"
#include "lib/export/job.h"
#include "lib/export/stamp.h"
#include "lib/ghosts/ghost_files.h"
#include "lib/records/records.h"

#include <string.h>

/* An entry of a folder that cannot be read is left out of the output, and so of this. */
static bool hash_ghost_files(uint64_t *hash, const export_job_t *job, const char *path,
                             fault_t *fault)
{
    file_list_t list = {0};
    series_t *race = series_open_race(job->input, &(fault_t){0});
    const bool is_folder = ghost_files_list(&list, path, job->input, race == NULL);
    series_close(race);
    for (size_t i = 0; is_folder && i < list.count; i++) {
        stamp_hash_text(hash, list.files[i].path);
        stamp_hash_file(hash, list.files[i].path, &(fault_t){0});
    }
    file_list_free(&list);
    return is_folder || stamp_hash_file(hash, path, fault);
}

static bool hash_ghost(uint64_t *hash, const export_job_t *job, const char *name, fault_t *fault)
{
    const char *alias = records_alias(name);
    if (alias == NULL)
        return hash_ghost_files(hash, job, name, fault);
    series_t *series = series_open_race(job->input, &(fault_t){0});
    char *path = NULL;
    if (series != NULL && series->ghost != NULL)
        path = records_find_alias(alias, series->ghost->setup_hash, &series->ghost->setup).path;
    else if (series != NULL && series->replay != NULL)
        path = records_find_alias(alias, setup_hash(&series->replay->setup), &series->replay->setup)
                   .path;
    const bool ok = path == NULL || stamp_hash_file(hash, path, fault);
    series_close(series);
    memory_free(path);
    return ok;
}

bool export_job_hash(const export_job_t *job, uint64_t *stamp, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    *stamp = settings->format ^ settings->shots.hash;
    stamp_hash_text(stamp, CHICANE_VERSION);
    bool ok = stamp_hash_file(stamp, job->input, fault);
    for (size_t i = 0; ok && i < settings->parameter_count; i++) {
        const export_parameter_t *parameter = &settings->parameters[i];
        stamp_hash_text(stamp, parameter->name);
        stamp_hash_text(stamp, parameter->value);
        ok = strcmp(parameter->name, "ghost") != 0 ||
             hash_ghost(stamp, job, parameter->value, fault);
    }
    return ok;
}

typedef struct {
    const char *output_path;
    uint64_t status_before; /* of what was in the output's place */
    bool is_forced;
    export_stamp_t stamp;
} update_t;

/* The stamp goes first, and names the old contents too, so a kill at any moment leaves an output
 * that is known to be ours. */
static bool stamp_draft(void *context, const char *draft_path, fault_t *fault)
{
    update_t *update = context;
    export_stamp_t *stamp = &update->stamp;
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
static bool is_stale(update_t *update, const export_job_t *job, fault_t *fault)
{
    export_stamp_t *fresh = &update->stamp;
    export_stamp_t old;
    if (!stamp_read(&old, job->output))
        return FAIL(fault, "%s: was not made by --update or --out-dir; give --force to replace it",
                    job->output);
    if (old.input_path_hash != fresh->input_path_hash && old.input_hash != fresh->input_hash)
        return FAIL(fault, "%s: was made from another input than %s; give --force to replace it",
                    job->output, job->input);
    uint64_t current_hash = old.output_hash;
    if (old.job_hash != fresh->job_hash || old.status_hash != update->status_before) {
        current_hash = 0;
        if (!stamp_hash_file(&current_hash, job->output, fault))
            return false;
    }
    if (current_hash != old.output_hash && (current_hash != old.earlier_hash || current_hash == 0))
        return FAIL(fault, "%s: has been changed since it was made; give --force to replace it",
                    job->output);
    fresh->earlier_hash = current_hash;
    if (old.job_hash != fresh->job_hash || current_hash != old.output_hash)
        return true;
    if (old.is_incomplete)
        fault_set(fault, VERDICT_INCOMPLETE, "%s: is incomplete, as it was when %s was made",
                  job->input, job->output);
    return false;
}

bool export_job_update(const export_job_t *job, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    if (strcmp(job->output, "-") == 0)
        return FAIL(fault, "--update needs a file to write, and not standard output");
    update_t update = {job->output,
                       stamp_hash_status(job->output),
                       settings->replaces_any,
                       {.input_path_hash = stamp_hash_path(job->input, job->output)}};
    char piece[32];
    snprintf(piece, sizeof piece, "%d/%d", (int)settings->shard, (int)settings->shard_count);
    if (!export_job_hash(job, &update.stamp.job_hash, fault) ||
        !stamp_hash_file(&update.stamp.input_hash, job->input, fault))
        return false;
    stamp_hash_text(&update.stamp.job_hash, job->is_piece ? piece : "");
    export_job_t stamped = *job;
    stamped.approve = stamp_draft;
    stamped.approval_context = &update;
    if (update.status_before != 0 && !update.is_forced && settings->replaces_stale) {
        if (!is_stale(&update, job, fault))
            return false;
        stamped.output_is_stale = true;
    }
    if (output_is_free(job->output, export_job_output_flags(&stamped), fault))
        export_job_run(&stamped, fault);
    return true;
}
