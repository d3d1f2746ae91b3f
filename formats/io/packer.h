/* Compresses with zstd, into memory. */
#ifndef FORMATS_IO_PACKER_H
#define FORMATS_IO_PACKER_H

#include "formats/io/bytes.h"

#include <zstd.h>

/* Its frames have checksums. */
ZSTD_CStream *zstd_packer_create(int level);
void zstd_packer_free(ZSTD_CStream *stream);

/* Adds all of the data to `packed`, and either flushes or ends the frame. */
void zstd_pack(ZSTD_CStream *stream, bytes_t *packed, const void *data, size_t size,
               ZSTD_EndDirective directive);

#endif
