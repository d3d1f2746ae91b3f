/* Hands one input to the writer that its kind and the format call for. */
#include "cli/export/export.h"
#include "formats/replay/tape.h"

bool job_open_output(output_t *output, const job_t *job, fault_t *fault)
{
    static const unsigned flags[FORMAT_COUNT] = {[FORMAT_WAV] = OUTPUT_BINARY | OUTPUT_SEEKABLE,
                                                 [FORMAT_GHOST] = OUTPUT_BINARY,
                                                 [FORMAT_SCENE] = OUTPUT_BINARY | OUTPUT_SEEKABLE,
                                                 [FORMAT_TAPE] = OUTPUT_BINARY,
                                                 [FORMAT_TRACE] = OUTPUT_BINARY};
    const order_t *order = job->order;
    unsigned own_flags = flags[order->format];
    if (order_is_video(order))
        own_flags = OUTPUT_BINARY | (order->video.container != CONTAINER_Y4M ? OUTPUT_SEEKABLE : 0);
    if (!output_open(output, job->output, job->flags | own_flags, fault))
        return false;
    output->approve = job->approve;
    output->approval_context = job->approval_context;
    return true;
}

static sheet_style_t style_of(const order_t *order)
{
    return order->format == FORMAT_CSV ? SHEET_CSV : SHEET_JSON_LINES;
}

static void export_clip(const job_t *job, replay_t *replay, fault_t *fault)
{
    const order_t *order = job->order;
    clip_t clip;
    output_t output;
    if (!clip_open(&clip, replay, &order->range,
                   order->format == FORMAT_WAV ? CLIP_OF_FRAMES : CLIP_OF_STATES, fault) ||
        !job_open_output(&output, job, fault))
        return;
    progress_join(&clip.progress, job->batch_progress);
    if (order->format == FORMAT_WAV)
        export_wav(&output, &clip, order, fault);
    else if (order->format == FORMAT_GHOST)
        export_ghost(&output, &clip, fault);
    else
        export_sheet(&output, &clip, style_of(order), option_given(order->arguments, "all-fields"),
                     option_given(order->arguments, "follow"), fault);
    output_close(&output, fault_is_benign(fault), fault);
}

static void export_for_port(const job_t *job, replay_t *replay, fault_t *fault)
{
    const order_t *order = job->order;
    const framing_t *framing = &order->framing;
    int32_t car = order->range.car;
    if (!replay_resolve_car(replay, &car, fault))
        return;
    const uint32_t request[TAPE_HEADER_NUMBERS] = {
        [TAPE_FRAME_INTERVAL] = order->frame_interval,
        [TAPE_MODEL] = framing->machines[0],
        [TAPE_VIEW] = framing->view,
        [TAPE_CAR] = (uint32_t)car,
        [TAPE_HIDES_HUD] = framing->hud.is_hidden,
        [TAPE_WIDTH] = (uint32_t)framing->width,
        [TAPE_HEIGHT] = (uint32_t)framing->height,
    };
    output_t output;
    if (!job_open_output(&output, job, fault))
        return;
    if (order->format == FORMAT_TAPE)
        tape_write(&output, replay, order->range.to, request, fault);
    else
        trace_write(&output, replay, order->range.to, fault);
    output_close(&output, fault_is_benign(fault), fault);
}

static void export_other(const job_t *job, series_t *series, fault_t *fault)
{
    const order_t *order = job->order;
    const arguments_t *arguments = order->arguments;
    output_t output;
    if (order->format != FORMAT_CSV && order->format != FORMAT_JSON_LINES) {
        fault_set(fault, VERDICT_ERROR, "%s: this is %s, which gives only csv%s", series->name,
                  series_kind_name(series),
                  series->ghost != NULL ? ", jsonl, html and glb" : " and jsonl");
    } else if (option_suits_series(arguments, "from", series, fault) &&
               option_suits_series(arguments, "to", series, fault) &&
               job_open_output(&output, job, fault)) {
        if (series->kind == SERIES_TRACE)
            series_turn_into_telemetry(series, false);
        export_series_sheet(&output, series, &order->range, style_of(order),
                            option_given(arguments, "follow"), fault);
        output_close(&output, fault_is_benign(fault), fault);
    }
}

static void export_series(const job_t *job, series_t *series, fault_t *fault)
{
    const order_t *order = job->order;
    output_t output;
    if (order->format == FORMAT_SCENE && (series->replay != NULL || series->ghost != NULL)) {
        if (!job_open_output(&output, job, fault))
            return;
        export_scene(&output, series, &order->range, fault);
        output_close(&output, fault_is_benign(fault), fault);
    } else if (series->replay == NULL) {
        export_other(job, series, fault);
    } else if (order_is_video(order)) {
        export_video(job, series->replay, fault);
    } else if (order->format >= FORMAT_TAPE) {
        export_for_port(job, series->replay, fault);
    } else {
        export_clip(job, series->replay, fault);
    }
}

void job_run(const job_t *job, fault_t *fault)
{
    series_t *series = NULL;
    if (job->order->format == FORMAT_REPORT)
        export_report(job, fault);
    else if ((series = series_open(job->input, fault)) != NULL)
        export_series(job, series, fault);
    series_close(series);
}

int64_t last_tick_of(const char *path)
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
