#include "cli/export/video/overlay_writer.h"

bool overlay_writer_run(dashboard_clip_t *clip, const video_options_t *options, const char *path,
                        unsigned flags, progress_listener_t progress, fault_t *fault)
{
    output_t output;
    if (!video_check(options, fault) ||
        !output_open(&output, path, flags | OUTPUT_BINARY | OUTPUT_SEEKABLE, fault))
        return false;
    video_t *video = video_open(&output, options, fault);
    video_frame_t *frame = video_frame_create(options);
    bool ok = video != NULL;
    for (int64_t i = 0; ok && i < clip->frame_count; i++) {
        progress_notify(progress, i, clip->frame_count);
        video_frame_fill(frame, dashboard_clip_draw(clip, i));
        ok = video_add(video, frame, fault);
    }
    progress_notify(progress, PROGRESS_ENDED, 0);
    video_frame_free(frame);
    return output_close(&output, video != NULL && video_close(video, ok, fault), fault);
}
