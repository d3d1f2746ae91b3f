#include "cli/options/clip_options.h"
#include "cli/options/ghost_options.h"
#include "cli/options/lap_options.h"
#include "cli/options/media_options.h"
#include "cli/options/options.h"
#include "cli/options/shot_options.h"
#include "cli/options/staging_options.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"
#include "cli/render/budget_report.h"
#include "formats/media/png_file.h"
#include "lib/film/ghost_ends.h"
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
    "Draw frames of a replay, or of any log that has positions.",
    {options, clip_options, shot_options, model_options, picture_options, ghost_options,
     staging_options, lap_options},
    "  chicane render run.replay --tick 500 --size 3840x2160 -o poster.png\n"
    "  chicane render run.replay --from 5 --to 5.1 --view cockpit -o frame%05d.png\n"
    "  chicane render run.replay --tick 500 --model megacd --scale 3 --scanlines -o megacd.png\n"
    "  chicane render run.replay --from 5 --to 6 --model 32x --budget\n"
    "  chicane render run.replay --to t10 --hash\n",
};

static bool write_frame(const png_pattern_t *pattern, unsigned flags, const picture_t *picture,
                        int64_t number, fault_t *fault)
{
    char *path = png_pattern_path(pattern, number);
    const bool ok = png_file_write(path, flags, picture, fault);
    free(path);
    return ok;
}

static png_pattern_t choose_output(const arguments_t *arguments)
{
    option_excludes(arguments, "output", (const char *[]){"hash", "null", "budget", NULL});
    option_excludes(arguments, "hash", (const char *[]){"null", "budget", NULL});
    option_excludes(arguments, "null", (const char *[]){"budget", NULL});
    option_excludes(arguments, "budget",
                    (const char *[]){"size", "scale", "aspect", "scanlines", "shots", NULL});
    const char *name = option_text(arguments, "output");
    if (name == NULL && !option_given(arguments, "hash") && !option_given(arguments, "null") &&
        !option_given(arguments, "budget"))
        usage_error("one of -o, --hash, --null and --budget is needed");
    if (name == NULL)
        return (png_pattern_t){0};

    const char *dot = strrchr(name, '.');
    if (dot != NULL && strchr(dot, '/') == NULL && strcasecmp(dot, ".png") != 0)
        usage_error("%s: pictures are PNG; for video, see 'chicane export'", name);
    const png_pattern_t pattern = png_pattern_parse(name);
    if (pattern.number == NULL && option_given(arguments, "shots"))
        usage_error("%s: holds one frame; for a film's, put %%05d in the name", name);
    return pattern;
}

static void narrow_to_one_frame(clip_range_t *range, const char *name)
{
    if (range->lap != 0 || range->step != 1 ||
        (range->to != CLIP_NO_END && range->to > range->from + 1))
        usage_error("%s: holds one frame; choose it with --tick, or put %%05d in the name", name);
    *range =
        (clip_range_t){range->from, range->from + 1,     .car = range->car,
                       .step = 1,   .is_one_tick = true, .was_before_end = range->was_before_end};
}

typedef struct {
    png_pattern_t pattern;
    unsigned flags;
    bool wants_hashes;
    uint64_t hashes[RENDER_POOL_SLOTS];
    fault_t faults[RENDER_POOL_SLOTS];
} frame_output_t;

static void process_frame(void *context, const queued_frame_t *frame, const picture_t *picture)
{
    frame_output_t *output = context;
    if (output->pattern.number != NULL)
        write_frame(&output->pattern, output->flags, picture, frame->number,
                    &output->faults[frame->slot]);
    if (output->wants_hashes)
        output->hashes[frame->slot] = picture_hash(picture);
}

static bool deliver_frame(void *context, const queued_frame_t *frame, fault_t *fault)
{
    const frame_output_t *output = context;
    const fault_t *own = &output->faults[frame->slot];
    if (output->wants_hashes)
        printf("%" PRId64 " %016" PRIx64 "\n", frame->number, output->hashes[frame->slot]);
    return own->verdict == VERDICT_OK || FAIL_WITH(fault, own);
}

