#include "formats/media/video.h"

#include "formats/io/memory.h"

#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libswscale/swscale.h>

struct video {
    const char *name;
    AVFormatContext *container;
    AVStream *stream;
    AVCodecContext *encoder;
    struct SwsContext *converter;
    AVFrame *frame;
    AVPacket *packet;
    int64_t frame_count;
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
    AVCodecContext *encoder = video->encoder = memory_require(avcodec_alloc_context3(codec));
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
    const int width = video->encoder->width;
    const int height = video->encoder->height;
    video->converter = memory_require(
        sws_getContext(width, height, AV_PIX_FMT_0RGB32, width, height, AV_PIX_FMT_YUV420P,
                       SWS_BILINEAR | SWS_ACCURATE_RND, NULL, NULL, NULL));
    /* Left to itself, swscale would use BT.601 whatever the tags say. */
    const int *bt709 = sws_getCoefficients(SWS_CS_ITU709);
    sws_setColorspaceDetails(video->converter, bt709, 1, bt709, 0, 0, UNCHANGED, UNCHANGED);
    video->frame->format = AV_PIX_FMT_YUV420P;
    video->frame->width = width;
    video->frame->height = height;
    return check(video, av_frame_get_buffer(video->frame, 0), "cannot allocate a frame", fault);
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
    video->stream = memory_require(avformat_new_stream(video->container, NULL));
    video->stream->time_base = video->encoder->time_base;
    video->stream->avg_frame_rate = video->encoder->framerate;
    AVDictionary *settings = NULL;
    av_dict_set(&settings, "movflags", "+faststart", 0);
    result = avcodec_parameters_from_context(video->stream->codecpar, video->encoder);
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
    video->frame = memory_require(av_frame_alloc());
    video->packet = memory_require(av_packet_alloc());
    if (open_encoder(video, options, fault) && open_converter(video, fault) &&
        open_container(video, output->draft_path, fault))
        return video;
    video_close(video, false, fault);
    return NULL;
}

/* A frame of NULL drains the encoder. */
static bool encode(video_t *video, const AVFrame *frame, fault_t *fault)
{
    int result = avcodec_send_frame(video->encoder, frame);
    while (result >= 0 && (result = avcodec_receive_packet(video->encoder, video->packet)) >= 0) {
        /* Without a duration, players drop the last frame. */
        video->packet->duration = 1;
        av_packet_rescale_ts(video->packet, video->encoder->time_base, video->stream->time_base);
        if (!check(video, av_interleaved_write_frame(video->container, video->packet),
                   "cannot write", fault))
            return false;
    }
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
           check(video, result, "cannot encode", fault);
}

bool video_add(video_t *video, const picture_t *picture, fault_t *fault)
{
    if (!check(video, av_frame_make_writable(video->frame), "cannot allocate a frame", fault))
        return false;
    const uint8_t *planes[4] = {(const uint8_t *)picture->pixels};
    const int strides[4] = {picture->width * (int)sizeof(colour_t)};
    sws_scale(video->converter, planes, strides, 0, picture->height, video->frame->data,
              video->frame->linesize);
    video->frame->pts = video->frame_count++;
    return encode(video, video->frame, fault);
}

bool video_close(video_t *video, bool keep, fault_t *fault)
{
    bool ok = keep && encode(video, NULL, fault) &&
              check(video, av_write_trailer(video->container), "cannot write", fault);
    if (video->container != NULL) {
        const int result = avio_closep(&video->container->pb);
        ok = ok && check(video, result, "cannot write", fault);
    }
    avformat_free_context(video->container);
    avcodec_free_context(&video->encoder);
    sws_freeContext(video->converter);
    av_frame_free(&video->frame);
    av_packet_free(&video->packet);
    free(video);
    return ok;
}
