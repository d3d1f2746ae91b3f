/* Chooses the writer from the kind of input and the format. */
#include "lib/export/job.h"

#include "formats/replay/tape.h"
#include "lib/export/writers.h"

const char *const export_format_names[EXPORT_FORMAT_COUNT + 1] = {
    "mp4",   "mkv",   "webm", "gif", "y4m",  "wav",   "csv",
    "jsonl", "ghost", "html", "glb", "tape", "trace", NULL};

bool export_job_open_output(output_t *output, const export_job_t *job, fault_t *fault)
{
    static const unsigned flags[EXPORT_FORMAT_COUNT] = {
        [EXPORT_WAV] = OUTPUT_BINARY | OUTPUT_SEEKABLE,
        [EXPORT_GHOST] = OUTPUT_BINARY,
        [EXPORT_SCENE] = OUTPUT_BINARY | OUTPUT_SEEKABLE,
        [EXPORT_TAPE] = OUTPUT_BINARY,
        [EXPORT_TRACE] = OUTPUT_BINARY};
    const export_settings_t *settings = job->settings;
    unsigned own_flags = flags[settings->format];
    if (export_is_video(settings))
        own_flags =
            OUTPUT_BINARY | (settings->video.container != CONTAINER_Y4M ? OUTPUT_SEEKABLE : 0);
    if (!output_open(output, job->output, export_job_output_flags(job) | own_flags, fault))
        return false;
    output->approve = job->approve;
    output->approval_context = job->approval_context;
    return true;
}

static void write_tape(output_t *output, replay_t *replay, const export_settings_t *settings,
                       int32_t car, fault_t *fault)
{
    const render_settings_t *render = &settings->render;
    const uint32_t request[TAPE_HEADER_NUMBERS] = {
        [TAPE_FRAME_INTERVAL] = settings->frame_interval,
        [TAPE_MODEL] = render->machines[0],
        [TAPE_VIEW] = render->view,
        [TAPE_CAR] = (uint32_t)car,
        [TAPE_HIDES_HUD] = render->hud.is_hidden,
        [TAPE_WIDTH] = (uint32_t)render->width,
        [TAPE_HEIGHT] = (uint32_t)render->height,
    };
    tape_write(output, replay, settings->range.to, request, fault);
}

/* Refuses what the input cannot give. Opens the clip, or finds the car, if the writer needs it. */
static bool prepare(const export_job_t *job, series_t *series, clip_t *clip, int32_t *car,
                    fault_t *fault)
{
    const export_format_t format = job->settings->format;
    const clip_range_t *range = &job->settings->range;
    if (format == EXPORT_SCENE && (series->replay != NULL || series->ghost != NULL))
        return true;
    if (series->replay != NULL && format >= EXPORT_TAPE)
        return replay_resolve_car(series->replay, car, fault);
    if (series->replay != NULL)
        return clip_open(clip, series->replay, range,
                         format == EXPORT_WAV ? CLIP_OF_FRAMES : CLIP_OF_STATES, job->progress,
                         fault);
    if (format == EXPORT_CSV || format == EXPORT_JSON_LINES)
        return clip_check_time_unit(series, range->bound_in_seconds, fault);
    return FAIL(fault, "%s: this is %s, which gives only csv%s", series->name,
                series_kind_name(series),
                series->ghost != NULL ? ", jsonl, html and glb" : " and jsonl");
}

static void export_series(const export_job_t *job, series_t *series, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    int32_t car = settings->range.car;
    clip_t clip;
    output_t output;
    if (!prepare(job, series, &clip, &car, fault) || !export_job_open_output(&output, job, fault))
        return;
    if (settings->format == EXPORT_SCENE)
        export_scene(&output, series, &settings->range, fault);
    else if (series->replay == NULL)
        export_series_rows(&output, series, settings, fault);
    else if (settings->format == EXPORT_TAPE)
        write_tape(&output, series->replay, settings, car, fault);
    else if (settings->format == EXPORT_TRACE)
        trace_write(&output, series->replay, settings->range.to, fault);
    else if (settings->format == EXPORT_WAV)
        export_wav(&output, &clip, settings, fault);
    else if (settings->format == EXPORT_GHOST)
        export_ghost(&output, &clip, fault);
    else
        export_telemetry(&output, &clip, settings, fault);
    output_close(&output, fault_is_benign(fault), fault);
}

void export_job_run(const export_job_t *job, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    if (settings->format == EXPORT_REPORT) {
        export_report(job, fault);
        return;
    }
    series_t *series = series_show_floats_strictly(
        series_open(job->input, fault), settings->float_rules, settings->float_rule_count, fault);
    if (series != NULL && series->replay != NULL && export_is_video(settings))
        settings->write_video(settings->context, job, series->replay, fault);
    else if (series != NULL)
        export_series(job, series, fault);
    series_close(series);
}

int64_t export_last_tick(const char *path)
{
    journal_reader_t reader;
    fault_t fault = {0};
    int64_t last_tick = 0;
    if (reader_open(&reader, path, &fault) && (last_tick = reader_peek_last_tick(&reader)) < 0) {
        while (reader_next(&reader, &fault))
            continue;
        last_tick = fault_is_benign(&fault) ? reader.tick : 0;
    }
    reader_close(&reader);
    return last_tick;
}
