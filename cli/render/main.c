#include "cli/options/clip_options.h"
#include "cli/options/ghost_options.h"
#include "cli/options/media_options.h"
#include "cli/options/options.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"
#include "cli/render/budget_report.h"
#include "formats/io/memory.h"
#include "formats/media/png_file.h"
#include "lib/render/render_pool.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const option_t options[] = {
    {"output", 'o', "NAME.png", "the picture; with %05d in it, one for each tick"},
    OPTION_FORCE,
    {"hash", 0, NULL, "print each frame's tick and a hash of its pixels"},
    {"step", 0, "N", "draw only every Nth tick"},
    {"null", 0, NULL, "draw every frame and keep nothing"},
    {"budget", 0, NULL, "print what each frame would cost a console, as CSV"},
    {"jobs", 'j', "N", "threads that draw; one for each core by default"},
    {0},
};

static const manual_t manual = {
    "chicane render FILE [OPTION]... (-o NAME.png | --hash | --null | --budget)",
    "Draw frames of a replay.",
    {options, clip_options, model_options, picture_options, ghost_options},
    "  chicane render run.replay --tick 500 --size 3840x2160 -o poster.png\n"
    "  chicane render run.replay --from 5 --to 5.1 --view cockpit -o frame%05d.png\n"
    "  chicane render run.replay --tick 500 --model megacd --scale 3 --scanlines -o megacd.png\n"
    "  chicane render run.replay --from 5 --to 6 --model 32x --budget\n"
    "  chicane render run.replay --to t10 --hash\n",
};

/* An output's name, and where in it the tick goes. Any other % is just a character. */
typedef struct {
    const char *text;
    const char *number; /* the first %d or %0Nd, or NULL */
    const char *rest;
    int digits;
} pattern_t;

static pattern_t parse_pattern(const char *text)
{
    for (const char *mark = strchr(text, '%'); mark != NULL; mark = strchr(mark + 1, '%')) {
        if (mark[1] == 'd')
            return (pattern_t){text, mark, mark + 2, 1};
        if (mark[1] == '0' && mark[2] >= '1' && mark[2] <= '9' && mark[3] == 'd')
            return (pattern_t){text, mark, mark + 4, mark[2] - '0'};
    }
    return (pattern_t){.text = text};
}

static bool write_frame(const pattern_t *pattern, unsigned flags, const picture_t *picture,
                        ticks_t tick, fault_t *fault)
{
    if (pattern->number == NULL)
        return png_file_write(pattern->text, flags, picture, fault);
    char *path = memory_format("%.*s%0*" PRId32 "%s", (int)(pattern->number - pattern->text),
                               pattern->text, pattern->digits, tick, pattern->rest);
    const bool ok = png_file_write(path, flags, picture, fault);
    free(path);
    return ok;
}

static pattern_t choose_output(const arguments_t *arguments, clip_range_t *range)
{
    option_excludes(arguments, "output", (const char *[]){"hash", "null", "budget", NULL});
    option_excludes(arguments, "hash", (const char *[]){"null", "budget", NULL});
    option_excludes(arguments, "null", (const char *[]){"budget", NULL});
    option_excludes(arguments, "budget",
                    (const char *[]){"size", "scale", "aspect", "scanlines", NULL});
    const char *name = option_text(arguments, "output");
    if (name == NULL && !option_given(arguments, "hash") && !option_given(arguments, "null") &&
        !option_given(arguments, "budget"))
        usage_error("one of -o, --hash, --null and --budget is needed");
    if (name == NULL)
        return (pattern_t){0};

    const char *dot = strrchr(name, '.');
    if (dot != NULL && strchr(dot, '/') == NULL && strcasecmp(dot, ".png") != 0)
        usage_error("%s: pictures are PNG; for video, see 'chicane export'", name);
    const pattern_t pattern = parse_pattern(name);
    if (pattern.number == NULL && (range->lap != 0 || range->step != 1 ||
                                   (range->to != CLIP_NO_END && range->to > range->from + 1)))
        usage_error("%s: holds one frame; choose it with --tick, or put %%05d in the name", name);
    if (pattern.number == NULL)
        *range = (clip_range_t){range->from, range->from + 1, .car = range->car, .step = 1,
                                .is_one_tick = true};
    return pattern;
}

