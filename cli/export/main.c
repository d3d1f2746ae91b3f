#include "cli/export/export_options.h"
#include "cli/export/overlay_export.h"
#include "cli/export/video/video_writer.h"
#include "cli/options/clip_options.h"
#include "cli/options/ghost_options.h"
#include "cli/options/lap_options.h"
#include "cli/options/list_options.h"
#include "cli/options/media_options.h"
#include "cli/options/options.h"
#include "cli/options/shot_options.h"
#include "cli/options/staging_options.h"
#include "cli/output/message.h"
#include "cli/output/print_values.h"
#include "cli/output/progress.h"
#include "formats/io/file_paths.h"
#include "formats/io/memory.h"
#include "lib/export/batch.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const option_t options[] = {
    {"output", 'o', "FILE", "the file to write; its extension picks the format"},
    {"out-dir", 0, "DIR", "write a file here for each input; needs --format"},
    {"format", 0, "EXT", "mp4 mkv webm gif y4m wav csv jsonl ghost html player glb tape trace"},
    OPTION_FORCE,
    {"update", 0, NULL, "make only what is missing or out of date"},
    {"jobs", 'j', "N", "threads that draw; one for each core by default"},
    {"shard", 0, "I/N", "do part I of N: of a batch, or with -o of one video"},
    {"join", 0, NULL, "make one video of a replay's pieces, which follow it"},
    {"json", 0, NULL, "print a JSON object for each file of a batch"},
    {"overlay", 0, NULL, "only the instruments, with transparency: webm, mov or png"},
    {"fps", 0, "RATE", "frames a second: 60 by default, or such as 30, 59.94 or 24000/1001"},
    {"speed", 0, "N", "0.25 is slow motion, and 2 is twice as fast"},
    {"codec", 0, "NAME", "h264, h265, vp9, av1 or ffv1"},
    {"preset", 0, "NAME", "from ultrafast to veryslow; veryfast by default"},
    {"crf", 0, "N", "video quality, where 0 is best; 19 by default for h264"},
    {"title", 0, "TEXT", "a video's or a player's title; by default its track and driver"},
    {"no-chapters", 0, NULL, "leave out the mark at each lap"},
    {"all-fields", 0, NULL, "add the raw state to csv or jsonl"},
    {"frames", 0, "N", "have a tape ask for the hash of every Nth frame"},
    {0},
};

static const manual_t manual = {
    "chicane export FILE... (-o OUT.EXT | --out-dir DIR --format EXT) [OPTION]...",
    "Turn replays into video, sound, telemetry, ghosts, reports, 3D scenes, web pages that play\n"
    "them, tapes or traces. A log that has positions gives all but the last three, and a ghost\n"
    "csv, jsonl, html, player and glb.",
    {options, clip_options, shot_options, float_bits_options, model_options, picture_options,
     ghost_options, list_options, staging_options, lap_options, sound_options},
    "  chicane export run.replay --from 3 --to 4 --size 1920x1080 -o clip.mp4\n"
    "  chicane export run.replay --from 3 --to 4 --model pc,32x,megacd -o three.mp4\n"
    "  chicane export run.replay --from 5 --to 5.2 --speed 0.25 --size 480x270 -o slow.gif\n"
    "  chicane export run.replay again.replay --to 1 --out-dir videos --format webm --update\n"
    "  chicane export run.replay --overlay --from 5 --to 5.1 -o dials.webm\n"
    "  chicane export run.replay -o run.csv\n"
    "  chicane export run.replay -o run.ghost\n"
    "  chicane export run.replay --ghost run.ghost -o run.html\n"
    "  chicane export run.replay --format player -o player.html\n"
    "  chicane export run.replay -o run.glb\n"
    "  chicane export run.ghost --format jsonl -o -\n"
    "  chicane export run.replay --frames 300 --size 320x224 -o run.tape\n",
};

static void print_task(const export_task_t *task)
{
    json_t *object = json_verdict(task->file->path, &task->fault);
    const bool has_output = fault_is_benign(&task->fault);
    json_object_update_new(object, json_pack("{s:o, s:b}", "output",
                                             json_text(has_output ? task->output : NULL), "skipped",
                                             has_output && !task->has_run));
    json_print_line(stdout, object);
    fflush(stdout);
}

