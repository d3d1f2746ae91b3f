#include "formats/media/libav/video_internal.h"

#include <string.h>

static bool open_piece(AVFormatContext **piece, const char *path, fault_t *fault)
{
    /* Only plain files of our own kinds: some others can name further files to read. */
    char *url = memory_format("file:%s", path);
    AVDictionary *settings = NULL;
    av_dict_set(&settings, "format_whitelist", "mov,mp4,matroska,webm", 0);
    avformat_close_input(piece);
    int result = avformat_open_input(piece, url, NULL, &settings);
    av_dict_free(&settings);
    memory_free(url);
    if (result >= 0)
        result = (*piece)->nb_streams == 1 ? avformat_find_stream_info(*piece, NULL)
                                           : AVERROR_INVALIDDATA;
    return av_check(path, result, "cannot be read as a piece", fault);
}

static bool place_piece(piece_reader_t *pieces, char *path, const char *note, fault_t *fault)
{
    if (!open_piece(&pieces->piece, path, fault))
        return false;
    const AVDictionaryEntry *own = av_dict_get(pieces->piece->metadata, "comment", NULL, 0);
    if (own == NULL || strncmp(own->value, note, strlen(note)) != 0)
        return FAIL(fault, "%s: is not a piece of this replay with these options", path);
    char *rest = NULL;
    const size_t index = strtoul(own->value + strlen(note), &rest, 10) - 1;
    const size_t count = *rest == '/' ? strtoul(rest + 1, NULL, 10) : 0;
    if (count != pieces->count || index >= count)
        return FAIL(fault, "%s: is piece %zu of %zu, but %zu are given", path, index + 1, count,
                    pieces->count);
    if (pieces->paths[index] != NULL)
        return FAIL(fault, "%s and %s are both piece %zu", pieces->paths[index], path, index + 1);
    pieces->paths[index] = path;
    return true;
}

bool piece_reader_open(piece_reader_t *pieces, char *const paths[], size_t count,
                       const video_options_t *options, fault_t *fault)
{
    *pieces = (piece_reader_t){memory_zeroed(count, sizeof(char *)), count, 1,
                               .frame_time = {options->seconds, options->frames}};
    for (size_t i = 0; i < count; i++) {
        if (!place_piece(pieces, paths[i], options->note, fault))
            return false;
    }
    return open_piece(&pieces->piece, pieces->paths[0], fault);
}

void piece_reader_close(piece_reader_t *pieces)
{
    avformat_close_input(&pieces->piece);
    memory_free(pieces->paths);
}

bool piece_reader_next(piece_reader_t *pieces, AVPacket *packet, fault_t *fault)
{
    /* How far H.264 and H.265 store a picture ahead of showing it. */
    enum { MAX_DELAY_FRAMES = 2 };
    int result = 0;
    while ((result = av_read_frame(pieces->piece, packet)) == AVERROR_EOF &&
           pieces->next < pieces->count) {
        pieces->frames_before = pieces->frames;
        if (!open_piece(&pieces->piece, pieces->paths[pieces->next++], fault))
            return false;
    }
    if (result == AVERROR_EOF ||
        !av_check(pieces->paths[pieces->next - 1], result, "cannot be read", fault))
        return false;
    if (packet->flags & AV_PKT_FLAG_CORRUPT)
        return FAIL(fault, "%s: is cut short or damaged", pieces->paths[pieces->next - 1]);
    const AVStream *stream = pieces->piece->streams[0];
    const bool reorders = stream->codecpar->codec_id == AV_CODEC_ID_H264 ||
                          stream->codecpar->codec_id == AV_CODEC_ID_HEVC;
    packet->pts =
        pieces->frames_before + av_rescale_q(packet->pts, stream->time_base, pieces->frame_time);
    packet->dts = pieces->frames++ - (reorders ? MAX_DELAY_FRAMES : 0);
    return true;
}