static void render_frames(clip_t *clip, render_pool_t *pool, fault_t *fault)
{
    while (clip_next(clip, fault) && render_pool_submit(pool, clip, 0, fault) != NULL)
        continue;
    /* The frames before a damaged part are good. */
    fault_t late = {0};
    render_pool_finish(pool, fault->verdict == VERDICT_ERROR ? fault : &late);
    if (late.verdict != VERDICT_OK)
        fault_pass_on(fault, &late);
}

static void render_film(const film_t *film, render_pool_t *pool, int32_t step,
                        progress_listener_t progress, fault_t *fault)
{
    for (int64_t i = 0; i < film->timeline.frame_count && film_submit(film, pool, i, fault) != NULL;
         i += step)
        film_notify_progress(film, i, progress);
    progress_notify(progress, PROGRESS_ENDED, 0);
    render_pool_finish(pool, fault);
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
    option_protect_input(&arguments, "output", option_text(&arguments, "track"));
    clip_range_t range = clip_range_from_options(&arguments, false);
    frame_output_t output = {choose_output(&arguments), option_output_flags(&arguments),
                             .wants_hashes = option_given(&arguments, "hash")};
    const bool is_single_picture = output.pattern.text != NULL && output.pattern.number == NULL;
    staging_t staging = {0};
    const ghost_set_t *ghosts = &staging.ghosts;
    frame_composer_t composer = {.settings = render_settings_from_options(&arguments, MEDIUM_STILL),
                                 .ghosts = ghosts};
    composer.settings.draws_every_tick |=
        option_given(&arguments, "hash") || range.is_one_tick || is_single_picture;
    composer.settings.followed_ghost = subject_from_options(&arguments).ghost;
    if (option_given(&arguments, "budget") &&
        (composer.settings.machine_count > 1 || composer.settings.machines[0] == MACHINE_PC))
        usage_error("--budget is for one console; give --model 32x or --model megacd");

    const size_t threads = thread_count_from_options(&arguments);
    const frame_sink_t sink = {process_frame, deliver_frame, &output};
    fault_t fault = {0};
    clip_t clip;
    shot_list_t shots;
    film_t film = {0};
    progress_t progress = progress_start("ticks", 0);
    const bool ok =
        shot_list_from_options(&shots, &arguments, &composer.settings, REAL_TIME_SPEED, &fault) &&
        shot_list_check_options(&shots, &arguments, &fault) &&
        staging_open_from_options(&staging, &arguments, &range, &fault) &&
        render_settings_check_ghost(&composer.settings, ghosts, &fault);
    if (ok && is_single_picture)
        narrow_to_one_frame(&range, output.pattern.text);
    replay_t *replay = ok ? staging.series->replay : NULL;
    if (ok)
        ghost_ends_warn(ghosts, composer.settings.followed_ghost, &range, &shots, ghost_warn);
    if (ok && shots.count != 0) {
        if (film_read(&film, (film_source_t){&shots, NULL, ghosts, &composer.settings}, replay,
                      TICKS_PER_SECOND, 1, &fault))
            render_film(&film, render_pool_create(&film.render, ghosts, threads, sink), range.step,
                        progress_listener(&progress), &fault);
    } else if (ok && clip_open(&clip, replay, &range, CLIP_OF_FRAMES, progress_listener(&progress),
                               &fault)) {
        if (is_single_picture || option_given(&arguments, "budget"))
            render_sequentially(&clip, &composer, &output, &fault);
        else
            render_frames(&clip, render_pool_create(&composer.settings, ghosts, threads, sink),
                          &fault);
    }
    film_close(&film);
    shot_list_free(&shots);
    frame_composer_free(&composer);
    staging_close(&staging);
    return message_finish(message_report(&fault, VERDICT_OK));
}
