#include "formats/media/video.h"

#include "formats/io/memory.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/channel_layout.h>
#include <libswresample/swresample.h>
#include <libswscale/swscale.h>

/* AAC has only a few rates, and a console's is not among them. */
enum { SOUND_SAMPLES_PER_SECOND = 48000, SOUND_BITS_PER_SECOND = 192000 };

/* The picture or the sound. */
typedef struct {
    AVCodecContext *encoder;
    AVStream *stream;
    AVFrame *frame;
    int64_t count; /* of the frames or the samples sent */
} channel_t;

struct video {
    const char *name;
    AVFormatContext *container;
    channel_t picture, sound;
    int waiting_samples; /* in the sound's frame */
    struct SwsContext *converter;
    SwrContext *resampler;
    AVPacket *packet;
};

static bool check(const video_t *video, int result, const char *doing, fault_t *fault)
{
    return result >= 0 || FAIL(fault, "%s: %s: %s", video->name, doing, av_err2str(result));
}

static bool open_encoder(video_t *video, const video_options_t *options, fault_t *fault)
{
    const AVCodec *codec = avcodec_find_encoder_by_name("libx264");
    if (codec == NULL)
        return FAIL(fault, "%s: this system's libavcodec lacks the libx264 encoder", video->name);
    AVCodecContext *encoder = video->picture.encoder =
        memory_require(avcodec_alloc_context3(codec));
    encoder->width = options->width;
    encoder->height = options->height;
    encoder->time_base = (AVRational){1, options->frames_per_second};
    encoder->framerate = av_inv_q(encoder->time_base);
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->thread_count = 0;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    AVDictionary *settings = NULL;
    av_dict_set(&settings, "preset", options->preset, 0);
    av_dict_set_int(&settings, "crf", options->crf, 0);
    const int result = avcodec_open2(encoder, codec, &settings);
    av_dict_free(&settings);
    return check(video, result, "cannot start the encoder", fault);
}

static bool open_converter(video_t *video, fault_t *fault)
{
    enum { UNCHANGED = 1 << 16 }; /* contrast and saturation */
    const int width = video->picture.encoder->width;
    const int height = video->picture.encoder->height;
    video->converter = memory_require(
        sws_getContext(width, height, AV_PIX_FMT_0RGB32, width, height, AV_PIX_FMT_YUV420P,
                       SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL));
    /* Left to itself, swscale would use BT.601 whatever the tags say. */
    const int *bt709 = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(video->converter, bt709, 1, bt709, 0, 0, UNCHANGED, UNCHANGED);
    AVFrame *frame = video->picture.frame = memory_require(av_frame_alloc());
    frame->format = AV_PIX_FMT_YUV420P;
    frame->width = width;
    frame->height = height;
    return check(video, av_frame_get_buffer(frame, 0), "cannot allocate a frame", fault);
}

static bool open_sound(video_t *video, int samples_per_second, fault_t *fault)
{
    const AVCodec *codec = avcodec_find_encoder_by_name("aac");
    if (codec == NULL)
        return FAIL(fault, "%s: this system's libavcodec lacks the aac encoder; try --no-audio",
                    video->name);
    AVCodecContext *encoder = video->sound.encoder = memory_require(avcodec_alloc_context3(codec));
    AVFrame *frame = video->sound.frame = memory_require(av_frame_alloc());
    frame->format = encoder->sample_fmt = AV_SAMPLE_FMT_FLTP;
    encoder->sample_rate = SOUND_SAMPLES_PER_SECOND;
    encoder->time_base = (AVRational){1, SOUND_SAMPLES_PER_SECOND};
    encoder->bit_rate = SOUND_BITS_PER_SECOND;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
#ifdef AV_CHANNEL_LAYOUT_STEREO
    frame->ch_layout = encoder->ch_layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;
    swr_alloc_set_opts2(&video->resampler, &encoder->ch_layout, encoder->sample_fmt,
                        encoder->sample_rate, &encoder->ch_layout, AV_SAMPLE_FMT_S16,
                        samples_per_second, 0, NULL);
#else /* before FFmpeg 5.1 */
    frame->channel_layout = encoder->channel_layout = AV_CH_LAYOUT_STEREO;
    frame->channels = encoder->channels = 2;
    video->resampler =
        swr_alloc_set_opts(NULL, AV_CH_LAYOUT_STEREO, encoder->sample_fmt, encoder->sample_rate,
                           AV_CH_LAYOUT_STEREO, AV_SAMPLE_FMT_S16, samples_per_second, 0, NULL);
#endif
    if (!check(video, swr_init(memory_require(video->resampler)), "cannot convert the sound",
               fault) ||
        !check(video, avcodec_open2(encoder, codec, NULL), "cannot start the sound's encoder",
               fault))
        return false;
    frame->nb_samples = encoder->frame_size;
    return check(video, av_frame_get_buffer(frame, 0), "cannot allocate a frame", fault);
}

static int add_stream(AVFormatContext *container, channel_t *channel)
{
    channel->stream = memory_require(avformat_new_stream(container, NULL));
    channel->stream->time_base = channel->encoder->time_base;
    channel->stream->avg_frame_rate = channel->encoder->framerate;
    return avcodec_parameters_from_context(channel->stream->codecpar, channel->encoder);
}

