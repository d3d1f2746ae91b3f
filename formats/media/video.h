/* MP4 through FFmpeg's libraries: H.264, yuv420p, tagged BT.709, with its index first; and AAC. */
#ifndef FORMATS_MEDIA_VIDEO_H
#define FORMATS_MEDIA_VIDEO_H

#include "engine/art/picture.h"
#include "engine/sound/sound.h"
#include "formats/io/output.h"

typedef struct {
    int32_t width, height; /* both even */
    int32_t frames_per_second;
    const char *preset;
    int32_t crf;
    int32_t samples_per_second; /* 0 for no sound */
} video_options_t;

typedef struct video video_t;

/* The output must be OUTPUT_SEEKABLE, and stays the caller's to close. Returns NULL on a fault. */
video_t *video_open(const output_t *output, const video_options_t *options, fault_t *fault);

bool video_add(video_t *video, const picture_t *picture, fault_t *fault);
bool video_add_sound(video_t *video, const stereo_t samples[], size_t count, fault_t *fault);

/* Finishes the file if `keep` is set, and frees the video. */
bool video_close(video_t *video, bool keep, fault_t *fault);

#endif
