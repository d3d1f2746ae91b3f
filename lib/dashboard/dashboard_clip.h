/* The frames of a dashboard for a part of a file. */
#ifndef LIB_DASHBOARD_DASHBOARD_CLIP_H
#define LIB_DASHBOARD_DASHBOARD_CLIP_H

#include "formats/media/png_file.h"
#include "formats/media/video.h"
#include "lib/dashboard/dashboard.h"
#include "lib/outing/outing_set.h"
#include "lib/playback/clip_reader.h"

typedef struct {
    const char *path;
    const char *ghost; /* a path, or what records_alias knows; or NULL */
    lap_settings_t laps;
    clip_range_t range;
    video_options_t video; /* its size and rate */
    bool uses_mph;
} dashboard_request_t;

typedef struct {
    outing_set_t set;
    dashboard_t *dashboard;
    double from_s;
    int32_t frames, seconds;
    int64_t frame_count;
    double first_time_s; /* what the user calls time 0 of the outing */
} dashboard_clip_t;

/* A file that is cut short opens, and leaves a fault. Close the clip whether or not this succeeds.
 */
bool dashboard_clip_open(dashboard_clip_t *clip, const dashboard_request_t *request,
                         fault_t *fault);
void dashboard_clip_close(dashboard_clip_t *clip);

/* Frames count from 0. */
static inline const picture_t *dashboard_clip_draw(dashboard_clip_t *clip, int64_t frame)
{
    return dashboard_draw(clip->dashboard,
                          clip->from_s + (double)(frame * clip->seconds) / clip->frames);
}

/* A pattern with no number takes the first frame alone. `flags` are those of output_open. */
bool dashboard_clip_write_pngs(dashboard_clip_t *clip, const png_pattern_t *pattern, unsigned flags,
                               progress_listener_t progress, fault_t *fault);

#endif
