#include "formats/io/packer.h"

#include "formats/io/memory.h"

static void free_stream(void *stream)
{
    ZSTD_freeCStream(stream);
}

ZSTD_CStream *zstd_packer_create(int level)
{
    ZSTD_CStream *stream = memory_track(ZSTD_createCStream(), free_stream);
    ZSTD_CCtx_setParameter(stream, ZSTD_c_compressionLevel, level);
    ZSTD_CCtx_setParameter(stream, ZSTD_c_checksumFlag, 1);
    return stream;
}

void zstd_packer_free(ZSTD_CStream *stream)
{
    memory_untrack(stream, free_stream);
    free_stream(stream);
}

void zstd_pack(ZSTD_CStream *stream, bytes_t *packed, const void *data, size_t size,
               ZSTD_EndDirective directive)
{
    ZSTD_inBuffer in = {data, size, 0};
    /* With room for the worst, zstd does without copies of its own. */
    const size_t room = ZSTD_compressBound(size) + ZSTD_CStreamOutSize();
    for (size_t pending = 1; pending != 0;) {
        ZSTD_outBuffer out = {bytes_room(packed, room), room, 0};
        pending = ZSTD_compressStream2(stream, &out, &in, directive);
        /* With fixed, valid parameters, only memory can run out. */
        memory_require(ZSTD_isError(pending) ? NULL : stream);
        packed->size += out.pos;
    }
}
