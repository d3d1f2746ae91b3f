#include "formats/io/unpacker.h"

#include "formats/io/memory.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>
#include <zstd_errors.h>

enum { READ_BYTES = 1 << 16, MAGIC_BYTES = 4 };

/* A host program's signals must not end a file early. */
static ssize_t read_some(int descriptor, bytes_t *bytes, size_t most)
{
    ssize_t count = 0;
    do
        count = read(descriptor, bytes_room(bytes, most), most);
    while (count < 0 && errno == EINTR);
    bytes->size += count > 0 ? (size_t)count : 0;
    return count;
}

bool descriptor_take(int descriptor, bytes_t *taken, size_t size)
{
    while (taken->size < size && read_some(descriptor, taken, size - taken->size) > 0)
        continue;
    return taken->size >= size;
}

bool bytes_start_as_zstd(const bytes_t *start)
{
    cursor_t cursor = cursor_over(start);
    const uint64_t magic = cursor_number(&cursor, MAGIC_BYTES);
    return magic == ZSTD_MAGICNUMBER ||
           (magic & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

static void free_stream(void *stream)
{
    ZSTD_freeDStream(stream);
}

ZSTD_DStream *zstd_unpacker_create(void)
{
    ZSTD_DStream *stream = memory_track(ZSTD_createDStream(), free_stream);
    /* Only the part of a window that a file fills takes up memory. */
    ZSTD_DCtx_setParameter(stream, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    return stream;
}

void zstd_unpacker_free(ZSTD_DStream *stream)
{
    memory_untrack(stream, free_stream);
    free_stream(stream);
}

const char *zstd_unpack(ZSTD_DStream *stream, ZSTD_outBuffer *out, ZSTD_inBuffer *in, bool *goes_on)
{
    const size_t result = ZSTD_decompressStream(stream, out, in);
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
        memory_require(NULL);
    *goes_on = result != 0;
    return ZSTD_isError(result) ? ZSTD_getErrorName(result) : NULL;
}

static void *allocate_for_zlib(void *context, unsigned count, unsigned size_bytes)
{
    (void)context;
    return memory_zeroed(count, size_bytes);
}

static void free_for_zlib(void *context, void *block)
{
    (void)context;
    memory_free(block);
}

void unpacker_open(unpacker_t *unpacker, int descriptor, const bytes_t *taken)
{
    enum { GZIP_WRAPPER = 16 };
    *unpacker = (unpacker_t){.descriptor = descriptor};
    bytes_t *packed = &unpacker->packed;
    bytes_add(packed, taken->data, taken->size);
    descriptor_take(descriptor, packed, MAGIC_BYTES);
    if (bytes_start_as_zstd(packed)) {
        unpacker->zstd = zstd_unpacker_create();
    } else if (packed->size >= 2 && memcmp(packed->data, "\x1F\x8B", 2) == 0) {
        unpacker->gzip = memory_zeroed(1, sizeof *unpacker->gzip);
        *unpacker->gzip = (z_stream){.zalloc = allocate_for_zlib, .zfree = free_for_zlib};
        inflateInit2(unpacker->gzip, MAX_WBITS + GZIP_WRAPPER);
    }
}

void unpacker_close(unpacker_t *unpacker)
{
    if (unpacker->gzip != NULL)
        inflateEnd(unpacker->gzip);
    memory_free(unpacker->gzip);
    zstd_unpacker_free(unpacker->zstd);
    bytes_free(&unpacker->packed);
    *unpacker = (unpacker_t){0};
}

static void note_damage(unpacker_t *unpacker, const char *cause)
{
    unpacker->problem = cause;
    unpacker->is_damaged = unpacker->has_ended = true;
}

/* Each of these returns whether its frame goes on. */
static bool unpack_zstd(unpacker_t *unpacker, ZSTD_inBuffer *in, ZSTD_outBuffer *out)
{
    bool goes_on = false;
    const char *damage = zstd_unpack(unpacker->zstd, out, in, &goes_on);
    if (damage != NULL)
        note_damage(unpacker, damage);
    return goes_on;
}

static bool unpack_gzip(unpacker_t *unpacker, ZSTD_inBuffer *in, ZSTD_outBuffer *out)
{
    z_stream *gzip = unpacker->gzip;
    gzip->next_in = in->src;
    gzip->avail_in = (uInt)in->size;
    gzip->next_out = out->dst;
    gzip->avail_out = (uInt)out->size;
    const int result = inflate(gzip, Z_NO_FLUSH);
    in->pos = in->size - gzip->avail_in;
    out->pos = out->size - gzip->avail_out;
    /* Another member may follow. */
    if (result == Z_STREAM_END)
        inflateReset(gzip);
    else if (result != Z_OK && result != Z_BUF_ERROR)
        note_damage(unpacker, gzip->msg != NULL ? gzip->msg : zError(result));
    return result != Z_STREAM_END;
}

static bool copy_plain(ZSTD_inBuffer *in, ZSTD_outBuffer *out)
{
    in->pos = out->pos = in->size < out->size ? in->size : out->size;
    memcpy(out->dst, in->src, in->pos);
    return false;
}

/* Returns false if nothing came. */
static bool read_packed(unpacker_t *unpacker)
{
    struct pollfd waited = {.fd = unpacker->descriptor, .events = POLLIN};
    if (unpacker->wait_ms != 0 && poll(&waited, 1, unpacker->wait_ms) <= 0)
        return false;
    unpacker->packed.size = unpacker->packed_used = 0;
    const ssize_t count = read_some(unpacker->descriptor, &unpacker->packed, READ_BYTES);
    unpacker->problem = count < 0 ? strerror(errno) : NULL;
    unpacker->has_ended = count <= 0;
    unpacker->is_cut = count == 0 && unpacker->is_mid_frame;
    return count > 0;
}

size_t unpacker_read(unpacker_t *unpacker, uint8_t *plain, size_t capacity)
{
    ZSTD_outBuffer out = {.size = capacity};
    out.dst = plain;
    while (out.pos == 0 && !unpacker->has_ended) {
        ZSTD_inBuffer in = {unpacker->packed.data + unpacker->packed_used,
                            unpacker->packed.size - unpacker->packed_used, 0};
        const bool goes_on = unpacker->zstd != NULL   ? unpack_zstd(unpacker, &in, &out)
                             : unpacker->gzip != NULL ? unpack_gzip(unpacker, &in, &out)
                                                      : copy_plain(&in, &out);
        unpacker->packed_used += in.pos;
        if (in.pos + out.pos != 0)
            unpacker->is_mid_frame = goes_on;
        else if (unpacker->has_ended || !read_packed(unpacker))
            break;
    }
    return out.pos;
}
