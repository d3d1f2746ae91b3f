/* Many inputs at once, of which each fails alone. */
#include "cli/common/message.h"
#include "cli/common/report.h"
#include "cli/common/workers.h"
#include "cli/export/roster.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    char *output;
    bool has_run;
    fault_t fault;
} outcome_t;

typedef struct {
    const order_t *order;
    roster_t roster;
    outcome_t *outcomes;
    size_t threads_each;
    progress_t progress;
} batch_t;

static void work(void *context, size_t index)
{
    batch_t *batch = context;
    const order_t *order = batch->order;
    const task_t *task = &batch->roster.tasks[index];
    outcome_t *outcome = &batch->outcomes[index];
    outcome->output = roster_output_path(order, task->stem);
    const job_t job = {order,
                       task->file->path,
                       outcome->output,
                       option_output_flags(order->arguments),
                       batch->threads_each,
                       .batch_progress = &batch->progress};
    if (task->file->problem != NULL)
        fault_set(&outcome->fault, VERDICT_ERROR, "%s: %s", job.input, task->file->problem);
    else if (paths_are_one_file(job.input, job.output))
        fault_set(&outcome->fault, VERDICT_ERROR, "%s: the output would overwrite an input",
                  job.output);
    else
        outcome->has_run = job_update(&job, &outcome->fault);
    if (!outcome->has_run)
        progress_leave_out(&batch->progress, task->ticks);
}

static void report(void *context, size_t index)
{
    const batch_t *batch = context;
    const outcome_t *outcome = &batch->outcomes[index];
    if (!option_given(batch->order->arguments, "json"))
        return;
    json_t *object = json_verdict(batch->roster.tasks[index].file->path, &outcome->fault);
    const bool has_output = fault_is_benign(&outcome->fault);
    json_object_update_new(object, json_pack("{s:o, s:b}", "output",
                                             json_text(has_output ? outcome->output : NULL),
                                             "skipped", has_output && !outcome->has_run));
    json_print_line(stdout, object);
    fflush(stdout);
}

static verdict_t summarise(const batch_t *batch)
{
    verdict_t verdict = VERDICT_OK;
    size_t made = 0;
    size_t failed = 0;
    for (size_t i = 0; i < batch->roster.count; i++) {
        const outcome_t *outcome = &batch->outcomes[i];
        const char *input = batch->roster.tasks[i].file->path;
        const bool names_input = strncmp(outcome->fault.text, input, strlen(input)) == 0;
        if (outcome->fault.verdict != VERDICT_OK)
            message_say("%s%s%s", names_input ? "" : input, names_input ? "" : ": ",
                        outcome->fault.text);
        verdict = outcome->fault.verdict > verdict ? outcome->fault.verdict : verdict;
        made += outcome->has_run && fault_is_benign(&outcome->fault);
        failed += !fault_is_benign(&outcome->fault);
    }
    message_say("%zu made, %zu up to date, %zu failed", made, batch->roster.count - made - failed,
                failed);
    return verdict;
}

verdict_t batch_run(const order_t *order)
{
    const char *folder = option_text(order->arguments, "out-dir");
    const size_t threads = workers_from_options(order->arguments);
    for (size_t i = 0; i < option_count(order->arguments, "ghost"); i++) {
        if (strcmp(option_nth(order->arguments, "ghost", i), "-") == 0)
            message_wrong_usage("a batch's ghosts must be files");
    }
    if (*folder == '\0')
        message_wrong_usage("--out-dir is empty");
    char *inside = memory_format("%s/", folder);
    fault_t fault = {0};
    const bool has_folder =
        path_make_folders(inside, 0777, &fault) &&
        (access(inside, W_OK) == 0 || FAIL(&fault, "%s: %s", folder, strerror(errno)));
    free(inside);
    if (!has_folder)
        return message_report(&fault, VERDICT_OK);

    batch_t batch = {order, roster_draw_up(order), .progress = progress_start("ticks", 0)};
    const size_t count = batch.roster.count;
    batch.outcomes = memory_zeroed(count, sizeof *batch.outcomes);
    batch.threads_each = count != 0 && threads > count ? threads / count : 1;
    for (size_t i = 0; i < count; i++)
        batch.progress.total += batch.roster.tasks[i].ticks;
    workers_run(&(jobs_t){count, work, report, &batch}, threads);
    progress_clear(&batch.progress);
    const verdict_t verdict = summarise(&batch);
    for (size_t i = 0; i < count; i++)
        free(batch.outcomes[i].output);
    free(batch.outcomes);
    roster_free(&batch.roster);
    return verdict;
}
