/* The commands that make one replay from another file. */
#include "cli/common/clip.h"
#include "cli/common/message.h"
#include "cli/replay/commands.h"
#include "formats/replay/recorder.h"
#include "formats/series/import.h"

#include <inttypes.h>

typedef struct {
    const arguments_t *arguments;
    int64_t last_tick;
    bool keeps_damaged; /* writes what comes before damage */
    fault_t reading, writing;
    int64_t ticks_written; /* or NO_TICK */
} job_t;

static job_t start_job(const arguments_t *arguments)
{
    arguments_expect_files(arguments, 1, 1);
    if (!option_given(arguments, "output"))
        message_wrong_usage("-o is needed");
    option_protect_input(arguments, "output", arguments->operands[0]);
    return (job_t){.arguments = arguments,
                   .last_tick = option_time(arguments, "to", INT64_MAX),
                   .ticks_written = NO_TICK};
}

static bool open_output(output_t *output, job_t *job)
{
    return output_open(output, option_text(job->arguments, "output"),
                       option_output_flags(job->arguments) | OUTPUT_BINARY, &job->writing);
}

/* A race that diverges is never copied: the copy would have a fresh claim, and might verify. */
static void close_output(output_t *output, job_t *job, bool is_written, int64_t ticks)
{
    const bool is_usable = fault_is_benign(&job->reading) ||
                           (job->keeps_damaged && job->reading.verdict == VERDICT_CORRUPT);
    if (output_close(output, is_written && is_usable, &job->writing))
        job->ticks_written = ticks;
}

static void copy_race(job_t *job, replay_t *replay, bool is_lean)
{
    output_t output;
    if (!open_output(&output, job))
        return;
    recorder_t recorder;
    recorder_start(&recorder, &output, &replay->setup, is_lean, PACING_COMPACT);
    progress_t progress = progress_start("ticks", reader_peek_last_tick(&replay->reader));
    bool ok = recorder_add(&recorder, replay->inputs, &replay->state, &job->writing);
    while (ok && replay->tick < job->last_tick && replay_next(replay, &job->reading)) {
        ok = recorder_add(&recorder, replay->inputs, &replay->state, &job->writing);
        progress_show(&progress, replay->tick);
    }
    progress_clear(&progress);
    if (ok)
        replay_check_rest(replay, &job->reading);
    close_output(&output, job, ok && recorder_finish(&recorder, &job->writing),
                 recorder.summary.ticks);
    recorder_free(&recorder);
}

/* Writes a series in the form that it has: full, lean or imported. */
static void copy_series(job_t *job, series_t *series)
{
    output_t output;
    if (series->replay != NULL) {
        copy_race(job, series->replay, series->replay->is_lean);
    } else if (series->tick > job->last_tick) {
        fault_set(&job->reading, VERDICT_ERROR, "%s: starts only at tick %" PRId64, series->name,
                  series->tick);
    } else if (open_output(&output, job)) {
        const bool is_written =
            import_write(&output, series, job->last_tick, &job->reading, &job->writing);
        close_output(&output, job, is_written, series->tick);
    }
}

static verdict_t finish_job(const job_t *job)
{
    return message_report(&job->writing, message_report(&job->reading, VERDICT_OK));
}

static verdict_t convert(const arguments_t *arguments, bool is_lean)
{
    job_t job = start_job(arguments);
    replay_t *replay = replay_open(arguments->operands[0], REPLAY_VERIFYING, &job.reading);
    if (replay != NULL)
        copy_race(&job, replay, is_lean);
    replay_close(replay);
    return finish_job(&job);
}

verdict_t replay_strip(const arguments_t *arguments)
{
    return convert(arguments, true);
}

verdict_t replay_expand(const arguments_t *arguments)
{
    return convert(arguments, false);
}

verdict_t replay_cut(const arguments_t *arguments)
{
    job_t job = start_job(arguments);
    if (!option_given(arguments, "to"))
        message_wrong_usage("--to is needed");
    series_t *series = series_open_replay(arguments->operands[0], &job.reading);
    if (series != NULL && option_suits_series(arguments, "to", series, &job.reading))
        copy_series(&job, series);
    series_close(series);
    return finish_job(&job);
}

verdict_t replay_repair(const arguments_t *arguments)
{
    job_t job = start_job(arguments);
    job.keeps_damaged = true;
    series_t *series = series_open_replay(arguments->operands[0], &job.reading);
    if (series != NULL)
        copy_series(&job, series);
    series_close(series);
    const verdict_t verdict = finish_job(&job);
    if (job.ticks_written == NO_TICK)
        return verdict;
    message_say("%s: closed at tick %" PRId64, option_text(arguments, "output"), job.ticks_written);
    return VERDICT_OK;
}

verdict_t replay_import(const arguments_t *arguments)
{
    job_t job = start_job(arguments);
    series_t *series = series_open(arguments->operands[0], &job.reading);
    if (series != NULL && series->kind <= SERIES_IMPORT)
        fault_set(&job.reading, VERDICT_ERROR, "%s: this is %s, which the tools read as it is",
                  series->name, series_kind_name(series));
    else if (series != NULL)
        copy_series(&job, series);
    series_close(series);
    return finish_job(&job);
}