static verdict_t summarise(const export_batch_t *batch)
{
    verdict_t verdict = VERDICT_OK;
    size_t made = 0;
    size_t failed = 0;
    for (size_t i = 0; i < batch->count; i++) {
        const export_task_t *task = &batch->tasks[i];
        const char *input = task->file->path;
        const bool names_input = strncmp(task->fault.text, input, strlen(input)) == 0;
        if (task->fault.verdict != VERDICT_OK)
            message_say("%s%s%s", names_input ? "" : input, names_input ? "" : ": ",
                        task->fault.text);
        verdict = task->fault.verdict > verdict ? task->fault.verdict : verdict;
        made += task->has_run && fault_is_benign(&task->fault);
        failed += !fault_is_benign(&task->fault);
    }
    message_say("%zu made, %zu up to date, %zu failed", made, batch->count - made - failed, failed);
    return verdict;
}

static bool make_folder(const char *folder, fault_t *fault)
{
    if (*folder == '\0')
        usage_error("--out-dir is empty");
    char *inside = memory_format("%s/", folder);
    const bool ok = path_make_folders(inside, 0777, fault) &&
                    (access(inside, W_OK) == 0 || FAIL(fault, "%s: %s", folder, strerror(errno)));
    free(inside);
    return ok;
}

static verdict_t export_many(const export_settings_t *settings, const arguments_t *arguments,
                             fault_t *fault)
{
    const char *folder = option_text(arguments, "out-dir");
    const size_t threads = thread_count_from_options(arguments);
    for (size_t i = 0; i < option_count(arguments, "ghost"); i++) {
        if (strcmp(option_nth(arguments, "ghost", i), "-") == 0)
            usage_error("a batch's ghosts must be files");
    }
    if (!make_folder(folder, fault))
        return fault->verdict;
    file_list_t files = file_list_from_operands(arguments, WANTS_REPLAYS_OR_ELSE_ANY, folder);
    for (size_t i = 0; i < files.count; i++) {
        if (strcmp(files.files[i].path, "-") == 0)
            usage_error("a batch is of files; for standard input, give -o");
    }
    export_batch_t batch = export_batch_plan(settings, &files, folder);
    progress_t progress = progress_start("ticks", 0);
    export_batch_run(&batch, threads, progress_listener(&progress),
                     option_given(arguments, "json") ? print_task : NULL);
    const verdict_t verdict = summarise(&batch);
    export_batch_free(&batch);
    file_list_free(&files);
    return verdict;
}

static void export_one(const export_settings_t *settings, const arguments_t *arguments,
                       fault_t *fault)
{
    progress_t progress = progress_start("ticks", 0);
    const export_job_t job = {settings,
                              arguments->operands[0],
                              option_text(arguments, "output"),
                              thread_count_from_options(arguments),
                              progress_listener(&progress),
                              .is_piece = settings->shard_count != 0};
    for (int i = 0; i < arguments->operand_count; i++)
        option_protect_input(arguments, "output", arguments->operands[i]);
    option_protect_input(arguments, "output", settings->staging.track);
    if (!settings->replaces_stale)
        export_job_run(&job, fault);
    else if (!export_job_update(&job, fault) && fault->verdict == VERDICT_OK)
        message_say("%s: is up to date", job.output);
}

int main(int argc, char *argv[])
{
    message_start("chicane export");
    arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_add_lists(&arguments);
    arguments_expect_files(&arguments, 1, INT_MAX);
    fault_t fault = {0};
    if (option_given(&arguments, "overlay")) {
        overlay_export(&arguments, &fault);
        return message_finish(message_report(&fault, VERDICT_OK));
    }
    export_parameter_t parameters[MAX_GIVEN_OPTIONS];
    export_settings_t settings = export_settings_from_options(&arguments, parameters);

    verdict_t verdict = VERDICT_OK;
    if (shot_list_from_options(&settings.shots, &arguments, &settings.render,
                               settings.speed_percent * (REAL_TIME_SPEED / 100), &fault) &&
        shot_list_check_options(&settings.shots, &arguments, &fault) &&
        (!export_is_video(&settings) || video_writer_check(&settings, &fault))) {
        if (option_given(&arguments, "out-dir"))
            verdict = export_many(&settings, &arguments, &fault);
        else
            export_one(&settings, &arguments, &fault);
    }
    shot_list_free(&settings.shots);
    return message_finish(message_report(&fault, verdict));
}
