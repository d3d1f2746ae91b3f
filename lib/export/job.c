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

static row_format_t style_of(const export_settings_t *settings)
{
    return settings->format == EXPORT_CSV ? ROW_FORMAT_CSV : ROW_FORMAT_JSON_LINES;
}

static void export_clip(const export_job_t *job, replay_t *replay, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    clip_t clip;
    output_t output;
    if (!clip_open(&clip, replay, &settings->range,
                   settings->format == EXPORT_WAV ? CLIP_OF_FRAMES : CLIP_OF_STATES, job->progress,
                   fault) ||
        !export_job_open_output(&output, job, fault))
        return;

    if (settings->format == EXPORT_WAV)
        export_wav(&output, &clip, settings, fault);
    else if (settings->format == EXPORT_GHOST)
        export_ghost(&output, &clip, fault);
    else
        export_telemetry(&output, &clip, style_of(settings), settings->has_all_fields,
                         settings->range.car != OWN_CAR, fault);
    output_close(&output, fault_is_benign(fault), fault);
}

static void export_for_port(const export_job_t *job, replay_t *replay, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    const render_settings_t *render = &settings->render;
    int32_t car = settings->range.car;
    if (!replay_resolve_car(replay, &car, fault))
        return;
    const uint32_t request[TAPE_HEADER_NUMBERS] = {
        [TAPE_FRAME_INTERVAL] = settings->frame_interval,
        [TAPE_MODEL] = render->machines[0],
        [TAPE_VIEW] = render->view,
        [TAPE_CAR] = (uint32_t)car,
        [TAPE_HIDES_HUD] = render->hud.is_hidden,
        [TAPE_WIDTH] = (uint32_t)render->width,
        [TAPE_HEIGHT] = (uint32_t)render->height,
    };
    output_t output;
    if (!export_job_open_output(&output, job, fault))
        return;
    if (settings->format == EXPORT_TAPE)
        tape_write(&output, replay, settings->range.to, request, fault);
    else
        trace_write(&output, replay, settings->range.to, fault);
    output_close(&output, fault_is_benign(fault), fault);
}

static void export_other(const export_job_t *job, series_t *series, fault_t *fault)
{
    const export_settings_t *settings = job->settings;

    output_t output;
    if (settings->format != EXPORT_CSV && settings->format != EXPORT_JSON_LINES) {
        fault_set(fault, VERDICT_ERROR, "%s: this is %s, which gives only csv%s", series->name,
                  series_kind_name(series),
                  series->ghost != NULL ? ", jsonl, html and glb" : " and jsonl");
    } else if (clip_check_time_unit(series, settings->range.bound_in_seconds, fault) &&
               export_job_open_output(&output, job, fault)) {
        if (series->kind == SERIES_TRACE)
            series_turn_into_telemetry(series, false);
        export_series_rows(&output, series, &settings->range, style_of(settings),
                           settings->range.car != OWN_CAR, fault);
        output_close(&output, fault_is_benign(fault), fault);
    }
}

static void export_series(const export_job_t *job, series_t *series, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    output_t output;
    if (settings->format == EXPORT_SCENE && (series->replay != NULL || series->ghost != NULL)) {
        if (!export_job_open_output(&output, job, fault))
            return;
        export_scene(&output, series, &settings->range, fault);
        output_close(&output, fault_is_benign(fault), fault);
    } else if (series->replay == NULL) {
        export_other(job, series, fault);
    } else if (export_is_video(settings)) {
        settings->write_video(settings->context, job, series->replay, fault);
    } else if (settings->format >= EXPORT_TAPE) {
        export_for_port(job, series->replay, fault);
    } else {
        export_clip(job, series->replay, fault);
    }
}

void export_job_run(const export_job_t *job, fault_t *fault)
{
    series_t *series = NULL;
    if (job->settings->format == EXPORT_REPORT)
        export_report(job, fault);
    else if ((series = series_open(job->input, fault)) != NULL)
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
