/* --update. Beside the outputs, a hidden folder has a stamp of what each was made from. */
#include "cli/export/export.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/text.h"
#include "formats/records/records.h"
#include "formats/replay/setup_codec.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static void mix_text(uint64_t *hash, const char *text)
{
    *hash = XXH3_64bits_withSeed(text, strlen(text) + 1, *hash);
}

static bool mix_file(uint64_t *hash, const char *path, fault_t *fault)
{
    struct stat status;
    if (strcmp(path, "-") == 0 || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return FAIL(fault, "%s: must be a file, since it has to be read twice", input_name(path));
    FILE *file = input_open(path, fault);
    if (file == NULL)
        return false;
    char block[1 << 14];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) != 0;)
        *hash = XXH3_64bits_withSeed(block, size, *hash);
    const bool ok = !ferror(file) || FAIL(fault, "%s: %s", path, strerror(errno));
    input_close(file);
    return ok;
}

static bool mix_ghost(uint64_t *hash, const job_t *job, const char *name, fault_t *fault)
{
    if (!text_names_match(name, "best"))
        return mix_file(hash, name, fault);
    series_t *series = series_open_race(job->input, &(fault_t){0});
    char *path = NULL;
    if (series != NULL && (series->replay != NULL || series->ghost != NULL))
        path = records_find_best(series->ghost != NULL ? series->ghost->setup_hash
                                                       : setup_hash(&series->replay->setup));
    const bool ok = path == NULL || mix_file(hash, path, fault);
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
    mix_text(stamp, CHICANE_VERSION);
    bool ok = mix_file(stamp, job->input, fault);
    /* In the manual's order, so that the command line's does not matter. */
    for (size_t i = 0; i < arguments->option_count; i++) {
        const char *name = arguments->options[i]->name;
        for (size_t nth = 0;
             ok && text_find_name(idle, name) < 0 && nth < option_count(arguments, name); nth++) {
            mix_text(stamp, name);
            mix_text(stamp, option_nth(arguments, name, nth));
            ok = strcmp(name, "ghost") != 0 ||
                 mix_ghost(stamp, job, option_nth(arguments, name, nth), fault);
        }
    }
    return ok;
}

/* With the output's size, in case something else has changed it. NULL if it is
 * not there. */
static char *seal_of(const job_t *job, uint64_t stamp, verdict_t verdict)
{
    struct stat status;
    if (stat(job->output, &status) != 0)
        return NULL;
    return memory_format("%016" PRIx64 " %d/%d %lld %s\n", stamp,
                         job->is_piece ? (int)job->order->shard + 1 : 1,
                         job->is_piece ? (int)job->order->shard_count : 1,
                         (long long)status.st_size, verdict_name(verdict));
}

static bool is_sealed(const job_t *job, const char *path, uint64_t stamp, verdict_t verdict)
{
    bytes_t stored = {0};
    char *seal = seal_of(job, stamp, verdict);
    const bool matches = seal != NULL && input_load(&stored, path, 1, &(fault_t){0}) &&
                         strcmp((const char *)stored.data, seal) == 0;
    bytes_free(&stored);
    free(seal);
    return matches;
}

static void run_and_seal(job_t job, const char *path, uint64_t stamp, fault_t *fault)
{
    job.flags |= option_given(job.order->arguments, "update") ? OUTPUT_REPLACE : 0;
    if (!output_is_free(job.output, job.flags, fault))
        return;
    unlink(path);
    job_run(&job, fault);
    char *seal = fault_is_benign(fault) ? seal_of(&job, stamp, fault->verdict) : NULL;
    output_t output;
    if (seal != NULL && output_open(&output, path, OUTPUT_REPLACE, fault)) {
        fputs(seal, output.file);
        output_close(&output, true, fault);
    }
    free(seal);
}

bool job_update(const job_t *job, fault_t *fault)
{
    const arguments_t *arguments = job->order->arguments;
    uint64_t stamp = 0;
    if (strcmp(job->output, "-") == 0)
        return FAIL(fault, "--update needs a file to write, and not standard output");
    if (!job_stamp(job, &stamp, fault))
        return false;
    const char *slash = strrchr(job->output, '/');
    const char *name = slash != NULL ? slash + 1 : job->output;
    char *folder = memory_format("%.*s.chicane", (int)(name - job->output), job->output);
    char *path = memory_format("%s/%016" PRIx64, folder, XXH3_64bits(name, strlen(name)));
    const bool may_skip = option_given(arguments, "update") && !option_given(arguments, "force");
    bool is_due = false;
    mkdir(folder, 0777);
    if (may_skip && is_sealed(job, path, stamp, VERDICT_INCOMPLETE))
        fault_set(fault, VERDICT_INCOMPLETE, "%s: is incomplete, as it was when %s was made",
                  job->input, job->output);
    else
        is_due = !may_skip || !is_sealed(job, path, stamp, VERDICT_OK);
    if (is_due)
        run_and_seal(*job, path, stamp, fault);
    free(path);
    free(folder);
    return is_due;
}
