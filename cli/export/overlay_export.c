#include "cli/export/overlay_export.h"

#include "cli/export/export_options.h"
#include "cli/export/video/overlay_writer.h"
#include "cli/options/clip_options.h"
#include "cli/options/lap_options.h"
#include "cli/options/media_options.h"
#include "cli/output/message.h"
#include "cli/output/progress.h"
#include "formats/io/user_text.h"

#include <string.h>

typedef enum { OVERLAY_WEBM, OVERLAY_MOV, OVERLAY_PNG } overlay_format_t;

static void check_options(const arguments_t *arguments)
{
    static const char *const used[] = {
        "overlay", "output", "format", "force",  "lap",  "from",         "to",     "size",
        "fps",     "units",  "ghost",  "follow", "line", "ignore-marks", "column", NULL};
    for (size_t i = 0; i < arguments->given_count; i++) {
        if (text_find_name(used, arguments->given[i].name) < 0)
            usage_error("--%s and --overlay cannot be used together", arguments->given[i].name);
    }
    arguments_expect_files(arguments, 1, 1);
    if (!option_given(arguments, "output"))
        usage_error("-o is needed");
    option_limit_repeats(arguments, "ghost", 1, "an overlay has one delta");
    option_protect_input(arguments, "output", arguments->operands[0]);
    if (option_given(arguments, "ghost"))
        option_protect_input(arguments, "output", option_text(arguments, "ghost"));
    if (subject_from_options(arguments).ghost != 0)
        usage_error("an overlay follows no ghost; make that file the input");
}

static overlay_format_t choose_format(const arguments_t *arguments)
{
    static const char *const names[] = {"webm", "mov", "png", NULL};
    const char *path = option_text(arguments, "output");
    const char *dot = strrchr(path, '.');
    const int format = option_choice(arguments, "format", names,
                                     dot != NULL ? text_find_name(names, dot + 1) : -1);
    if (format < 0)
        usage_error("%s: an overlay needs transparency; give it an extension or a --format from %s",
                    path, text_list(names).text);
    return (overlay_format_t)format;
}

static video_options_t choose_video(const arguments_t *arguments, overlay_format_t format,
                                    const render_settings_t *render)
{
    enum { PRESET = 2, CRF = 18 };
    const bool is_webm = format == OVERLAY_WEBM;
    video_options_t video = {is_webm ? CONTAINER_WEBM : CONTAINER_MP4,
                             is_webm ? CODEC_VP9 : CODEC_PRORES,
                             render->width,
                             render->height,
                             .preset = PRESET,
                             .crf = CRF,
                             .has_alpha = true};
    video_choose_rate(&video,
                      option_given(arguments, "fps") ? option_text(arguments, "fps") : "60");
    if (format != OVERLAY_PNG)
        video_require_even_size(&video, arguments);
    return video;
}

void overlay_export(const arguments_t *arguments, fault_t *fault)
{
    check_options(arguments);
    const char *path = option_text(arguments, "output");
    const overlay_format_t format = choose_format(arguments);
    const png_pattern_t pattern = png_pattern_parse(path);
    if (format == OVERLAY_PNG && pattern.number == NULL)
        options_only_for(arguments, (const char *[]){"lap", "to", "fps", NULL},
                         "many frames; put %05d in the name");
    const render_settings_t render = render_settings_from_options(arguments, MEDIUM_VIDEO);
    const video_options_t video = choose_video(arguments, format, &render);
    const dashboard_request_t request = {.path = arguments->operands[0],
                                         .ghost = option_text(arguments, "ghost"),
                                         .laps = lap_settings_from_options(arguments),
                                         .range = clip_range_from_options(arguments, true),
                                         .video = video,
                                         .uses_mph = render.hud.uses_mph};

    dashboard_clip_t clip;
    progress_t progress = progress_start("frames", 0);
    const unsigned flags = option_output_flags(arguments);
    if (dashboard_clip_open(&clip, &request, fault) &&
        (format == OVERLAY_PNG ? dashboard_clip_write_pngs(&clip, &pattern, flags,
                                                           progress_listener(&progress), fault)
                               : overlay_writer_run(&clip, &video, path, flags,
                                                    progress_listener(&progress), fault)) &&
        request.range.lap != 0)
        message_say("the lap, and the first frame, begin at %.3f s of the file",
                    clip.first_time_s + clip.from_s);
    dashboard_clip_close(&clip);
}
