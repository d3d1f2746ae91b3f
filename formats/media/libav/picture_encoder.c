/* Converts pictures for the encoder, and configures it. */
#include "formats/media/libav/video_internal.h"

#include "formats/media/alpha.h"
#include "formats/media/yuv.h"

#include <math.h>

/* An encoder's output depends on how many threads it has, so that is the same on every machine. */
enum { ENCODER_THREADS = 6 };

enum { PRORES_QUANTISER = 4 };

static enum AVPixelFormat format_of(const video_options_t *options)
{
    if (options->codec == CODEC_PRORES)
        return AV_PIX_FMT_YUVA444P10;
    if (codec_is_yuv(options->codec))
        return options->has_alpha ? AV_PIX_FMT_YUVA420P : AV_PIX_FMT_YUV420P;
    return options->codec == CODEC_GIF ? AV_PIX_FMT_RGB32 : AV_PIX_FMT_0RGB32;
}

AVFrame *picture_allocate(const video_options_t *options)
{
    AVFrame *image = memory_require(av_frame_alloc());
    image->format = format_of(options);
    image->width = options->width;
    image->height = options->height;
    return memory_require(av_frame_get_buffer(image, 0) >= 0 ? image : NULL);
}

video_frame_t *video_frame_create(const video_options_t *options)
{
    video_frame_t *frame = memory_zeroed(1, sizeof *frame);
    frame->image = picture_allocate(options);
    return frame;
}

static void copy_opaque(const AVFrame *image, const picture_t *picture)
{
    const colour_t *from = picture->pixels;
    for (ptrdiff_t y = 0; y < picture->height; y++) {
        uint32_t *row = (void *)(image->data[0] + y * image->linesize[0]);
        for (int32_t x = 0; x < picture->width; x++)
            row[x] = 0xFF000000 | *from++;
    }
}

static void copy_alpha(const AVFrame *image, const picture_t *picture)
{
    const colour_t *from = picture->pixels;
    for (ptrdiff_t y = 0; y < picture->height; y++) {
        uint8_t *row = image->data[3] + y * image->linesize[3];
        for (int32_t x = 0; x < picture->width; x++)
            row[x] = pixel_alpha(*from++);
    }
}

static void convert_to_full_chroma(const AVFrame *image, const picture_t *picture)
{
    for (ptrdiff_t y = 0; y < picture->height; y++) {
        uint16_t *rows[4];
        for (size_t plane = 0; plane < 4; plane++)
            rows[plane] = (void *)(image->data[plane] + y * image->linesize[plane]);
        yuva_convert_row(rows, picture->pixels + y * picture->width, (size_t)picture->width);
    }
}

void video_frame_fill(video_frame_t *frame, const picture_t *picture)
{
    AVFrame *image = frame->image;
    memory_require(av_frame_make_writable(image) >= 0 ? image : NULL);
    if (image->format == AV_PIX_FMT_YUVA420P)
        copy_alpha(image, picture);
    if (image->format == AV_PIX_FMT_YUVA444P10)
        convert_to_full_chroma(image, picture);
    else if (image->format == AV_PIX_FMT_YUV420P || image->format == AV_PIX_FMT_YUVA420P)
        yuv_convert(&(yuv_t){image->data[0], image->data[1], image->data[2],
                             (size_t)image->linesize[0], (size_t)image->linesize[1]},
                    picture);
    else
        copy_opaque(image, picture);
}

void video_frame_free(video_frame_t *frame)
{
    if (frame != NULL)
        av_frame_free(&frame->image);
    memory_free(frame);
}

static AVDictionary *settings_for(const video_options_t *options)
{
    static const char *const presets[PRESET_COUNT] = {PRESET_NAMES};
    AVDictionary *settings = NULL;
    /* At 0, x264 would be lossless, in a profile that browsers and phones refuse. */
    const bool is_too_fine = options->codec == CODEC_H264 && options->crf == 0;
    av_dict_set_int(&settings, "crf", is_too_fine ? 1 : options->crf, 0);
    if (options->codec == CODEC_VP9 || options->codec == CODEC_AV1) {
        av_dict_set(&settings, options->codec == CODEC_VP9 ? "deadline" : "usage",
                    options->preset < 3 ? "realtime" : "good", 0);
        av_dict_set_int(&settings, "cpu-used", PRESET_COUNT - 1 - options->preset, 0);
        av_dict_set(&settings, "row-mt", "1", 0);
    } else if (options->codec == CODEC_PRORES) {
        av_dict_set(&settings, "profile", "4444", 0);
        /* A fixed quantiser spares it a search in each slice. */
        av_dict_set_int(&settings, "global_quality", (int64_t)PRORES_QUANTISER * FF_QP2LAMBDA, 0);
    } else if (options->codec == CODEC_FFV1) {
        av_dict_set(&settings, "level", "3", 0);
    } else {
        av_dict_set(&settings, "preset", presets[options->preset], 0);
        av_dict_set(&settings, "x265-params", "log-level=none", 0);
    }
    return settings;
}

