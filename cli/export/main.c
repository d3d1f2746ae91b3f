#include "cli/common/ghost_options.h"
#include "cli/common/message.h"
#include "cli/common/sound_options.h"
#include "cli/export/export.h"
#include "formats/io/text.h"
#include "formats/replay/tape.h"

#include <string.h>

static const option_t options[] = {
    {"output", 'o', "FILE", "the file to write; its extension picks the format"},
    {"format", 0, "EXT", "mp4, wav, csv, jsonl, ghost, html, glb, tape or trace"},
    OPTION_FORCE,
    {"preset", 0, "NAME", "x264's preset; veryfast by default"},
    {"crf", 0, "N", "video quality from 0 (best) to 51; 19 by default"},
    {"all-fields", 0, NULL, "add the raw state to csv or jsonl"},
    {"frames", 0, "N", "have a tape ask for the hash of every Nth frame"},
    {0},
};

static const manual_t manual = {
    "chicane export FILE -o OUT.EXT [OPTION]...",
    "Turn a replay into video, sound, telemetry, a ghost, a report, a 3D scene, a tape or a "
    "trace.\n"
    "A ghost gives csv, jsonl, html and glb; a trace or another engine's telemetry, csv and jsonl.",
    {options, clip_options, model_options, picture_options, ghost_options, sound_options},
    "  chicane export run.replay --from 3 --to 4 --size 1920x1080 -o clip.mp4\n"
    "  chicane export run.replay --from 3 --to 4 --model pc,32x,megacd -o three.mp4\n"
    "  chicane export run.replay -o run.csv\n"
    "  chicane export run.replay -o run.ghost\n"
    "  chicane export run.replay --ghost run.ghost -o run.html\n"
    "  chicane export run.replay -o run.glb\n"
    "  chicane export run.ghost --format jsonl -o -\n"
    "  chicane export run.replay --frames 300 --size 320x224 -o run.tape\n",
};

typedef enum {
    FORMAT_MP4,
    FORMAT_WAV,
    FORMAT_CSV,
    FORMAT_JSON_LINES,
    FORMAT_GHOST,
    FORMAT_REPORT,
    FORMAT_SCENE,
    FORMAT_TAPE,
    FORMAT_TRACE
} format_t;

typedef struct {
    const arguments_t *arguments;
    format_t format;
    range_t range;
    easel_t easel;
    pack_t pack;
    video_options_t video;
    int32_t tune;
    uint32_t frame_interval;
} job_t;