static bool open_container(video_t *video, const char *path, fault_t *fault)
{
    /* The prefix keeps a colon in the path from being taken for a protocol. */
    char *url = memory_format("file:%s", path);
    int result = avformat_alloc_output_context2(&video->container, NULL, "mp4", url);
    if (result >= 0)
        result = avio_open(&video->container->pb, url, AVIO_FLAG_WRITE);
    free(url);
    if (!check(video, result, "cannot open", fault))
        return false;
    AVDictionary *settings = NULL;
    av_dict_set(&settings, "movflags", "+faststart", 0);
    result = add_stream(video->container, &video->picture);
    if (result >= 0 && video->sound.encoder != NULL)
        result = add_stream(video->container, &video->sound);
    if (result >= 0)
        result = avformat_write_header(video->container, &settings);
    av_dict_free(&settings);
    return check(video, result, "cannot write", fault);
}

video_t *video_open(const output_t *output, const video_options_t *options, fault_t *fault)
{
    av_log_set_level(AV_LOG_QUIET);
    video_t *video = memory_zeroed(1, sizeof *video);
    video->name = output->name;
    video->packet = memory_require(av_packet_alloc());
    if (open_encoder(video, options, fault) && open_converter(video, fault) &&
        (options->samples_per_second == 0 ||
         open_sound(video, options->samples_per_second, fault)) &&
        open_container(video, output->draft_path, fault))
        return video;
    video_close(video, false, fault);
    return NULL;
}

/* Sends a channel's frame, which holds `count` pictures or samples. A count of 0 drains it. */
static bool encode(video_t *video, channel_t *channel, int count, fault_t *fault)
{
    AVPacket *packet = video->packet;
    channel->frame->pts = channel->count;
    channel->count += count;
    int result = avcodec_send_frame(channel->encoder, count != 0 ? channel->frame : NULL);
    while (result >= 0 && (result = avcodec_receive_packet(channel->encoder, packet)) >= 0) {
        /* Without a duration, players drop the last picture. */
        if (channel == &video->picture)
            packet->duration = 1;
        packet->stream_index = channel->stream->index;
        av_packet_rescale_ts(packet, channel->encoder->time_base, channel->stream->time_base);
        if (!check(video, av_interleaved_write_frame(video->container, packet), "cannot write",
                   fault))
            return false;
    }
    if (result != AVERROR(EAGAIN) && result != AVERROR_EOF)
        return check(video, result, "cannot encode", fault);
    return check(video, av_frame_make_writable(channel->frame), "cannot allocate a frame", fault);
}

bool video_add(video_t *video, const picture_t *picture, fault_t *fault)
{
    const AVFrame *frame = video->picture.frame;
    const uint8_t *planes[4] = {(const uint8_t *)picture->pixels};
    const int strides[4] = {picture->width * (int)sizeof(colour_t)};
    sws_scale(video->converter, planes, strides, 0, picture->height, frame->data, frame->linesize);
    return encode(video, &video->picture, 1, fault);
}

static bool send_waiting_samples(video_t *video, fault_t *fault)
{
    const int count = video->sound.frame->nb_samples = video->waiting_samples;
    video->waiting_samples = 0;
    return encode(video, &video->sound, count, fault);
}

/* The resampler keeps what does not fit the frame. NULL samples drain it. */
bool video_add_sound(video_t *video, const stereo_t samples[], size_t count, fault_t *fault)
{
    const AVFrame *frame = video->sound.frame;
    const uint8_t *source = (const uint8_t *)samples;
    for (int fresh = (int)count;; fresh = 0) {
        const size_t used_bytes = (size_t)video->waiting_samples * sizeof(float);
        uint8_t *planes[2] = {frame->data[0] + used_bytes, frame->data[1] + used_bytes};
        const int made =
            swr_convert(video->resampler, planes, frame->nb_samples - video->waiting_samples,
                        samples != NULL ? &source : NULL, fresh);
        if (!check(video, made, "cannot convert the sound", fault))
            return false;
        video->waiting_samples += made;
        if (video->waiting_samples < frame->nb_samples)
            return true;
        if (!send_waiting_samples(video, fault))
            return false;
    }
}

static bool finish(video_t *video, fault_t *fault)
{
    return (video->resampler == NULL || video_add_sound(video, NULL, 0, fault)) &&
           (video->waiting_samples == 0 || send_waiting_samples(video, fault)) &&
           (video->sound.encoder == NULL || encode(video, &video->sound, 0, fault)) &&
           encode(video, &video->picture, 0, fault) &&
           check(video, av_write_trailer(video->container), "cannot write", fault);
}

static void free_channel(channel_t *channel)
{
    avcodec_free_context(&channel->encoder);
    av_frame_free(&channel->frame);
}

bool video_close(video_t *video, bool keep, fault_t *fault)
{
    bool ok = keep && finish(video, fault);
    if (video->container != NULL) {
        const int result = avio_closep(&video->container->pb);
        ok = ok && check(video, result, "cannot write", fault);
    }
    avformat_free_context(video->container);
    free_channel(&video->picture);
    free_channel(&video->sound);
    sws_freeContext(video->converter);
    swr_free(&video->resampler);
    av_packet_free(&video->packet);
    free(video);
    return ok;
}
