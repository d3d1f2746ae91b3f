/* Resamples a video's sound, and opens the encoder that its container needs. */
#include "formats/media/libav/video_internal.h"

#include <libavutil/channel_layout.h>

/* The encoders have only a few rates, and a console's is not among them. */
enum { SAMPLES_PER_SECOND = 48000, BITS_PER_SECOND = 192000 };

bool audio_encoder_open(audio_encoder_t *audio, const video_options_t *options, fault_t *fault)
{
    static const char *const names[CONTAINER_COUNT] = {"aac", "flac", "libopus"};
    const char *name = names[options->container];
    const AVCodec *codec = avcodec_find_encoder_by_name(name);
    if (codec == NULL)
        return FAIL(fault, "this system's libavcodec lacks the %s encoder; try --no-audio", name);
    AVCodecContext *encoder = audio->encoder = memory_require(avcodec_alloc_context3(codec));
    AVFrame *frame = audio->frame = memory_require(av_frame_alloc());
    frame->format = encoder->sample_fmt =
        options->container == CONTAINER_MP4 ? AV_SAMPLE_FMT_FLTP : AV_SAMPLE_FMT_S16;
    encoder->sample_rate = SAMPLES_PER_SECOND;
    encoder->time_base = (AVRational){1, SAMPLES_PER_SECOND};
    encoder->bit_rate = BITS_PER_SECOND;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    /* Only the ratio of the two rates matters. */
#ifdef AV_CHANNEL_LAYOUT_STEREO
    frame->ch_layout = encoder->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    swr_alloc_set_opts2(&audio->resampler, &encoder->ch_layout, encoder->sample_fmt,
                        100 * SAMPLES_PER_SECOND, &encoder->ch_layout, AV_SAMPLE_FMT_S16,
                        options->samples_per_100_seconds, 0, NULL);
#else /* before FFmpeg 5.1 */
    frame->channel_layout = encoder->channel_layout = AV_CH_LAYOUT_STEREO;
    frame->channels = encoder->channels = 2;
    audio->resampler = swr_alloc_set_opts(
        NULL, AV_CH_LAYOUT_STEREO, encoder->sample_fmt, 100 * SAMPLES_PER_SECOND,
        AV_CH_LAYOUT_STEREO, AV_SAMPLE_FMT_S16, options->samples_per_100_seconds, 0, NULL);
#endif
    if (!av_check(name, swr_init(memory_require(audio->resampler)), "cannot convert the sound",
                  fault) ||
        !av_check(name, avcodec_open2(encoder, codec, NULL), "cannot start", fault))
        return false;
    frame->nb_samples = encoder->frame_size;
    return av_check(name, av_frame_get_buffer(frame, 0), "cannot allocate a frame", fault);
}

void audio_encoder_free(audio_encoder_t *audio)
{
    avcodec_free_context(&audio->encoder);
    av_frame_free(&audio->frame);
    swr_free(&audio->resampler);
}

int audio_encoder_fill(audio_encoder_t *audio, const stereo_t samples[], size_t count)
{
    _Static_assert(sizeof(stereo_t) == sizeof(float),
                   "a sample takes as much of a plane in either format");
    AVFrame *frame = audio->frame;
    const uint8_t *source = (const uint8_t *)samples;
    int result = av_frame_make_writable(frame);
    if (result < 0)
        return result;
    const size_t used_bytes = (size_t)audio->waiting_samples * sizeof(stereo_t);
    uint8_t *planes[2] = {frame->data[0] + used_bytes,
                          frame->data[1] != NULL ? frame->data[1] + used_bytes : NULL};
    result = swr_convert(audio->resampler, planes, frame->nb_samples - audio->waiting_samples,
                         samples != NULL ? &source : NULL, (int)count);
    if (result < 0)
        return result;
    audio->waiting_samples += result;
    return audio->waiting_samples == frame->nb_samples;
}
