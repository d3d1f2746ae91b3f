#include "cli/export/export_options.h"

#include "cli/export/video/video_writer.h"
#include "cli/options/clip_options.h"
#include "cli/options/ghost_options.h"
#include "cli/options/lap_options.h"
#include "cli/options/media_options.h"
#include "cli/options/staging_options.h"
#include "cli/output/message.h"
#include "formats/io/number.h"
#include "formats/io/user_text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_FRAMES_PER_SECOND = 240, MOST_GIF_FRAMES_PER_SECOND = 50, MOST_SHARDS = 100000 };

static export_format_t choose_format(const arguments_t *arguments)
{
    const char *path = option_text(arguments, "output");
    option_excludes(arguments, "out-dir", (const char *[]){"output", "join", NULL});
    if (path == NULL && !(option_given(arguments, "out-dir") && option_given(arguments, "format")))
        usage_error("-o is needed, or else --out-dir and --format");
    const char *dot = path != NULL ? strrchr(path, '.') : NULL;
    const int format =
        option_choice(arguments, "format", export_format_names,
                      dot != NULL ? text_find_name(export_format_names, dot + 1) : -1);
    if (format < 0)
        usage_error("%s: unknown format; give it an extension or a --format from %s", path,
                    text_list(export_format_names).text);
    return (export_format_t)format;
}

/* "3/4". Returns whether it is one, with both from 1 to a million. */
static bool parse_fraction(const char *text, int32_t *numerator, int32_t *denominator)
{
    char *rest = NULL;
    const long first = strtol(text, &rest, 10);
    const long second = *rest == '/' ? strtol(rest + 1, &rest, 10) : 0;
    *numerator = (int32_t)first;
    *denominator = (int32_t)second;
    return *rest == '\0' && first >= 1 && first <= 1000000 && second >= 1 && second <= 1000000;
}

void video_choose_rate(video_options_t *video, const char *text)
{
    double rate = 0;
    if (parse_fraction(text, &video->frames, &video->seconds)) {
        rate = (double)video->frames / video->seconds;
    } else if (text_to_number(text, POINT_IS_DECIMAL, &rate) == NULL && rate >= 1 &&
               rate <= MOST_FRAMES_PER_SECOND) {
        /* 59.94 and the like stand for television's 60000/1001. */
        const bool is_ntsc = rate != round(rate) && fabs(rate * 1.001 - round(rate)) < 0.005;
        video->frames = (int32_t)lround((is_ntsc ? round(rate) : rate) * 1000);
        video->seconds = is_ntsc ? 1001 : 1000;
    }
    if (rate < 1 || rate > MOST_FRAMES_PER_SECOND)
        usage_error("--fps is '%s', but must be like 30, 59.94 or 24000/1001, from 1 to %d", text,
                    MOST_FRAMES_PER_SECOND);
    if (video->container == CONTAINER_GIF && rate > MOST_GIF_FRAMES_PER_SECOND)
        usage_error("--fps is '%s', but browsers slow down a GIF of more than %d", text,
                    MOST_GIF_FRAMES_PER_SECOND);
    int32_t divisor = video->frames;
    for (int32_t rest = video->seconds; rest != 0;) {
        const int32_t next = divisor % rest;
        divisor = rest;
        rest = next;
    }
    video->frames /= divisor;
    video->seconds /= divisor;
}

void video_require_even_size(const video_options_t *video, const arguments_t *arguments)
{
    if (video->width % 2 != 0 || video->height % 2 != 0)
        usage_error("--size is '%s', but this video needs an even width and height",
                    option_text(arguments, "size"));
}

static int32_t choose_speed(const arguments_t *arguments)
{
    const char *text = option_text(arguments, "speed");
    double speed = 1;
    if (text != NULL && (text_to_number(text, POINT_IS_DECIMAL, &speed) != NULL || speed < 0.01 ||
                         speed > 16 || fabs(speed * 100 - round(speed * 100)) > 1e-6))
        usage_error("--speed is '%s', but must be from 0.01 to 16, in hundredths", text);
    return (int32_t)lround(speed * 100);
}

