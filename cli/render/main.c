#include "cli/common/crew.h"
#include "cli/common/ghost_options.h"
#include "cli/common/message.h"
#include "cli/common/workers.h"
#include "cli/render/ledger.h"
#include "formats/io/memory.h"
#include "formats/io/output.h"
#include "formats/media/png_file.h"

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

static pattern_t choose_output(const arguments_t *arguments, range_t *range)
{
    option_excludes(arguments, "output", (const char *[]){"hash", "null", "budget", NULL});
    option_excludes(arguments, "hash", (const char *[]){"null", "budget", NULL});
    option_excludes(arguments, "null", (const char *[]){"budget", NULL});
    option_excludes(arguments, "budget",
                    (const char *[]){"size", "scale", "aspect", "scanlines", NULL});
    const char *name = option_text(arguments, "output");
    if (name == NULL && !option_given(arguments, "hash") && !option_given(arguments, "null") &&
        !option_given(arguments, "budget"))
        message_wrong_usage("one of -o, --hash, --null and --budget is needed");
    if (name == NULL)
        return (pattern_t){0};

    const char *dot = strrchr(name, '.');
    if (dot != NULL && strchr(dot, '/') == NULL && strcasecmp(dot, ".png") != 0)
        message_wrong_usage("%s: pictures are PNG; for video, see 'chicane export'", name);
    const pattern_t pattern = parse_pattern(name);
    if (pattern.number == NULL && (range->lap != 0 || range->step != 1 ||
                                   (range->to != END_OF_TIME && range->to > range->from + 1)))
        message_wrong_usage("%s: holds one frame; choose it with --tick, or put %%05d in the name",
                            name);
    if (pattern.number == NULL)
        *range = (range_t){.from = range->from,
                           .to = range->from + 1,
                           .car = range->car,
                           .step = 1,
                           .is_one_tick = true};
    return pattern;
}

typedef struct {
    pattern_t pattern;
    unsigned flags;
    bool wants_hashes;
    uint64_t hashes[MAX_TAKES];
    fault_t faults[MAX_TAKES];
} album_t;

static void keep_frame(void *context, const take_t *take, const picture_t *picture)
{
    album_t *album = context;
    if (album->pattern.number != NULL)
        write_frame(&album->pattern, album->flags, picture, take->tick, &album->faults[take->slot]);
    if (album->wants_hashes)
        album->hashes[take->slot] = picture_hash(picture);
}

static bool report_frame(void *context, const take_t *take, fault_t *fault)
{
    const album_t *album = context;
    const fault_t *own = &album->faults[take->slot];
    if (album->wants_hashes)
        printf("%" PRId32 " %016" PRIx64 "\n", take->tick, album->hashes[take->slot]);
    return own->verdict == VERDICT_OK || FAIL_AS(fault, own->verdict, "%s", own->text);
}

static void render_frames(clip_t *clip, const brief_t *brief, fault_t *fault)
{
    crew_t *crew = crew_hire(brief);
    while (clip_next(clip, fault) && crew_shoot(crew, clip, 0, fault) != NULL)
        continue;
    /* The frames before a damaged part are good. */
    fault_t late = {0};
    crew_dismiss(crew, fault->verdict == VERDICT_ERROR ? fault : &late);
    if (late.verdict != VERDICT_OK)
        fault_set(fault, late.verdict, "%s", late.text);
}

/* A budget depends on the picture before, and a lone picture is written only once the whole replay
 * is known to be usable. So these two are drawn on one easel. */
static void render_in_turn(clip_t *clip, easel_t *easel, const album_t *album, fault_t *fault)
{
    ledger_t ledger = {0};
    while (clip_next(clip, fault)) {
        const shot_t shot =
            framing_shot(&easel->framing, &clip->replay->setup, &clip->state, clip->range.car);
        easel_draw_paced(easel, &shot, clip->second);
        if (album->pattern.text == NULL)
            ledger_add(&ledger, &easel->booths[0], clip->state.race.tick);
    }
    if (ledger.frames != 0)
        ledger_summarise(&ledger, &easel->booths[0]);
    if (album->pattern.text != NULL && fault_is_benign(fault))
        write_frame(&album->pattern, album->flags, &easel->picture, 0, fault);
}

int main(int argc, char *argv[])
{
    message_start("chicane render");
    const arguments_t arguments = arguments_parse(&manual, argc, argv);
    arguments_expect_files(&arguments, 1, 1);
    option_protect_input(&arguments, "output", arguments.operands[0]);
    range_t range = range_from_options(&arguments);
    album_t album = {choose_output(&arguments, &range), option_output_flags(&arguments),
                     .wants_hashes = option_given(&arguments, "hash")};
    pack_t pack = {0};
    easel_t easel = {.framing = framing_from_options(&arguments, MEDIUM_STILL), .pack = &pack};
    easel.framing.draws_every_tick |= option_given(&arguments, "hash") || range.is_one_tick;
    if (option_given(&arguments, "budget") &&
        (easel.framing.machine_count > 1 || easel.framing.machines[0] == MACHINE_PC))
        message_wrong_usage("--budget is for one console; give --model 32x or --model megacd");

    const brief_t brief = {&easel.framing, &pack,      workers_from_options(&arguments),
                           &album,         keep_frame, report_frame};
    const bool is_lone = album.pattern.text != NULL && album.pattern.number == NULL;
    fault_t fault = {0};
    clip_t clip;
    replay_t *replay = replay_open(arguments.operands[0], REPLAY_TRUSTING, &fault);
    if (replay != NULL && pack_from_options(&pack, &arguments, &replay->setup, &fault) &&
        clip_open(&clip, replay, &range, CLIP_OF_FRAMES, &fault)) {
        if (is_lone || option_given(&arguments, "budget"))
            render_in_turn(&clip, &easel, &album, &fault);
        else
            render_frames(&clip, &brief, &fault);
    }
    replay_close(replay);
    easel_free(&easel);
    pack_free(&pack);
    return message_finish(message_report(&fault, VERDICT_OK));
}