typedef struct {
    pattern_t pattern;
    unsigned flags;
    bool wants_hashes;
    uint64_t hashes[RENDER_POOL_SLOTS];
    fault_t faults[RENDER_POOL_SLOTS];
} frame_output_t;

static void process_frame(void *context, const queued_frame_t *frame, const picture_t *picture)
{
    frame_output_t *output = context;
    if (output->pattern.number != NULL)
        write_frame(&output->pattern, output->flags, picture, frame->tick,
                    &output->faults[frame->slot]);
    if (output->wants_hashes)
        output->hashes[frame->slot] = picture_hash(picture);
}

static bool deliver_frame(void *context, const queued_frame_t *frame, fault_t *fault)
{
    const frame_output_t *output = context;
    const fault_t *own = &output->faults[frame->slot];
    if (output->wants_hashes)
        printf("%" PRId32 " %016" PRIx64 "\n", frame->tick, output->hashes[frame->slot]);
    return own->verdict == VERDICT_OK || FAIL_AS(fault, own->verdict, "%s", own->text);
}

static void render_frames(clip_t *clip, render_pool_t *pool, fault_t *fault)
{
    while (clip_next(clip, fault) && render_pool_submit(pool, clip, 0, fault) != NULL)
        continue;
    /* The frames before a damaged part are good. */
    fault_t late = {0};
    render_pool_finish(pool, fault->verdict == VERDICT_ERROR ? fault : &late);
    if (late.verdict != VERDICT_OK)
        fault_set(fault, late.verdict, "%s", late.text);
}

/* A budget depends on the previous picture, and a single picture is written only once the whole
 * replay is known to be usable. So these two use no threads. */
static void render_sequentially(clip_t *clip, frame_composer_t *composer,
                                const frame_output_t *output, fault_t *fault)
{
    budget_summary_t summary = {0};
    while (clip_next(clip, fault)) {
        const frame_spec_t spec = render_settings_frame_spec(
            &composer->settings, &clip->replay->setup, &clip->state, clip->range.car);
        frame_composer_draw_paced(composer, &spec, clip->second);
        if (output->pattern.text != NULL)
            continue;
        budget_print_row(&composer->renderers[0], clip->state.race.tick, summary.frames == 0);
        budget_summary_add(&summary, &composer->renderers[0]);
    }
    if (summary.frames != 0)
        budget_print_summary(&summary, &composer->renderers[0]);
    if (output->pattern.text != NULL && fault_is_benign(fault))
        write_frame(&output->pattern, output->flags, &composer->picture, 0, fault);
}

int main(int argc, char *argv[])
{
    message_start("chicane render");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 1, 1);
    option_protect_input(&arguments, "output", arguments.operands[0]);
    clip_range_t range = clip_range_from_options(&arguments, false);
    frame_output_t output = {choose_output(&arguments, &range), option_output_flags(&arguments),
                             .wants_hashes = option_given(&arguments, "hash")};
    ghost_set_t ghosts = {0};
    frame_composer_t composer = {.settings = render_settings_from_options(&arguments, MEDIUM_STILL),
                                 .ghosts = &ghosts};
    composer.settings.draws_every_tick |= option_given(&arguments, "hash") || range.is_one_tick;
    if (option_given(&arguments, "budget") &&
        (composer.settings.machine_count > 1 || composer.settings.machines[0] == MACHINE_PC))
        usage_error("--budget is for one console; give --model 32x or --model megacd");

    const size_t threads = thread_count_from_options(&arguments);
    const frame_sink_t sink = {process_frame, deliver_frame, &output};
    const bool is_single_picture = output.pattern.text != NULL && output.pattern.number == NULL;
    fault_t fault = {0};
    clip_t clip;
    progress_t progress = progress_start("ticks", 0);
    replay_t *replay = replay_open(arguments.operands[0], REPLAY_TRUSTING, &fault);
    if (replay != NULL && ghost_set_from_options(&ghosts, &arguments, &replay->setup, &fault) &&
        clip_open(&clip, replay, &range, CLIP_OF_FRAMES, progress_listener(&progress), &fault)) {
        if (is_single_picture || option_given(&arguments, "budget"))
            render_sequentially(&clip, &composer, &output, &fault);
        else
            render_frames(&clip, render_pool_create(&composer.settings, &ghosts, threads, sink),
                          &fault);
    }
    replay_close(replay);
    frame_composer_free(&composer);
    ghost_set_free(&ghosts);
    return message_finish(message_report(&fault, VERDICT_OK));
}