static void choose_codec(video_options_t *video, const arguments_t *arguments)
{
    enum { USUAL_PRESET = 2 };
    static const char *const presets[] = {PRESET_NAMES, NULL};
    static const char *const names[] = {"h264", "h265", "vp9", "av1", "ffv1", NULL};
    static const codec_t usual[CONTAINER_COUNT] = {CODEC_H264, CODEC_FFV1, CODEC_VP9, CODEC_GIF,
                                                   CODEC_RAW};
    static const codec_t others[CONTAINER_COUNT][2] = {{CODEC_H264, CODEC_AV1},
                                                       {CODEC_H264, CODEC_FFV1},
                                                       {CODEC_VP9, CODEC_AV1},
                                                       {CODEC_GIF, CODEC_GIF},
                                                       {CODEC_RAW, CODEC_RAW}};
    static const int32_t crfs[CODEC_COUNT][2] = {
        {19, 51}, {23, 51}, {28, 63}, {30, 63}}; /* usual, and most */
    video->codec = (codec_t)option_choice(arguments, "codec", names, (int)usual[video->container]);
    if (video->codec < others[video->container][0] || video->codec > others[video->container][1])
        usage_error("%s cannot hold %s", export_format_names[video->container],
                    option_text(arguments, "codec"));
    if (video->codec >= CODEC_FFV1 && option_given(arguments, "crf"))
        usage_error("--crf is for h264, h265, vp9 and av1; in mkv, choose one with --codec");
    video->preset = option_choice(arguments, "preset", presets, USUAL_PRESET);
    video->crf =
        (int32_t)option_number(arguments, "crf", 0, crfs[video->codec][1], crfs[video->codec][0]);
}

static video_options_t choose_video(const export_settings_t *settings, const arguments_t *arguments)
{
    const render_settings_t *render = &settings->render;
    video_options_t video = {(container_t)settings->format, .width = render->width,
                             .height = render->height, .title = settings->video.title};
    const char *usual_rate = video.container == CONTAINER_GIF ? "25" : "60";
    choose_codec(&video, arguments);
    video_choose_rate(&video,
                      option_given(arguments, "fps") ? option_text(arguments, "fps") : usual_rate);
    if (codec_is_yuv(video.codec))
        video_require_even_size(&video, arguments);
    if (video.container < CONTAINER_GIF && !option_given(arguments, "no-audio"))
        video.samples_per_100_seconds =
            machine_fidelity(render->machines[0]).tick_samples * TICKS_PER_SECOND *
            (option_given(arguments, "shots") ? 100 : settings->speed_percent);
    return video;
}

static void choose_shard(export_settings_t *settings, const arguments_t *arguments)
{
    const char *text = option_text(arguments, "shard");
    const bool is_in_pieces =
        option_given(arguments, "join") || (text != NULL && option_given(arguments, "output"));
    option_excludes(arguments, "join", (const char *[]){"shard", NULL});
    if (text != NULL &&
        (!parse_fraction(text, &settings->shard, &settings->shard_count) ||
         settings->shard-- > settings->shard_count || settings->shard_count > MOST_SHARDS))
        usage_error("--shard is '%s', but must be like 2/8, from 1/N to N/N", text);
    if (is_in_pieces && ((int)settings->format >= CONTAINER_GIF || settings->range.lap != 0))
        usage_error("pieces are of mp4, mkv or webm, and take --from and --to but not --lap");
    if (option_given(arguments, "join") && arguments->operand_count < 2)
        usage_error("--join needs a replay, and then its pieces");
    if (option_given(arguments, "output") && !option_given(arguments, "join") &&
        arguments->operand_count > 1)
        usage_error("-o takes one file; for several, give --out-dir and --format");
}

