#ifndef CLI_EXPORT_VIDEO_OVERLAY_WRITER_H
#define CLI_EXPORT_VIDEO_OVERLAY_WRITER_H

#include "formats/media/video.h"
#include "lib/dashboard/dashboard_clip.h"

/* Writes a dashboard's frames as a video. `flags` are those of output_open. */
bool overlay_writer_run(dashboard_clip_t *clip, const video_options_t *options, const char *path,
                        unsigned flags, progress_listener_t progress, fault_t *fault);

#endif
