#ifndef CLI_EXPORT_EXPORT_H
#define CLI_EXPORT_EXPORT_H

#include "cli/common/clip.h"
#include "cli/common/easel.h"
#include "formats/media/video.h"
#include "formats/series/series.h"
#include "formats/telemetry/sheet.h"

/* The first are the containers of video, in their order. */
typedef enum {
    FORMAT_WAV = CONTAINER_COUNT,
    FORMAT_CSV,
    FORMAT_JSON_LINES,
    FORMAT_GHOST,
    FORMAT_REPORT,
    FORMAT_SCENE,
    FORMAT_TAPE,
    FORMAT_TRACE,
    FORMAT_COUNT,
} format_t;

extern const char *const format_names[FORMAT_COUNT + 1];

/* What the options ask to be made of each input. */
typedef struct {
    const arguments_t *arguments;
    format_t format;
    range_t range;
    framing_t framing;
    video_options_t video;
    int32_t speed_percent;
    int32_t tune;
    uint32_t frame_interval;
    int32_t shard, shard_count; /* from 0; a count of 0 if there are no shards */
} order_t;

order_t order_from_options(const arguments_t *arguments);

static inline bool order_is_video(const order_t *order)
{
    return (int)order->format < CONTAINER_COUNT;
}

/* One input and its output. */
typedef struct {
    const order_t *order;
    const char *input, *output;
    unsigned flags;             /* of output_open */
    size_t threads;             /* that may draw */
    bool is_piece;              /* only the order's shard of it */
    progress_t *batch_progress; /* or NULL to show its own */
    bool (*approve)(void *context, const char *draft_path, fault_t *fault); /* as in output_t */
    void *approval_context;
} job_t;

bool job_open_output(output_t *output, const job_t *job, fault_t *fault);

/* Leaves a fault if it fails, or if the input is cut short; the output is then still written. */
void job_run(const job_t *job, fault_t *fault);

/* A hash of all that decides the output: the input, any ghosts, the options and the version. */
bool job_stamp(const job_t *job, uint64_t *stamp, fault_t *fault);

/* Runs the job unless its output is up to date, and returns whether it ran. */
bool job_update(const job_t *job, fault_t *fault);

/* The last tick of a replay that can be read; 0 for any other file. */
int64_t last_tick_of(const char *path);

/* The whole of --out-dir. */
verdict_t batch_run(const order_t *order);

/* A build without FFmpeg's libraries has these two from absent.c. */
bool export_can_film(const order_t *order, fault_t *fault);
void export_video(const job_t *job, replay_t *replay, fault_t *fault);

/* One tick's sound. Returns how many samples that is. */
size_t export_hear(stereo_t samples[MAX_TICK_SAMPLES], const clip_t *clip, const order_t *order);

/* Each writes to an open output. */
void export_wav(output_t *output, clip_t *clip, const order_t *order, fault_t *fault);
void export_ghost(output_t *output, clip_t *clip, fault_t *fault);

/* Of a replay or a ghost. */
void export_scene(output_t *output, series_t *series, const range_t *range, fault_t *fault);

/* Against the ghost that --ghost names, or else against its own best lap. */
void export_report(const job_t *job, fault_t *fault);

/* `only_followed` leaves out the other cars. */
void export_sheet(output_t *output, clip_t *clip, sheet_style_t style, bool all_fields,
                  bool only_followed, fault_t *fault);

void export_series_sheet(output_t *output, series_t *series, const range_t *range,
                         sheet_style_t style, bool only_followed, fault_t *fault);

#endif
