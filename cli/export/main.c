#include "cli/common/message.h"
#include "cli/export/export.h"
#include "formats/io/text.h"

#include <string.h>

static const option_t options[] = {
    {"output", 'o', "FILE", "the file to write; its extension picks the format"},
    {"format", 0, "EXT", "mp4, csv, jsonl or ghost, whatever the extension"},
    OPTION_FORCE,
    {"preset", 0, "NAME", "x264's preset; veryfast by default"},
    {"crf", 0, "N", "video quality from 0 (best) to 51; 19 by default"},
    {"all-fields", 0, NULL, "add the raw state to csv or jsonl"},
    {0},
};

static const manual_t manual = {
    "chicane export FILE -o OUT.EXT [OPTION]...",
    "Turn a replay into video, telemetry or a ghost; or a ghost into telemetry.",
    {options, clip_options, picture_options},
    "  chicane export run.replay --from 3 --to 4 --size 1920x1080 -o clip.mp4\n"
    "  chicane export run.replay -o run.csv\n"
    "  chicane export run.replay -o run.ghost\n"
    "  chicane export run.ghost --format jsonl -o -\n",
};

typedef enum { FORMAT_MP4, FORMAT_CSV, FORMAT_JSON_LINES, FORMAT_GHOST } format_t;

typedef struct {
    const arguments_t *arguments;
    format_t format;
    range_t range;
    easel_t easel;
    video_options_t video;
} job_t;

static format_t choose_format(const arguments_t *arguments)
{
    static const char *const names[] = {"mp4", "csv", "jsonl", "ghost", NULL};
    const char *path = option_text(arguments, "output");
    if (path == NULL)
        message_wrong_usage("-o is needed");
    const char *dot = strrchr(path, '.');
    const int format = option_choice(arguments, "format", names,
                                     dot != NULL ? text_find_name(names, dot + 1) : -1);
    if (format < 0)
        message_wrong_usage("%s: unknown format; give it an extension or a --format from %s", path,
                            text_list(names).text);
    return (format_t)format;
}

static video_options_t choose_video(const arguments_t *arguments, const picture_t *picture)
{
    enum { DEFAULT_PRESET = 2, DEFAULT_CRF = 19 };
    static const char *const presets[] = {"ultrafast", "superfast", "veryfast", "faster",   "fast",
                                          "medium",    "slow",      "slower",   "veryslow", NULL};
    if (picture->width % 2 != 0 || picture->height % 2 != 0)
        message_wrong_usage("--size is '%s', but MP4 needs an even width and height",
                            option_text(arguments, "size"));
    return (video_options_t){picture->width, picture->height, TICKS_PER_SECOND,
                             presets[option_choice(arguments, "preset", presets, DEFAULT_PRESET)],
                             (int32_t)option_number(arguments, "crf", 0, 51, DEFAULT_CRF)};
}

static bool open_output(output_t *output, const job_t *job, fault_t *fault)
{
    static const unsigned flags[] = {
        [FORMAT_MP4] = OUTPUT_BINARY | OUTPUT_SEEKABLE, [FORMAT_GHOST] = OUTPUT_BINARY};
    return output_open(output, option_text(job->arguments, "output"),
                       option_output_flags(job->arguments) | flags[job->format], fault);
}

static sheet_style_t style_of(const job_t *job)
{
    return job->format == FORMAT_CSV ? SHEET_CSV : SHEET_JSON_LINES;
}

static void export_replay(job_t *job, replay_t *replay, fault_t *fault)
{
    clip_t clip;
    output_t output;
    if (!clip_open(&clip, replay, &job->range,
                   job->format == FORMAT_MP4 ? CLIP_OF_FRAMES : CLIP_OF_STATES, fault) ||
        !open_output(&output, job, fault))
        return;
    if (job->format == FORMAT_MP4)
        export_video(&output, &clip, &job->easel, &job->video, fault);
    else if (job->format == FORMAT_GHOST)
        export_ghost(&output, &clip, fault);
    else
        export_sheet(&output, &clip, style_of(job), option_given(job->arguments, "all-fields"),
                     option_given(job->arguments, "follow"), fault);
    output_close(&output, fault_is_benign(fault), fault);
}

static void export_from_ghost(const job_t *job, journal_reader_t *ghost, fault_t *fault)
{
    output_t output;
    if ((job->format != FORMAT_CSV && job->format != FORMAT_JSON_LINES) ||
        option_given(job->arguments, "all-fields")) {
        fault_set(fault, VERDICT_ERROR,
                  "%s: this is a ghost, which gives only csv and jsonl, without --all-fields",
                  ghost->source.name);
    } else if (open_output(&output, job, fault)) {
        export_ghost_sheet(&output, ghost, &job->range, style_of(job), fault);
        output_close(&output, fault_is_benign(fault), fault);
    }
}

int main(int argc, char *argv[])
{
    message_start("chicane export");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 1, 1);
    option_protect_input(&arguments, arguments.operands[0]);
    job_t job = {.arguments = &arguments,
                 .format = choose_format(&arguments),
                 .range = range_from_options(&arguments),
                 .easel = easel_from_options(&arguments)};
    if (job.format == FORMAT_MP4)
        job.video = choose_video(&arguments, &job.easel.picture);

    fault_t fault = {0};
    journal_reader_t reader;
    if (reader_open(&reader, arguments.operands[0], &fault)) {
        replay_t *replay = NULL;
        if (reader.header.kind == JOURNAL_GHOST)
            export_from_ghost(&job, &reader, &fault);
        else if ((replay = replay_adopt(&reader, REPLAY_TRUSTING, &fault)) != NULL)
            export_replay(&job, replay, &fault);
        replay_close(replay);
    }
    reader_close(&reader);
    easel_free(&job.easel);
    return message_finish(message_report(&fault, VERDICT_OK));
}
