/* Stands in for the rest of this folder in a build without FFmpeg's libraries. */
#include "cli/export/video/video_writer.h"

bool video_writer_check(const export_settings_t *settings, fault_t *fault)
{
    (void)settings;
    return FAIL(fault, "this build cannot write video: install libavcodec-dev, libavformat-dev, "
                       "libavfilter-dev and libswresample-dev, then build again");
}

void video_writer_run(const void *context, const export_job_t *job, replay_t *replay,
                      fault_t *fault)
{
    (void)context;
    (void)replay;
    video_writer_check(job->settings, fault);
}
