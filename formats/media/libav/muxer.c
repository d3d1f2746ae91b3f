/* The container, and the streams that go into it. */
#include "formats/media/libav/video_internal.h"

#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>

typedef struct {
    AVStream *stream;
    AVRational unit; /* of time */
    int64_t count;   /* of the frames or the samples sent */
} muxer_stream_t;

struct video {
    const char *name;
    AVFormatContext *container;
    AVPacket *packet;
    muxer_stream_t picture, sound;
    AVCodecContext *encoder; /* NULL if the pictures come from pieces */
    AVFrame *last_image;
    gif_palette_t palette;
    piece_reader_t pieces;
    audio_encoder_t audio;
};

bool video_check(const video_options_t *options, fault_t *fault)
{
    AVCodecContext *encoder = NULL;
    audio_encoder_t audio = {0};
    av_log_set_level(AV_LOG_QUIET);
    const bool ok =
        picture_open_encoder(&encoder, options, fault) &&
        (options->samples_per_100_seconds == 0 || audio_encoder_open(&audio, options, fault));
    avcodec_free_context(&encoder);
    audio_encoder_free(&audio);
    return ok;
}

static AVCodecParameters *add_stream(video_t *video, muxer_stream_t *channel, AVRational unit)
{
    *channel =
        (muxer_stream_t){memory_require(avformat_new_stream(video->container, NULL)), .unit = unit};
    channel->stream->time_base = unit;
    return channel->stream->codecpar;
}

static int add_streams(video_t *video, const video_options_t *options)
{
    AVCodecParameters *picture =
        add_stream(video, &video->picture, (AVRational){options->seconds, options->frames});
    int result = video->encoder != NULL
                     ? avcodec_parameters_from_context(picture, video->encoder)
                     : avcodec_parameters_copy(picture, video->pieces.piece->streams[0]->codecpar);
    video->picture.stream->avg_frame_rate = av_inv_q(video->picture.unit);
    video->picture.stream->sample_aspect_ratio = (AVRational){1, 1};
    /* Apple's players know H.265 only by this name. */
    if (options->codec == CODEC_H265 && options->container == CONTAINER_MP4)
        picture->codec_tag = MKTAG('h', 'v', 'c', '1');
    else if (options->codec != CODEC_PRORES)
        picture->codec_tag = 0;
    if (result >= 0 && video->audio.encoder != NULL)
        result = avcodec_parameters_from_context(
            add_stream(video, &video->sound, video->audio.encoder->time_base),
            video->audio.encoder);
    return result;
}

static bool open_container(video_t *video, const output_t *output, const video_options_t *options,
                           fault_t *fault)
{
    static const char *const names[CONTAINER_COUNT] = {"mp4", "matroska", "webm", "gif",
                                                       "yuv4mpegpipe"};
    /* The prefix keeps a colon in the path from being taken for a protocol. */
    char *url = output->draft_path != NULL ? memory_format("file:%s", output->draft_path)
                                           : memory_format("pipe:%d", fileno(output->file));
    const char *name = options->codec == CODEC_PRORES ? "mov" : names[options->container];
    int result = avformat_alloc_output_context2(&video->container, NULL, name, url);
    if (result >= 0)
        result = avio_open(&video->container->pb, url, AVIO_FLAG_WRITE);
    memory_free(url);
    if (!av_check(video->name, result, "cannot open", fault))
        return false;
    video->container->flags |= AVFMT_FLAG_BITEXACT;
    av_dict_set(&video->container->metadata, "title", options->title, 0);
    av_dict_set(&video->container->metadata, "comment",
                video->encoder != NULL && options->note[0] != '\0' ? options->note : NULL, 0);
    AVDictionary *settings = NULL;
    av_dict_set(&settings, "movflags", "+faststart", 0);
    result = add_streams(video, options);
    if (result >= 0)
        result = avformat_write_header(video->container, &settings);
    av_dict_free(&settings);
    return av_check(video->name, result, "cannot write", fault);
}

video_t *video_open_joined(const output_t *output, const video_options_t *options,
                           char *const pieces[], size_t count, fault_t *fault)
{
    video_t *video = memory_zeroed(1, sizeof *video);
    video->name = output->name;
    video->packet = memory_require(av_packet_alloc());
    video->last_image = picture_allocate(options);
    if ((count != 0 ? piece_reader_open(&video->pieces, pieces, count, options, fault)
                    : picture_open_encoder(&video->encoder, options, fault)) &&
        (options->codec != CODEC_GIF ||
         av_check(video->name, gif_palette_open(&video->palette, options), "cannot make palettes",
                  fault)) &&
        (options->samples_per_100_seconds == 0 ||
         audio_encoder_open(&video->audio, options, fault)) &&
        open_container(video, output, options, fault))
        return video;
    video_close(video, false, fault);
    return NULL;
}

video_t *video_open(const output_t *output, const video_options_t *options, fault_t *fault)
{
    return video_open_joined(output, options, NULL, 0, fault);
}

