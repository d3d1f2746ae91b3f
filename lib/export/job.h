/* What to make of each input, and the export of one input to one output. */
#ifndef LIB_EXPORT_JOB_H
#define LIB_EXPORT_JOB_H

#include "formats/media/video.h"
#include "formats/series/float_bits.h"
#include "lib/film/film.h"
#include "lib/outing/outing_set.h"
#include "lib/playback/end_times.h"
#include "lib/staging/staging.h"

/* The video containers come first, with the values of container_t. */
typedef enum {
    EXPORT_WAV = CONTAINER_COUNT,
    EXPORT_CSV,
    EXPORT_JSON_LINES,
    EXPORT_GHOST,
    EXPORT_REPORT,
    EXPORT_PLAYER,
    EXPORT_SCENE,
    EXPORT_TAPE,
    EXPORT_TRACE,
    EXPORT_FORMAT_COUNT,
} export_format_t;

extern const char *const export_format_names[EXPORT_FORMAT_COUNT + 1];

typedef struct export_job export_job_t;

/* A setting that affects the output, as text. The value of a "ghost" is a path, or "best". */
typedef struct {
    const char *name, *value;
} export_parameter_t;

typedef struct {
    export_format_t format;
    clip_range_t range;        /* telemetry has every car, unless this names one */
    shot_list_t shots;         /* in place of the range, unless it is empty */
    lap_settings_t laps;       /* for a log */
    staging_request_t staging; /* its ghosts alone */
    render_settings_t render;
    video_options_t video;
    int32_t speed_percent;
    int32_t tune;
    uint32_t frame_interval;
    int32_t shard, shard_count; /* from 0; a count of 0 if there are no shards */
    const float_rule_t *float_rules;
    size_t float_rule_count;
    bool has_all_fields, has_chapters;
    bool replaces_any, replaces_stale; /* of the outputs that exist */
    char **pieces;                     /* of a video, to be joined in place of drawing */
    size_t piece_count;
    const export_parameter_t *parameters; /* hashed, to tell when an output is stale */
    size_t parameter_count;

    /* The front end supplies these, so the library needs no video encoder. Any thread may call
     * them. `load_reference` adds the ghost, if any, that a report compares `own` with;
     * `load_ghosts_beside` adds any number. */
    void (*write_video)(const export_job_t *job, replay_t *replay, const ghost_set_t *ghosts,
                        fault_t *fault);
    bool (*load_ghosts)(const void *context, ghost_set_t *ghosts, const replay_t *replay,
                        fault_t *fault);
    bool (*load_reference)(const void *context, ghost_set_t *ghosts, const ghost_t *own,
                           fault_t *fault);
    bool (*load_ghosts_beside)(const void *context, ghost_set_t *ghosts, const ghost_t *own,
                               fault_t *fault);
    void (*warn)(const fault_t *warning);
    const void *context;
} export_settings_t;

static inline bool export_is_video(const export_settings_t *settings)
{
    return (int)settings->format < CONTAINER_COUNT;
}

struct export_job {
    const export_settings_t *settings;
    const char *input, *output;
    size_t threads; /* that may draw */
    progress_listener_t progress;
    bool is_piece; /* only the settings' shard of a video */

    /* For export_job_update. */
    bool output_is_stale;
    bool (*approve)(void *context, const char *draft_path, fault_t *fault); /* as in output_t */
    void *approval_context;
};

static inline unsigned export_job_output_flags(const export_job_t *job)
{
    return job->settings->replaces_any || job->output_is_stale ? OUTPUT_REPLACE : 0;
}

bool export_job_open_output(output_t *output, const export_job_t *job, fault_t *fault);

/* Leaves a fault if it fails, or if the input is cut short; the output is then still written. */
void export_job_run(const export_job_t *job, fault_t *fault);

/* A hash of all that decides the output: the input, any ghosts, the parameters and the version. */
bool export_job_hash(const export_job_t *job, uint64_t *stamp, fault_t *fault);

/* Runs the job unless its output is up to date, and returns whether it ran. */
bool export_job_update(const export_job_t *job, fault_t *fault);

/* The last tick of a replay that can be read; 0 for any other file. */
int64_t export_last_tick(const char *path);

#endif
