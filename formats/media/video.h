/* Video through FFmpeg's libraries. What is not lossless or a GIF is yuv420p, tagged BT.709. */
#ifndef FORMATS_MEDIA_VIDEO_H
#define FORMATS_MEDIA_VIDEO_H

#include "engine/art/picture_buffer.h"
#include "engine/sound/sound.h"
#include "formats/io/output.h"

typedef enum {
    CONTAINER_MP4,
    CONTAINER_MKV,
    CONTAINER_WEBM,
    CONTAINER_GIF,
    CONTAINER_Y4M,
    CONTAINER_COUNT
} container_t;
typedef enum {
    CODEC_H264,
    CODEC_H265,
    CODEC_VP9,
    CODEC_AV1,
    CODEC_FFV1,
    CODEC_GIF,
    CODEC_RAW,
    CODEC_PRORES, /* 4444, with alpha; it makes an MP4 a QuickTime file */
    CODEC_COUNT
} codec_t;

enum { PRESET_COUNT = 9, MAX_NOTE_BYTES = 64, MAX_VIDEO_HOURS = 24 };

#define PRESET_NAMES \
    "ultrafast", "superfast", "veryfast", "faster", "fast", "medium", "slow", "slower", "veryslow"

typedef struct {
    container_t container;
    codec_t codec;
    int32_t width, height;
    int32_t frames, seconds; /* the rate, as a fraction */
    int32_t preset, crf;
    int32_t samples_per_100_seconds; /* as the sound is to be played; 0 for none */
    bool has_alpha;                  /* of VP9 or ProRes; see alpha.h */
    const char *title;               /* or NULL */
    char note[MAX_NOTE_BYTES];       /* kept in the file, for a piece to be known by */
} video_options_t;

static inline bool codec_is_yuv(codec_t codec)
{
    return codec != CODEC_FFV1 && codec != CODEC_GIF;
}

/* Tries the encoders, so that what is missing is known before any work. Call it first. */
bool video_check(const video_options_t *options, fault_t *fault);

/* A picture in the encoder's form. Each may be filled on a thread of its own. */
typedef struct video_frame video_frame_t;

video_frame_t *video_frame_create(const video_options_t *options);
void video_frame_fill(video_frame_t *frame, const picture_t *picture);
void video_frame_free(video_frame_t *frame);

typedef struct video video_t;

/* The output must be OUTPUT_SEEKABLE unless it is Y4M, and stays the caller's to close. Returns
 * NULL on a fault. */
video_t *video_open(const output_t *output, const video_options_t *options, fault_t *fault);

/* The same, for a video whose pictures are copied from pieces. Each piece's note must be that of
 * the options, and then I/N. They may be in any order, and must outlive the video. */
video_t *video_open_joined(const output_t *output, const video_options_t *options,
                           char *const pieces[], size_t count, fault_t *fault);

/* Adds a frame, whose contents are then lost. NULL repeats the last, or takes the pieces' next. */
bool video_add(video_t *video, video_frame_t *frame, fault_t *fault);
bool video_add_sound(video_t *video, const stereo_t samples[], size_t count, fault_t *fault);

/* It begins with the next frame. A video with only one chapter has none. */
void video_add_chapter(video_t *video, const char *title);

/* Finishes the file if `keep` is set, and frees the video. */
bool video_close(video_t *video, bool keep, fault_t *fault);

#endif
