/* Chooses the writer from the kind of input and the format. */
#include "lib/export/job.h"

#include "formats/replay/tape.h"
#include "lib/export/writers.h"
#include "lib/film/ghost_ends.h"

const char *const export_format_names[EXPORT_FORMAT_COUNT + 1] = {
    "mp4",   "mkv",  "webm",   "gif", "y4m",  "wav",   "csv", "jsonl",
    "ghost", "html", "player", "glb", "tape", "trace", NULL};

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
        return clip_open(clip, series->replay, range, CLIP_OF_STATES, job->progress, fault);
    if (format == EXPORT_CSV || format == EXPORT_JSON_LINES)
        return true;
    return FAIL(fault, "%s: this is %s, which gives %s", series->name, series_kind_name(series),
                series->ghost != NULL ? "only csv, jsonl, html, player and glb"
                                      : "no player, tape or trace");
}

static void export_series(const export_job_t *job, series_t *series, const placement_t *placement,
                          fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    int32_t car = settings->range.car;
    clip_t clip;
    output_t output;
    if (!prepare(job, series, &clip, &car, fault) || !export_job_open_output(&output, job, fault))
        return;
    if (settings->format == EXPORT_SCENE)
        export_scene(&output, series, &settings->range, placement, fault);
    else if (series->replay == NULL)
        export_series_rows(&output, series, settings, fault);
    else if (settings->format == EXPORT_TAPE)
        write_tape(&output, series->replay, settings, car, fault);
    else if (settings->format == EXPORT_TRACE)
        trace_write(&output, series->replay, settings->range.to, fault);
    else if (settings->format == EXPORT_GHOST)
        export_ghost(&output, &clip, fault);
    else
        export_telemetry(&output, &clip, settings, fault);
    output_close(&output, fault_is_benign(fault), fault);
}

static void export_media(const export_job_t *job, staging_t *staging, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    replay_t *replay = staging->series->replay;
    ghost_set_t *ghosts = &staging->ghosts;
    if ((staging->is_of_log || settings->load_ghosts(settings->context, ghosts, replay, fault)) &&
        render_settings_check_ghost(&settings->render, ghosts, fault)) {
        ghost_ends_warn(ghosts, settings->render.followed_ghost, &settings->range, &settings->shots,
                        settings->warn);
        (export_is_video(settings) ? settings->write_video : export_wav)(job, replay, ghosts,
                                                                         fault);
    }
}

/* The formats that show a car on a road, for which a log is staged as a race. */
static void export_drive(const export_job_t *job, clip_range_t *range, fault_t *fault)
{
    const export_format_t format = job->settings->format;
    staging_request_t request = job->settings->staging;
    staging_t staging;
    request.laps = &job->settings->laps;
    if (format > EXPORT_WAV)
        request.purpose = format == EXPORT_GHOST ? STAGING_FOR_GHOST : STAGING_FOR_SCENE;
    const bool ok = staging_open(&staging, job->input, &request, range, fault);
    if (ok && staging.series->replay != NULL && format <= EXPORT_WAV)
        export_media(job, &staging, fault);
    else if (ok)
        export_series(job, staging.series, staging.is_of_log ? &staging.placement : NULL, fault);
    staging_close(&staging);
}

static void run_in_range(const export_job_t *job, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    if (settings->format == EXPORT_REPORT || settings->format == EXPORT_PLAYER) {
        (settings->format == EXPORT_REPORT ? export_report : export_player)(job, fault);
        return;
    }
    series_t *series = series_open(job->input, fault);
    if (series != NULL)
        export_series(job, series, NULL, fault);
    series_close(series);
}

static void export_rows(const export_job_t *job, clip_range_t *range, fault_t *fault)
{
    const export_settings_t *settings = job->settings;
    series_t *series =
        series_show_floats_strictly(export_log_rows(job, range, fault), settings->float_rules,
                                    settings->float_rule_count, fault);
    if (series != NULL)
        export_series(job, series, NULL, fault);
    series_close(series);
}

void export_job_run(const export_job_t *job, fault_t *fault)
{
    /* Each input has an end of its own. */
    export_settings_t settings = *job->settings;
    export_job_t own = *job;
    own.settings = &settings;
    if (settings.format == EXPORT_CSV || settings.format == EXPORT_JSON_LINES)
        export_rows(&own, &settings.range, fault);
    else if (settings.format <= EXPORT_WAV || settings.format == EXPORT_GHOST ||
             settings.format == EXPORT_SCENE)
        export_drive(&own, &settings.range, fault);
    else if (clip_range_resolve(&settings.range, &job->input, 1, fault))
        run_in_range(&own, fault);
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