static bool write_packet(video_t *video, const muxer_stream_t *channel, fault_t *fault)
{
    AVPacket *packet = video->packet;
    /* Without a duration, players drop the last picture. */
    if (channel == &video->picture)
        packet->duration = 1;
    packet->stream_index = channel->stream->index;
    av_packet_rescale_ts(packet, channel->unit, channel->stream->time_base);
    return av_check(video->name, av_interleaved_write_frame(video->container, packet),
                    "cannot write", fault);
}

/* A NULL frame drains the encoder. */
static bool encode(video_t *video, const muxer_stream_t *channel, const AVFrame *frame,
                   fault_t *fault)
{
    AVCodecContext *encoder = channel == &video->picture ? video->encoder : video->audio.encoder;
    int result = avcodec_send_frame(encoder, frame);
    while (result >= 0 && (result = avcodec_receive_packet(encoder, video->packet)) >= 0) {
        if (!write_packet(video, channel, fault))
            return false;
    }
    return result == AVERROR(EAGAIN) || result == AVERROR_EOF ||
           av_check(video->name, result, "cannot encode", fault);
}

static bool encode_with_palette(video_t *video, const AVFrame *image, fault_t *fault)
{
    AVFrame *indexed = memory_require(av_frame_alloc());
    bool ok = av_check(video->name, av_buffersrc_write_frame(video->palette.source, image),
                       "cannot make a palette", fault);
    for (; ok && av_buffersink_get_frame(video->palette.sink, indexed) >= 0;
         av_frame_unref(indexed))
        ok = encode(video, &video->picture, indexed, fault);
    av_frame_free(&indexed);
    return ok;
}

bool video_add(video_t *video, video_frame_t *frame, fault_t *fault)
{
    video->picture.count++;
    if (video->encoder == NULL)
        return piece_reader_next(&video->pieces, video->packet, fault)
                   ? write_packet(video, &video->picture, fault)
                   : FAIL(fault, "%s: the pieces have too few frames; one has been cut short",
                          video->name);
    if (frame != NULL) {
        AVFrame *spare = video->last_image;
        video->last_image = frame->image;
        frame->image = spare;
    }
    video->last_image->pts = video->picture.count - 1;
    return video->palette.graph != NULL ? encode_with_palette(video, video->last_image, fault)
                                        : encode(video, &video->picture, video->last_image, fault);
}

static bool send_waiting_samples(video_t *video, fault_t *fault)
{
    AVFrame *frame = video->audio.frame;
    frame->nb_samples = video->audio.waiting_samples;
    frame->pts = video->sound.count;
    video->sound.count += frame->nb_samples;
    video->audio.waiting_samples = 0;
    return encode(video, &video->sound, frame, fault);
}

bool video_add_sound(video_t *video, const stereo_t samples[], size_t count, fault_t *fault)
{
    int result = audio_encoder_fill(&video->audio, samples, count);
    for (; result > 0; result = audio_encoder_fill(&video->audio, samples, 0)) {
        if (!send_waiting_samples(video, fault))
            return false;
    }
    return av_check(video->name, result, "cannot convert the sound", fault);
}

static void end_chapter(const video_t *video)
{
    if (video->container->nb_chapters != 0)
        video->container->chapters[video->container->nb_chapters - 1]->end = video->picture.count;
}

void video_add_chapter(video_t *video, const char *title)
{
    AVFormatContext *container = video->container;
    AVChapter *chapter = memory_require(av_mallocz(sizeof *chapter));
    *chapter = (AVChapter){.id = container->nb_chapters + 1,
                           .time_base = video->picture.unit,
                           .start = video->picture.count};
    av_dict_set(&chapter->metadata, "title", title, 0);
    end_chapter(video);
    container->chapters = memory_require(
        av_realloc_array(container->chapters, container->nb_chapters + 1, sizeof(AVChapter *)));
    container->chapters[container->nb_chapters++] = chapter;
}

static bool finish(video_t *video, fault_t *fault)
{
    AVFormatContext *container = video->container;
    end_chapter(video);
    if (container->nb_chapters == 1) {
        av_dict_free(&container->chapters[0]->metadata);
        av_freep(&container->chapters[--container->nb_chapters]);
    }
    return (video->audio.encoder == NULL ||
            (video_add_sound(video, NULL, 0, fault) &&
             (video->audio.waiting_samples == 0 || send_waiting_samples(video, fault)) &&
             encode(video, &video->sound, NULL, fault))) &&
           (video->palette.graph == NULL || encode_with_palette(video, NULL, fault)) &&
           (video->encoder == NULL || encode(video, &video->picture, NULL, fault)) &&
           av_check(video->name, av_write_trailer(container), "cannot write", fault);
}

bool video_close(video_t *video, bool keep, fault_t *fault)
{
    bool ok = keep && finish(video, fault);
    if (video->container != NULL) {
        const int result = avio_closep(&video->container->pb);
        ok = ok && av_check(video->name, result, "cannot write", fault);
    }
    avformat_free_context(video->container);
    avcodec_free_context(&video->encoder);
    av_frame_free(&video->last_image);
    avfilter_graph_free(&video->palette.graph);
    piece_reader_close(&video->pieces);
    audio_encoder_free(&video->audio);
    av_packet_free(&video->packet);
    memory_free(video);
    return ok;
}
