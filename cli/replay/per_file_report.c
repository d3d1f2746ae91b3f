#include "cli/options/options.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"
#include "cli/replay/commands.h"
#include "formats/io/junit.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "lib/threads/thread_pool.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const arguments_t *arguments;
    file_reporter_t *report_file;
    file_list_t list;
    test_case_t *cases;
    char **printed; /* for each file, until its turn comes */
    bool is_quiet;
    progress_t progress;
    verdict_t verdict;
    size_t ok_count;
} report_run_t;

static void work(void *context, size_t index, size_t thread)
{
    (void)thread;
    const report_run_t *run = context;
    const listed_file_t *file = &run->list.files[index];
    fault_t fault = {0};
    if (file->problem != NULL)
        fault_set(&fault, VERDICT_ERROR, "%s: %s", file->path, file->problem);
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&run->printed[index], &size));
    run->report_file(out, file->path, run->arguments, &fault);
    fclose(out);
    run->cases[index] = (test_case_t){file->path, fault.verdict, memory_format("%s", fault.text)};
}

static void report(void *context, size_t index)
{
    report_run_t *run = context;
    const test_case_t *result = &run->cases[index];
    progress_clear(&run->progress);
    if (!run->is_quiet)
        fputs(run->printed[index], stdout);
    free(run->printed[index]);
    if (result->verdict != VERDICT_OK)
        message_say("%s", result->message);
    run->ok_count += result->verdict == VERDICT_OK;
    run->verdict = result->verdict > run->verdict ? result->verdict : run->verdict;
    progress_show(&run->progress, (int64_t)index + 1);
}

static void run_all(report_run_t *run)
{
    const size_t count = run->list.count;
    run->progress = progress_start("replays", (int64_t)count);
    thread_pool_run(thread_count_from_options(run->arguments), count, work, report, run);
    progress_clear(&run->progress);
    if (count > 1 && run->ok_count != count)
        message_say("%zu of %zu files are not ok", count - run->ok_count, count);
}

verdict_t per_file_report_run(const arguments_t *arguments, wanted_files_t wanted,
                              file_reporter_t *report_file)
{
    const char *junit_path = option_text(arguments, "junit");
    report_run_t run = {arguments, report_file, file_list_from_operands(arguments, wanted, NULL),
                        .is_quiet = junit_path != NULL && strcmp(junit_path, "-") == 0};
    if (run.is_quiet && option_given(arguments, "json"))
        usage_error("--json and --junit - would both write to standard output");
    const size_t count = run.list.count;
    run.cases = memory_zeroed(count, sizeof *run.cases);
    run.printed = memory_zeroed(count, sizeof *run.printed);
    for (size_t i = 0; i < count; i++)
        option_protect_input(arguments, "junit", run.list.files[i].path);

    fault_t fault = {0};
    output_t junit;
    if (junit_path == NULL) {
        run_all(&run);
    } else if (output_open(&junit, junit_path, option_output_flags(arguments), &fault)) {
        run_all(&run);
        junit_write(junit.file, "chicane.verify", run.cases, count);
        output_close(&junit, true, &fault);
    }
    for (size_t i = 0; i < count; i++)
        free(run.cases[i].message);
    free(run.cases);
    free(run.printed);
    file_list_free(&run.list);
    return message_report(&fault, run.verdict);
}