/* For an encoder that has no constant quality. As in x264, six steps halve or double the size. */
static int64_t bit_rate_for(const video_options_t *options)
{
    enum { USUAL_CRF = 19, STEPS_TO_DOUBLE = 6, LEAST_BITS = 100000 };
    const double usual_bits_per_pixel = 0.3;
    const double pixel_rate =
        (double)options->width * options->height * options->frames / options->seconds;
    const double scale = exp2((double)(USUAL_CRF - options->crf) / STEPS_TO_DOUBLE);
    return LEAST_BITS + llround(usual_bits_per_pixel * pixel_rate * scale);
}

static int open_encoder(AVCodecContext **opened, const AVCodec *codec,
                        const video_options_t *options, bool is_usual)
{
    const bool is_yuv = codec_is_yuv(options->codec);
    AVCodecContext *encoder = *opened = memory_require(avcodec_alloc_context3(codec));
    encoder->width = options->width;
    encoder->height = options->height;
    encoder->time_base = (AVRational){options->seconds, options->frames};
    encoder->framerate = av_inv_q(encoder->time_base);
    encoder->sample_aspect_ratio = (AVRational){1, 1};
    encoder->pix_fmt = options->codec == CODEC_GIF ? AV_PIX_FMT_PAL8 : format_of(options);
    encoder->colorspace = is_yuv ? AVCOL_SPC_BT709 : AVCOL_SPC_RGB;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
    encoder->color_range = is_yuv ? AVCOL_RANGE_MPEG : AVCOL_RANGE_JPEG;
    encoder->chroma_sample_location = is_yuv ? AVCHROMA_LOC_CENTER : AVCHROMA_LOC_UNSPECIFIED;
    encoder->bit_rate = is_usual ? 0 : bit_rate_for(options);
    encoder->thread_count = ENCODER_THREADS;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER;
    AVDictionary *settings = is_usual ? settings_for(options) : NULL;
    const int result = avcodec_open2(encoder, codec, &settings);
    av_dict_free(&settings);
    return result;
}

/* Those that need a device that is not there fail to open. Software comes first in the list. */
static bool open_any_h264_encoder(AVCodecContext **opened, const video_options_t *options)
{
    void *place = NULL;
    for (const AVCodec *codec; (codec = av_codec_iterate(&place)) != NULL;) {
        if (codec->id != AV_CODEC_ID_H264 || !av_codec_is_encoder(codec))
            continue;
        if (open_encoder(opened, codec, options, false) >= 0)
            return true;
        avcodec_free_context(opened);
    }
    return false;
}

bool picture_open_encoder(AVCodecContext **opened, const video_options_t *options, fault_t *fault)
{
    /* SVT-AV1 is quicker than libaom, but hangs if it is closed before the end of a video. */
    static const char *const names[CODEC_COUNT] = {"libx264",         "libx265",  "libvpx-vp9",
                                                   "libaom-av1",      "ffv1",     "gif",
                                                   "wrapped_avframe", "prores_ks"};
    const char *name = names[options->codec];
    const AVCodec *codec = avcodec_find_encoder_by_name(name);
    if (codec != NULL)
        return av_check(name, open_encoder(opened, codec, options, true),
                        "cannot start with this size, rate and quality", fault);
    return (options->codec == CODEC_H264 && open_any_h264_encoder(opened, options)) ||
           FAIL(fault,
                "this system's libavcodec lacks the %s encoder; try another --codec or format",
                name);
}

int gif_palette_open(gif_palette_t *palette, const video_options_t *options)
{
    /* An ordered dither stays still from frame to frame, where a diffused one would crawl. */
    char *text = memory_format("buffer@in=video_size=%dx%d:pix_fmt=%d:time_base=%d/%d,split[a][b];"
                               "[a]palettegen=stats_mode=single:reserve_transparent=0[p];"
                               "[b][p]paletteuse=new=1:dither=bayer:bayer_scale=4,buffersink@out",
                               (int)options->width, (int)options->height, AV_PIX_FMT_RGB32,
                               (int)options->seconds, (int)options->frames);
    palette->graph = memory_require(avfilter_graph_alloc());
    int result = avfilter_graph_parse_ptr(palette->graph, text, NULL, NULL, NULL);
    memory_free(text);
    if (result >= 0)
        result = avfilter_graph_config(palette->graph, NULL);
    palette->source = avfilter_graph_get_filter(palette->graph, "buffer@in");
    palette->sink = avfilter_graph_get_filter(palette->graph, "buffersink@out");
    return result;
}