static format_t choose_format(const arguments_t *arguments)
{
    static const char *const names[] = {"mp4",  "wav", "csv",  "jsonl", "ghost",
                                        "html", "glb", "tape", "trace", NULL};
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

static video_options_t choose_video(const arguments_t *arguments, const framing_t *framing)
{
    enum { DEFAULT_PRESET = 2, DEFAULT_CRF = 19 };
    static const char *const presets[] = {"ultrafast", "superfast", "veryfast", "faster",   "fast",
                                          "medium",    "slow",      "slower",   "veryslow", NULL};
    if (framing->width % 2 != 0 || framing->height % 2 != 0)
        message_wrong_usage("--size is '%s', but MP4 needs an even width and height",
                            option_text(arguments, "size"));
    return (video_options_t){framing->width,
                             framing->height,
                             TICKS_PER_SECOND,
                             presets[option_choice(arguments, "preset", presets, DEFAULT_PRESET)],
                             (int32_t)option_number(arguments, "crf", 0, 51, DEFAULT_CRF),
                             option_given(arguments, "no-audio")
                                 ? 0
                                 : machine_fidelity(framing->machines[0]).tick_samples *
                                       TICKS_PER_SECOND};
}

static bool open_output(output_t *output, const job_t *job, fault_t *fault)
{
    static const unsigned flags[] = {[FORMAT_MP4] = OUTPUT_BINARY | OUTPUT_SEEKABLE,
                                     [FORMAT_WAV] = OUTPUT_BINARY | OUTPUT_SEEKABLE,
                                     [FORMAT_GHOST] = OUTPUT_BINARY,
                                     [FORMAT_SCENE] = OUTPUT_BINARY | OUTPUT_SEEKABLE,
                                     [FORMAT_TAPE] = OUTPUT_BINARY,
                                     [FORMAT_TRACE] = OUTPUT_BINARY};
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
    job->easel.pack = &job->pack;
    if (!pack_from_options(&job->pack, job->arguments, &replay->setup, fault) ||
        !clip_open(&clip, replay, &job->range,
                   job->format == FORMAT_MP4 || job->format == FORMAT_WAV ? CLIP_OF_FRAMES
                                                                          : CLIP_OF_STATES,
                   fault) ||
        !open_output(&output, job, fault))
        return;
    if (job->format == FORMAT_MP4)
        export_video(&output, &clip, &job->easel, &job->video, job->tune, fault);
    else if (job->format == FORMAT_WAV)
        export_wav(&output, &clip, job->easel.framing.machines[0], job->tune, fault);
    else if (job->format == FORMAT_GHOST)
        export_ghost(&output, &clip, fault);
    else
        export_sheet(&output, &clip, style_of(job), option_given(job->arguments, "all-fields"),
                     option_given(job->arguments, "follow"), fault);
    output_close(&output, fault_is_benign(fault), fault);
}

static void export_for_port(const job_t *job, replay_t *replay, fault_t *fault)
{
    const framing_t *framing = &job->easel.framing;
    const uint32_t request[TAPE_HEADER_NUMBERS] = {
        [TAPE_FRAME_INTERVAL] = job->frame_interval,
        [TAPE_MODEL] = framing->machines[0],
        [TAPE_VIEW] = framing->view,
        [TAPE_CAR] = (uint32_t)job->range.car,
        [TAPE_HIDES_HUD] = framing->hud.is_hidden,
        [TAPE_WIDTH] = (uint32_t)framing->width,
        [TAPE_HEIGHT] = (uint32_t)framing->height,
    };
    output_t output;
    if (!replay_has_car(replay, job->range.car, fault) || !open_output(&output, job, fault))
        return;
    if (job->format == FORMAT_TAPE)
        tape_write(&output, replay, job->range.to, request, fault);
    else
        trace_write(&output, replay, job->range.to, fault);
    output_close(&output, fault_is_benign(fault), fault);
}

static void export_other(const job_t *job, series_t *series, fault_t *fault)
{
    const arguments_t *arguments = job->arguments;
    output_t output;
    if (job->format != FORMAT_CSV && job->format != FORMAT_JSON_LINES) {
        fault_set(fault, VERDICT_ERROR, "%s: this is %s, which gives only csv%s", series->name,
                  series_kind_name(series),
                  series->ghost != NULL ? ", jsonl, html and glb" : " and jsonl");
    } else if (option_suits_series(arguments, "from", series, fault) &&
               option_suits_series(arguments, "to", series, fault) &&
               open_output(&output, job, fault)) {
        if (series->kind == SERIES_TRACE)
            series_turn_into_telemetry(series, false);
        export_series_sheet(&output, series, &job->range, style_of(job),
                            option_given(arguments, "follow"), fault);
        output_close(&output, fault_is_benign(fault), fault);
    }
}

static bool is_for_port(const job_t *job)
{
    return job->format == FORMAT_TAPE || job->format == FORMAT_TRACE;
}

static void export_series(job_t *job, series_t *series, fault_t *fault)
{
    output_t output;
    if (job->format == FORMAT_SCENE && (series->replay != NULL || series->ghost != NULL)) {
        if (!open_output(&output, job, fault))
            return;
        export_scene(&output, series, &job->range, fault);
        output_close(&output, fault_is_benign(fault), fault);
    } else if (series->replay == NULL) {
        export_other(job, series, fault);
    } else if (is_for_port(job)) {
        export_for_port(job, series->replay, fault);
    } else {
        export_replay(job, series->replay, fault);
    }
}

static bool suits_probe(const framing_t *framing)
{
    return framing->machine_count == 1 && !framing->hud.shows_inputs && !framing->hud.uses_mph &&
           (framing->machines[0] == MACHINE_PC ||
            (framing->width == CONSOLE_WIDTH && framing->height == CONSOLE_HEIGHT &&
             !framing->has_true_shape && !framing->has_scanlines));
}

int main(int argc, char *argv[])
{
    message_start("chicane export");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 1, 1);
    option_protect_input(&arguments, "output", arguments.operands[0]);
    job_t job = {.arguments = &arguments,
                 .format = choose_format(&arguments),
                 .range = range_from_options(&arguments),
                 .tune = tune_from_options(&arguments),
                 .frame_interval = (uint32_t)option_number(&arguments, "frames", 1, MAX_TICKS, 0)};
    job.easel.framing =
        framing_from_options(&arguments, job.format == FORMAT_MP4 ? MEDIUM_VIDEO : MEDIUM_STILL);
    if (job.format == FORMAT_MP4)
        job.video = choose_video(&arguments, &job.easel.framing);

    if (is_for_port(&job) && (job.range.from != 0 || job.range.lap != 0 || job.range.is_one_tick))
        message_wrong_usage("a tape or a trace starts at tick 0; only --to can shorten it");
    if (job.format == FORMAT_WAV && option_given(&arguments, "no-audio"))
        message_wrong_usage("--no-audio would leave nothing in a WAV file");
    if (option_given(&arguments, "ghost") && job.format != FORMAT_MP4 &&
        job.format != FORMAT_REPORT)
        message_wrong_usage("--ghost is for a video or a report");
    if (job.frame_interval != 0 && job.format != FORMAT_TAPE)
        message_wrong_usage("--frames is only for a tape");
    if (job.format == FORMAT_TAPE && !suits_probe(&job.easel.framing))
        message_wrong_usage("a tape asks for one model's picture with the usual HUD, and a "
                            "console's just as it draws it");

    fault_t fault = {0};
    series_t *series = NULL;
    if (job.format == FORMAT_REPORT)
        export_report(&arguments, &job.range, &fault);
    else if ((series = series_open(arguments.operands[0], &fault)) != NULL)
        export_series(&job, series, &fault);
    series_close(series);
    easel_free(&job.easel);
    pack_free(&job.pack);
    return message_finish(message_report(&fault, VERDICT_OK));
}