static bool suits_probe(const render_settings_t *render)
{
    return render->machine_count == 1 && !render->hud.shows_inputs && !render->hud.uses_mph &&
           !render->hud.shows_name && render->hud.hidden_parts == 0 &&
           (render->machines[0] == MACHINE_PC ||
            (render->width == CONSOLE_WIDTH && render->height == CONSOLE_HEIGHT &&
             !render->has_true_shape && !render->has_scanlines));
}

/* Refuses what the format has no use for. */
static void check_unused_options(const export_settings_t *settings, const arguments_t *arguments)
{
    const export_format_t format = settings->format;
    const bool is_video = export_is_video(settings);
    const bool is_drawn = is_video || (format == EXPORT_TAPE && settings->frame_interval != 0);
    const bool is_player = format == EXPORT_PLAYER;
    const bool is_contained = (int)format < CONTAINER_GIF;
    const struct {
        bool is_used;
        const char *use;
        const char *names[11];
    } groups[] = {
        {is_video,
         "a video",
         {"no-ghosts", "fps", "speed", "codec", "crf", "no-chapters", "pal", "scanlines"}},
        {is_video || format == EXPORT_WAV || format == EXPORT_GHOST || format == EXPORT_SCENE,
         "a video, a WAV file, a ghost or a scene",
         {"track"}},
        {is_video || is_player, "a video or the player", {"show-inputs", "units"}},
        {is_drawn, "a video, or a tape with --frames", {"size", "scale", "aspect", "every-tick"}},
        {is_drawn || is_player,
         "a video, the player, or a tape with --frames",
         {"view", "no-hud", "hud", "show-name"}},
        {is_drawn || is_player || format == EXPORT_WAV,
         "a video, a WAV file, the player, or a tape with --frames",
         {"model"}},
        {is_video || format == EXPORT_WAV, "a video or a WAV file", {"no-audio", "shots"}},
        {is_contained || is_player || format == EXPORT_WAV,
         "mp4, mkv, webm, wav and the player",
         {"tune"}},
        {is_contained || is_player, "mp4, mkv, webm and the player", {"title"}},
        {!is_player, "a part of a race, and the player has all of it", {"to", "lap", "tick"}},
        {is_video && settings->video.codec < CODEC_FFV1, "h264, h265, vp9 and av1", {"preset"}},
        {format == EXPORT_CSV || format == EXPORT_JSON_LINES,
         "csv and jsonl",
         {"all-fields", "float", "double"}},
        {format < EXPORT_TAPE && !is_player,
         "a format that a log can give",
         {"line", "ignore-marks", "column"}},
        {format != EXPORT_TRACE, "a format that follows one car", {"follow"}},
    };
    for (size_t i = 0; i < COUNT_OF(groups); i++) {
        if (!groups[i].is_used)
            options_only_for(arguments, groups[i].names, groups[i].use);
    }
}

static void check_format(const export_settings_t *settings, const arguments_t *arguments)
{
    const clip_range_t *range = &settings->range;
    const bool is_part = range->from != 0 || range->is_from_before_end || range->is_one_tick;
    if (settings->format >= EXPORT_TAPE && (is_part || range->lap != 0))
        usage_error("a tape or a trace starts at tick 0; only --to can shorten it");
    if (settings->format == EXPORT_WAV && option_given(arguments, "no-audio"))
        usage_error("--no-audio would leave nothing in a WAV file");
    const bool may_hear_ghost =
        settings->render.followed_ghost != 0 || option_given(arguments, "shots");
    const bool is_player = settings->format == EXPORT_PLAYER;
    if (settings->render.followed_ghost != 0 && settings->format > EXPORT_WAV && !is_player)
        usage_error("--follow ghost:N is for a video, a WAV file or the player");
    if (is_player && settings->render.machine_count > 1)
        usage_error("the player shows one model at a time");
    if (option_given(arguments, "ghost") && !export_is_video(settings) &&
        settings->format != EXPORT_REPORT && !is_player && !may_hear_ghost)
        usage_error("--ghost is for a video, a report or the player");
    if (settings->format == EXPORT_REPORT && (is_part || range->to != CLIP_NO_END))
        usage_error("a report is of whole laps; choose one with --lap");
    if (option_count(arguments, "ghost") > (settings->format == EXPORT_REPORT ? 1 : MAX_GHOSTS))
        usage_error("more ghosts than the limit of %d, or of 1 in a report", MAX_GHOSTS);
    if (settings->frame_interval != 0 && settings->format != EXPORT_TAPE)
        usage_error("--frames is only for a tape");
    if (settings->format == EXPORT_TAPE && !suits_probe(&settings->render))
        usage_error("a tape asks for one model's picture with the usual HUD, and a "
                    "console's just as it draws it");
    if (option_given(arguments, "json") && !option_given(arguments, "out-dir"))
        usage_error("--json is for --out-dir");
}

