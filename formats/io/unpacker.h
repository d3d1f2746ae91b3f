/* Reads a file that is plain, or packed by gzip or zstd, as its plain bytes. */
#ifndef FORMATS_IO_UNPACKER_H
#define FORMATS_IO_UNPACKER_H

#include "formats/io/bytes.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

typedef struct {
    bool has_ended;
    bool is_cut;         /* it ended in the middle of what was packed */
    const char *problem; /* why it ended early, or NULL */
    bool is_damaged;     /* that is the packing's, and not the system's */
    int wait_ms;         /* for the caller to set: how long to wait for a pipe, or 0 for ever */

    int descriptor;
    bytes_t packed;
    size_t packed_used;
    ZSTD_DStream *zstd;
    z_stream *gzip;
    bool is_mid_frame;
} unpacker_t;

/* Reads from a descriptor until `taken` has so many bytes, and no more, since a pipe cannot go
 * back. Returns false if the file ends first. */
bool descriptor_take(int descriptor, bytes_t *taken, size_t size);

/* Whether a file starts with a frame of zstd's, which may be a skippable one. */
bool bytes_start_as_zstd(const bytes_t *start);

/* A stream that takes any window that zstd can compress with. */
ZSTD_DStream *zstd_unpacker_create(void);
void zstd_unpacker_free(ZSTD_DStream *stream);

/* Returns NULL, or how the data is damaged. `goes_on` is set unless a frame has ended. */
const char *zstd_unpack(ZSTD_DStream *stream, ZSTD_outBuffer *out, ZSTD_inBuffer *in,
                        bool *goes_on);

/* Goes on from `taken`, what has been read of the descriptor, which stays the caller's. */
void unpacker_open(unpacker_t *unpacker, int descriptor, const bytes_t *taken);
void unpacker_close(unpacker_t *unpacker);

/* Returns as soon as it has anything; 0 at the end, or if the wait runs out. */
size_t unpacker_read(unpacker_t *unpacker, uint8_t *plain, size_t capacity);

#endif
