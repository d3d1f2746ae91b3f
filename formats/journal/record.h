/* The bottom layer of replays and ghosts: tagged, sized, checksummed records in zstd frames.
 * chicane-replay(5) gives every byte. */
#ifndef FORMATS_JOURNAL_RECORD_H
#define FORMATS_JOURNAL_RECORD_H

#include "formats/io/bytes.h"

#include <xxhash.h>

#define TAG(a, b, c, d) ((a) | (b) << 8 | (c) << 16 | (d) << 24)

/* A reader must understand a record whose tag starts with a capital. */
enum {
    TAG_HEAD = TAG('H', 'E', 'A', 'D'),
    TAG_COLUMNS = TAG('C', 'O', 'L', 'S'),
    TAG_SETUP = TAG('S', 'E', 'T', 'P'),
    TAG_TRACK = TAG('T', 'R', 'A', 'K'),
    TAG_LABEL = TAG('L', 'A', 'B', 'L'),
    TAG_CHANNELS = TAG('C', 'H', 'N', 'L'),
    TAG_DRIVERS = TAG('d', 'r', 'v', 'r'),
    TAG_KEY_ROWS = TAG('K', 'E', 'Y', 'S'),
    TAG_ROWS = TAG('R', 'O', 'W', 'S'),
    TAG_LOG_COLUMNS = TAG('L', 'C', 'O', 'L'),
    TAG_LOG_ROWS = TAG('L', 'R', 'O', 'W'),
    TAG_SEEK = TAG('s', 'e', 'e', 'k'),
    TAG_TAIL = TAG('T', 'A', 'I', 'L'),
    TAG_DONE = TAG('D', 'O', 'N', 'E'),
};

enum {
    MAX_RECORD_BYTES = 16 << 20,
    RECORD_HEAD_BYTES = 8,
    RECORD_CHECK_BYTES = 4,
    SIGNATURE_BYTES = 8,
    ZSTD_MAGIC_BYTES = 4,
    PLAIN_FRAME_HEAD_BYTES = 9,
    /* The first and last frames are not compressed, so they can be recognised as they are. */
    OPENING_BYTES = PLAIN_FRAME_HEAD_BYTES + SIGNATURE_BYTES,
    DONE_BYTES = 16,
    CLOSING_BYTES = PLAIN_FRAME_HEAD_BYTES + RECORD_HEAD_BYTES + DONE_BYTES + RECORD_CHECK_BYTES,
};

typedef struct {
    uint32_t tag;
    cursor_t payload;
    uint64_t offset; /* in the file, of the frame that this record opens; otherwise NO_OFFSET */
} record_t;

#define NO_OFFSET UINT64_MAX

static inline bool record_is_required(uint32_t tag)
{
    return (tag & 0xFF) < 'a' || (tag & 0xFF) > 'z';
}

uint32_t record_checksum(const uint8_t *head_and_payload, size_t size);

void record_add(bytes_t *stream, uint32_t tag, const bytes_t *payload);
void record_add_opening(bytes_t *file);
bool record_has_opening(const bytes_t *file);

typedef struct {
    uint64_t ending_offset; /* of the frame before the closing one */
    uint64_t digest;        /* of every byte before the closing frame */
} closing_t;

XXH3_state_t *digest_create(void);
void digest_free(XXH3_state_t *digest);

void record_add_closing(bytes_t *file, const closing_t *closing);
bool record_read_closing(const uint8_t frame[CLOSING_BYTES], closing_t *closing);

#endif
