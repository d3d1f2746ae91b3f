#include "cli/common/ghost_options.h"
#include "cli/common/message.h"
#include "cli/common/sound_options.h"
#include "cli/common/workers.h"
#include "cli/export/export.h"

#include <limits.h>

static const option_t options[] = {
    {"output", 'o', "FILE", "the file to write; its extension picks the format"},
    {"out-dir", 0, "DIR", "write a file here for each input; needs --format"},
    {"format", 0, "EXT", "mp4 mkv webm gif y4m wav csv jsonl ghost html glb tape trace"},
    OPTION_FORCE,
    {"update", 0, NULL, "make only what is missing or out of date"},
    {"jobs", 'j', "N", "threads that draw; one for each core by default"},
    {"shard", 0, "I/N", "do part I of N: of a batch, or with -o of one video"},
    {"join", 0, NULL, "make one video of a replay's pieces, which follow it"},
    {"json", 0, NULL, "print a JSON object for each file of a batch"},
    {"fps", 0, "RATE", "frames a second: 60 by default, or such as 30, 59.94 or 24000/1001"},
    {"speed", 0, "N", "0.25 is slow motion, and 2 is twice as fast"},
    {"codec", 0, "NAME", "h264, h265, vp9, av1 or ffv1"},
    {"preset", 0, "NAME", "from ultrafast to veryslow; veryfast by default"},
    {"crf", 0, "N", "video quality, where 0 is best; 19 by default for h264"},
    {"title", 0, "TEXT", "the video's title; by default its track and driver"},
    {"no-chapters", 0, NULL, "leave out the mark at each lap"},
    {"all-fields", 0, NULL, "add the raw state to csv or jsonl"},
    {"frames", 0, "N", "have a tape ask for the hash of every Nth frame"},
    {0},
};

static const manual_t manual = {
    "chicane export FILE... (-o OUT.EXT | --out-dir DIR --format EXT) [OPTION]...",
    "Turn replays into video, sound, telemetry, ghosts, reports, 3D scenes, tapes or traces.\n"
    "A ghost gives csv, jsonl, html and glb; a trace or another engine's telemetry, csv and jsonl.",
    {options, clip_options, model_options, picture_options, ghost_options, sound_options},
    "  chicane export run.replay --from 3 --to 4 --size 1920x1080 -o clip.mp4\n"
    "  chicane export run.replay --from 3 --to 4 --model pc,32x,megacd -o three.mp4\n"
    "  chicane export run.replay --from 5 --to 5.2 --speed 0.25 --size 480x270 -o slow.gif\n"
    "  chicane export run.replay again.replay --to 1 --out-dir videos --format webm --update\n"
    "  chicane export run.replay -o run.csv\n"
    "  chicane export run.replay -o run.ghost\n"
    "  chicane export run.replay --ghost run.ghost -o run.html\n"
    "  chicane export run.replay -o run.glb\n"
    "  chicane export run.ghost --format jsonl -o -\n"
    "  chicane export run.replay --frames 300 --size 320x224 -o run.tape\n",
};

static void export_one(const order_t *order, fault_t *fault)
{
    const arguments_t *arguments = order->arguments;
    const job_t job = {order,
                       arguments->operands[0],
                       option_text(arguments, "output"),
                       option_output_flags(arguments),
                       workers_from_options(arguments),
                       .is_piece = order->shard_count != 0};
    for (int i = 0; i < arguments->operand_count; i++)
        option_protect_input(arguments, "output", arguments->operands[i]);
    if (!option_given(arguments, "update"))
        job_run(&job, fault);
    else if (!job_update(&job, fault) && fault->verdict == VERDICT_OK)
        message_say("%s: is up to date", job.output);
}

int main(int argc, char *argv[])
{
    message_start("chicane export");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 1, INT_MAX);
    const order_t order = order_from_options(&arguments);
    fault_t fault = {0};
    if (!order_is_video(&order) || export_can_film(&order, &fault)) {
        if (option_given(&arguments, "out-dir"))
            return message_finish(batch_run(&order));
        export_one(&order, &fault);
    }
    return message_finish(message_report(&fault, VERDICT_OK));
}
