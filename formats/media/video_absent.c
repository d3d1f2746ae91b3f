/* Stands in for video.c in a build without FFmpeg's libraries. */
#include "formats/media/video.h"

static bool refuse(fault_t *fault)
{
    return FAIL(fault, "this build cannot write video: install libavcodec-dev, libavformat-dev, "
                       "libswscale-dev and libswresample-dev, then build again");
}

video_t *video_open(const output_t *output, const video_options_t *options, fault_t *fault)
{
    (void)output;
    (void)options;
    refuse(fault);
    return NULL;
}

bool video_add(video_t *video, const picture_t *picture, fault_t *fault)
{
    (void)video;
    (void)picture;
    return refuse(fault);
}

bool video_add_sound(video_t *video, const stereo_t samples[], size_t count, fault_t *fault)
{
    (void)video;
    (void)samples;
    (void)count;
    return refuse(fault);
}

bool video_close(video_t *video, bool keep, fault_t *fault)
{
    (void)video;
    (void)keep;
    return refuse(fault);
}
