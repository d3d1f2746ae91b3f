/* What to make of each input. */
#ifndef LIB_EXPORT_EXPORT_SETTINGS_H
#define LIB_EXPORT_EXPORT_SETTINGS_H

#include "formats/media/video.h"
#include "lib/ghosts/ghost_set.h"
#include "lib/playback/clip.h"
#include "lib/render/render_settings.h"

/* The video containers come first, with the values of container_t. */
typedef enum {
    EXPORT_WAV = CONTAINER_COUNT,
    EXPORT_CSV,
    EXPORT_JSON_LINES,
    EXPORT_GHOST,
    EXPORT_REPORT,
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
    clip_range_t range; /* telemetry has every car, unless this names one */
    render_settings_t render;
    video_options_t video;
    int32_t speed_percent;
    int32_t tune;
    uint32_t frame_interval;
    int32_t shard, shard_count; /* from 0; a count of 0 if there are no shards */
    bool has_all_fields, has_chapters;
    bool replaces_any, replaces_stale; /* of the outputs that exist */
    char **pieces;                     /* of a video, to be joined in place of drawing */
    size_t piece_count;
    const export_parameter_t *parameters; /* hashed, to tell when an output is stale */
    size_t parameter_count;

    /* The front end supplies these, so the library needs no video encoder. Any thread may call
     * them. `load_reference` adds the ghost, if any, that a report compares `own` with. */
    void (*write_video)(const void *context, const export_job_t *job, replay_t *replay,
                        fault_t *fault);
    bool (*load_reference)(const void *context, ghost_set_t *ghosts, const ghost_t *own,
                           fault_t *fault);
    const void *context;
} export_settings_t;

static inline bool export_is_video(const export_settings_t *settings)
{
    return (int)settings->format < CONTAINER_COUNT;
}

#endif
