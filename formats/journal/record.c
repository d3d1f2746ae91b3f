#include "formats/journal/record.h"

#include "formats/io/memory.h"

#include <string.h>
#include <zstd.h>

uint32_t record_checksum(const uint8_t *head_and_payload, size_t size)
{
    return XXH32(head_and_payload, size, 0);
}

void record_add(bytes_t *stream, uint32_t tag, const bytes_t *payload)
{
    const size_t start = stream->size;
    bytes_add_number(stream, tag, 4);
    bytes_add_number(stream, payload->size, 4);
    bytes_add(stream, payload->data, payload->size);
    bytes_add_number(stream, record_checksum(stream->data + start, stream->size - start),
                     RECORD_CHECK_BYTES);
}

/* A single-segment frame of one raw block: RFC 8878, section 3.1.1. */
static void add_plain_frame_head(bytes_t *file, uint8_t content_bytes)
{
    enum { SINGLE_SEGMENT = 0x20, LAST_RAW_BLOCK = 1 };
    bytes_add_number(file, ZSTD_MAGICNUMBER, ZSTD_MAGIC_BYTES);
    bytes_add_number(file, SINGLE_SEGMENT, 1);
    bytes_add_number(file, content_bytes, 1);
    bytes_add_number(file, (uint64_t)content_bytes << 3 | LAST_RAW_BLOCK, 3);
}

void record_add_opening(bytes_t *file)
{
    add_plain_frame_head(file, SIGNATURE_BYTES);
    bytes_add(file, "CHICANE\n", SIGNATURE_BYTES);
}

bool record_has_opening(const bytes_t *file)
{
    bytes_t opening = {0};
    record_add_opening(&opening);
    const bool has =
        file->size >= opening.size && memcmp(file->data, opening.data, opening.size) == 0;
    bytes_free(&opening);
    return has;
}

static void free_state(void *state)
{
    XXH3_freeState(state);
}

XXH3_state_t *digest_create(void)
{
    XXH3_state_t *digest = memory_track(XXH3_createState(), free_state);
    XXH3_64bits_reset(digest);
    return digest;
}

void digest_free(XXH3_state_t *digest)
{
    memory_untrack(digest, free_state);
    free_state(digest);
}

void record_add_closing(bytes_t *file, const closing_t *closing)
{
    bytes_t done = {0};
    bytes_add_number(&done, closing->ending_offset, 8);
    bytes_add_number(&done, closing->digest, 8);
    add_plain_frame_head(file, CLOSING_BYTES - PLAIN_FRAME_HEAD_BYTES);
    record_add(file, TAG_DONE, &done);
    bytes_free(&done);
}

bool record_read_closing(const uint8_t frame[CLOSING_BYTES], closing_t *closing)
{
    cursor_t done = {frame + PLAIN_FRAME_HEAD_BYTES + RECORD_HEAD_BYTES, DONE_BYTES, false};
    closing->ending_offset = cursor_number(&done, 8);
    closing->digest = cursor_number(&done, 8);
    bytes_t expected = {0};
    record_add_closing(&expected, closing);
    const bool is_closing = memcmp(frame, expected.data, CLOSING_BYTES) == 0;
    bytes_free(&expected);
    return is_closing;
}
