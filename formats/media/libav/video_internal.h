/* Shared by the files of the video writer. An int that is returned is FFmpeg's error code. */
#ifndef FORMATS_MEDIA_LIBAV_VIDEO_INTERNAL_H
#define FORMATS_MEDIA_LIBAV_VIDEO_INTERNAL_H

#include "formats/io/memory.h"
#include "formats/media/video.h"

#include <libavcodec/avcodec.h>
#include <libavfilter/avfilter.h>
#include <libavformat/avformat.h>
#include <libswresample/swresample.h>

static inline bool av_check(const char *name, int result, const char *doing, fault_t *fault)
{
    return result >= 0 || FAIL(fault, "%s: %s: %s", name, doing, av_err2str(result));
}

struct video_frame {
    AVFrame *image;
};

AVFrame *picture_allocate(const video_options_t *options);

/* Each leaves an encoder to be freed, whether or not it succeeds. */
bool picture_open_encoder(AVCodecContext **opened, const video_options_t *options, fault_t *fault);

typedef struct {
    AVCodecContext *encoder;
    SwrContext *resampler;
    AVFrame *frame;
    int waiting_samples; /* in the frame */
} audio_encoder_t;

bool audio_encoder_open(audio_encoder_t *audio, const video_options_t *options, fault_t *fault);
void audio_encoder_free(audio_encoder_t *audio);

/* Resamples into the frame, and returns whether that is full; the rest is kept for the next call.
 * NULL samples drain it. */
int audio_encoder_fill(audio_encoder_t *audio, const stereo_t samples[], size_t count);

/* Gives each picture of a GIF the 256 colours that suit it best. */
typedef struct {
    AVFilterGraph *graph;
    AVFilterContext *source, *sink;
} gif_palette_t;

int gif_palette_open(gif_palette_t *palette, const video_options_t *options);

/* The pieces of a video, read in order as one. */
typedef struct {
    char **paths;
    size_t count, next;
    AVFormatContext *piece;
    int64_t frames, frames_before; /* in all so far, and before this piece */
    AVRational frame_time;
} piece_reader_t;

/* Close them whether or not this succeeds. */
bool piece_reader_open(piece_reader_t *pieces, char *const paths[], size_t count,
                       const video_options_t *options, fault_t *fault);
void piece_reader_close(piece_reader_t *pieces);

/* The packet's times are in frames of the whole. At the end it returns false, with no fault. */
bool piece_reader_next(piece_reader_t *pieces, AVPacket *packet, fault_t *fault);

#endif
