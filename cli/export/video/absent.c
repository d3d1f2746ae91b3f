/* Stands in for the rest of this folder in a build without FFmpeg's libraries. */
#include "cli/export/video/overlay_writer.h"
#include "cli/export/video/video_writer.h"

bool video_writer_check(const export_settings_t *settings, fault_t *fault)
{
    (void)settings;
    return FAIL(fault, "this build cannot write video: install libavcodec-dev, libavformat-dev, "
                       "libavfilter-dev and libswresample-dev, then build again");
}

void video_writer_run(const export_job_t *job, replay_t *replay, const ghost_set_t *ghosts,
                      fault_t *fault)
{
    (void)ghosts;
    (void)replay;
    video_writer_check(job->settings, fault);
}

bool overlay_writer_run(dashboard_clip_t *clip, const video_options_t *options, const char *path,
                        unsigned flags, progress_listener_t progress, fault_t *fault)
{
    (void)clip;
    (void)options;
    (void)path;
    (void)flags;
    (void)progress;
    return video_writer_check(NULL, fault);
}
