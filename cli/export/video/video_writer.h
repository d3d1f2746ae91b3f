/* Video export. A build without FFmpeg's libraries takes these from absent.c. */
#ifndef CLI_EXPORT_VIDEO_VIDEO_WRITER_H
#define CLI_EXPORT_VIDEO_VIDEO_WRITER_H

#include "lib/export/job.h"

/* Whether this build can encode what the settings ask for. */
bool video_writer_check(const export_settings_t *settings, fault_t *fault);

/* The `write_video` of export_settings_t. */
void video_writer_run(const export_job_t *job, replay_t *replay, const ghost_set_t *ghosts,
                      fault_t *fault);

#endif