static bool load_ghosts(const void *arguments, ghost_set_t *ghosts, const replay_t *replay,
                        fault_t *fault)
{
    return ghost_set_from_options(ghosts, arguments, replay, fault);
}

/* In the manual's order, so that the command line's does not matter. A shot list counts by its
 * text. */
static size_t list_parameters(export_parameter_t parameters[], const arguments_t *arguments)
{
    static const char *const without_effect[] = {
        "output", "out-dir", "format", "force",      "update",      "jobs", "shard",
        "join",   "json",    "shots",  "files-from", "ghosts-from", NULL};
    size_t count = 0;
    for (size_t i = 0; i < arguments->option_count; i++) {
        const char *name = arguments->options[i]->name;
        for (size_t nth = 0;
             text_find_name(without_effect, name) < 0 && nth < option_count(arguments, name); nth++)
            parameters[count++] = (export_parameter_t){name, option_nth(arguments, name, nth)};
    }
    return count;
}

export_settings_t export_settings_from_options(const arguments_t *arguments,
                                               export_parameter_t parameters[MAX_GIVEN_OPTIONS])
{
    const export_format_t format = choose_format(arguments);
    export_settings_t settings = {
        format,
        clip_range_from_options(arguments, format == EXPORT_CSV || format == EXPORT_JSON_LINES),
        .laps = lap_settings_from_options(arguments),
        .staging = staging_request_from_options(arguments, NULL),
        .speed_percent = choose_speed(arguments),
        .tune = tune_from_options(arguments),
        .frame_interval = (uint32_t)option_number(arguments, "frames", 1, MAX_TICKS, 0),
        .has_all_fields = option_given(arguments, "all-fields"),
        .has_chapters = !option_given(arguments, "no-chapters"),
        .replaces_any = option_given(arguments, "force"),
        .replaces_stale = option_given(arguments, "update"),
        .parameters = parameters,
        .write_video = video_writer_run,
        .load_ghosts = load_ghosts,
        .load_reference = ghost_set_load_reference,
        .load_ghosts_beside = ghost_set_load_beside,
        .warn = ghost_warn,
        .context = arguments};
    settings.render = render_settings_from_options(
        arguments, export_is_video(&settings) ? MEDIUM_VIDEO : MEDIUM_STILL);
    settings.render.followed_ghost = subject_from_options(arguments).ghost;
    /* Slow motion is no machine's own pace, and has to be smooth. */
    settings.render.draws_every_tick |= settings.speed_percent < 100 || settings.range.is_one_tick;
    settings.video.title = option_text(arguments, "title");
    if (settings.video.title != NULL && !text_is_utf8(settings.video.title))
        usage_error("--title must be UTF-8 text");
    if (export_is_video(&settings))
        settings.video = choose_video(&settings, arguments);
    static float_rule_t float_rules[MAX_GIVEN_OPTIONS];
    settings.float_rules = float_rules;
    settings.float_rule_count = float_rules_from_options(float_rules, arguments);
    choose_shard(&settings, arguments);
    check_format(&settings, arguments);
    check_unused_options(&settings, arguments);
    settings.parameter_count = list_parameters(parameters, arguments);
    if (option_given(arguments, "join")) {
        settings.pieces = arguments->operands + 1;
        settings.piece_count = (size_t)arguments->operand_count - 1;
    }
    return settings;
}
