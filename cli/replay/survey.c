#include "cli/replay/survey.h"

#include "cli/common/file_list.h"
#include "cli/common/message.h"
#include "cli/common/progress.h"
#include "cli/common/workers.h"
#include "formats/io/junit.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const arguments_t *arguments;
    surveyor_t *survey_one;
    file_list_t list;
    test_case_t *cases;
    char **printed; /* for each file, until its turn comes */
    bool is_quiet;
    progress_t progress;
    verdict_t verdict;
    size_t ok_count;
} survey_t;

static void work(void *context, size_t index)
{
    const survey_t *survey = context;
    const listed_file_t *file = &survey->list.files[index];
    fault_t fault = {0};
    if (file->problem != NULL)
        fault_set(&fault, VERDICT_ERROR, "%s: %s", file->path, file->problem);
    size_t size = 0;
    FILE *out = memory_require(open_memstream(&survey->printed[index], &size));
    survey->survey_one(out, file->path, survey->arguments, &fault);
    fclose(out);
    survey->cases[index] =
        (test_case_t){file->path, fault.verdict, memory_format("%s", fault.text)};
}

static void report(void *context, size_t index)
{
    survey_t *survey = context;
    const test_case_t *result = &survey->cases[index];
    progress_clear(&survey->progress);
    if (!survey->is_quiet)
        fputs(survey->printed[index], stdout);
    free(survey->printed[index]);
    if (result->verdict != VERDICT_OK)
        message_say("%s", result->message);
    survey->ok_count += result->verdict == VERDICT_OK;
    survey->verdict = result->verdict > survey->verdict ? result->verdict : survey->verdict;
    progress_show(&survey->progress, (int64_t)index + 1);
}

static void run_all(survey_t *survey)
{
    const size_t count = survey->list.count;
    survey->progress = progress_start("replays", (int64_t)count);
    workers_run(&(jobs_t){count, work, report, survey}, workers_from_options(survey->arguments));
    progress_clear(&survey->progress);
    if (count > 1 && survey->ok_count != count)
        message_say("%zu of %zu files are not ok", count - survey->ok_count, count);
}

verdict_t survey_run(const arguments_t *arguments, surveyor_t *survey_one)
{
    const char *junit_path = option_text(arguments, "junit");
    survey_t survey = {arguments, survey_one, file_list_from_operands(arguments, false),
                       .is_quiet = junit_path != NULL && strcmp(junit_path, "-") == 0};
    if (survey.is_quiet && option_given(arguments, "json"))
        message_wrong_usage("--json and --junit - would both write to standard output");
    const size_t count = survey.list.count;
    survey.cases = memory_zeroed(count, sizeof *survey.cases);
    survey.printed = memory_zeroed(count, sizeof *survey.printed);
    for (size_t i = 0; i < count; i++)
        option_protect_input(arguments, "junit", survey.list.files[i].path);

    fault_t fault = {0};
    output_t junit;
    if (junit_path == NULL) {
        run_all(&survey);
    } else if (output_open(&junit, junit_path, option_output_flags(arguments), &fault)) {
        run_all(&survey);
        junit_write(junit.file, "chicane.verify", survey.cases, count);
        output_close(&junit, true, &fault);
    }
    for (size_t i = 0; i < count; i++)
        free(survey.cases[i].message);
    free(survey.cases);
    free(survey.printed);
    file_list_free(&survey.list);
    return message_report(&fault, survey.verdict);
}
