#include "formats/journal/source.h"

#include "formats/io/input.h"
#include "formats/io/memory.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zstd_errors.h>

enum {
    BLOCK_BYTES = 1 << 16,
    /* A plain frame with no more wrong bytes than this is damaged, and not foreign or missing. */
    NEAR_MISS_BYTES = 3,
};

void source_damaged(const source_t *source, fault_t *fault, const char *cause)
{
    fault_set(fault, VERDICT_CORRUPT, "%s: damaged %s: %s", source->name, source->place, cause);
}

/* Returns whether there was any more to read. */
static bool read_block(source_t *source, fault_t *fault)
{
    bytes_t *packed = &source->packed;
    if (packed->size > CLOSING_BYTES) {
        XXH3_64bits_update(source->digest, packed->data, packed->size - CLOSING_BYTES);
        memmove(packed->data, packed->data + packed->size - CLOSING_BYTES, CLOSING_BYTES);
        packed->size = CLOSING_BYTES;
    }
    source->packed_used = packed->size;
    const size_t count = fread(bytes_room(packed, BLOCK_BYTES), 1, BLOCK_BYTES, source->file);
    packed->size += count;
    source->bytes_read += count;
    if (ferror(source->file))
        return FAIL(fault, "%s: %s", source->name, strerror(errno));
    return count != 0;
}

/* Returns whether `count` bytes are ready. If not, and the fault is still benign, the file ended.
 * It unpacks no more than that, so that damage further on does not hide what is sound. */
static bool unpack(source_t *source, size_t count, fault_t *fault)
{
    bytes_t *plain = &source->plain;
    if (source->plain_used == plain->size)
        plain->size = source->plain_used = 0;
    while (plain->size - source->plain_used < count) {
        const size_t wanted = count - (plain->size - source->plain_used);
        ZSTD_outBuffer out = {bytes_room(plain, wanted), wanted, 0};
        ZSTD_inBuffer in = {source->packed.data, source->packed.size, source->packed_used};
        const size_t result = ZSTD_decompressStream(source->zstd, &out, &in);
        if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation)
            memory_require(NULL);
        if (ZSTD_isError(result))
            return DAMAGED(source, fault, ZSTD_getErrorName(result));
        const bool moved = out.pos != 0 || in.pos != source->packed_used;
        if (moved && !source->is_mid_frame) {
            source->frame_offset = source->bytes_read - (in.size - source->packed_used);
            source->frame_bytes = 0;
        }
        if (moved)
            source->is_mid_frame = result != 0;
        source->frame_bytes += out.pos;
        plain->size += out.pos;
        source->packed_used = in.pos;
        if (!moved && !read_block(source, fault))
            return false;
    }
    return true;
}

static size_t count_differences(const uint8_t *a, const uint8_t *b, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += a[i] != b[i];
    return count;
}

/* Call once the whole file has been read. */
static bool seems_closed(const source_t *source)
{
    bytes_t closing = {0};
    record_add_closing(&closing, &(closing_t){0});
    const bool is_near =
        source->packed.size == CLOSING_BYTES &&
        count_differences(source->packed.data, closing.data,
                          PLAIN_FRAME_HEAD_BYTES + RECORD_HEAD_BYTES) <= NEAR_MISS_BYTES;
    bytes_free(&closing);
    return is_near;
}

static bool ran_out(const source_t *source, fault_t *fault)
{
    if (!fault_is_benign(fault))
        return false;
    /* A damaged size looks like a cut, but a cut file cannot end with the closing frame. */
    if (seems_closed(source))
        return DAMAGED(source, fault, "a size reaches past the end of the file");
    return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s: the recording was cut short %s", source->name,
                   source->place);
}

static bool read_signature(source_t *source, const bytes_t *opening, fault_t *fault)
{
    const size_t known = source->packed.size < OPENING_BYTES ? source->packed.size : OPENING_BYTES;
    const size_t wrong = count_differences(source->packed.data, opening->data, known);
    if (wrong == 0 && known >= ZSTD_MAGIC_BYTES && known < OPENING_BYTES)
        return ran_out(source, fault);

    /* Judged after unpacking, so that a replay still opens once zstd has packed it again. */
    fault_t unpacking = {0};
    if (unpack(source, SIGNATURE_BYTES, &unpacking) &&
        memcmp(source->plain.data, opening->data + PLAIN_FRAME_HEAD_BYTES, SIGNATURE_BYTES) == 0) {
        source->plain_used = SIGNATURE_BYTES;
        return true;
    }
    if (known == OPENING_BYTES && wrong <= NEAR_MISS_BYTES)
        return DAMAGED(source, fault, "the signature is wrong");
    if (source->plain.size == SIGNATURE_BYTES &&
        memcmp(source->plain.data, opening->data, SIGNATURE_BYTES) == 0)
        return FAIL(fault, "%s: is a replay that has been packed twice; unpack it with 'zstd -d'",
                    source->name);
    /* Only a file that starts as zstd's can be blamed on zstd. */
    if (unpacking.verdict != VERDICT_OK && known >= ZSTD_MAGIC_BYTES &&
        memcmp(source->packed.data, opening->data, ZSTD_MAGIC_BYTES) == 0)
        return FAIL(fault, "%s", unpacking.text);
    return FAIL(fault, "%s: not a Chicane replay%s", source->name,
                path_has_extension(source->name, ".rpl")
                    ? "; of a Stunts replay, only the track can be used, with --track"
                    : "");
}

static void free_stream(void *stream)
{
    ZSTD_freeDStream(stream);
}

static void start(source_t *source, FILE *file, const char *name)
{
    *source = (source_t){.file = file, .name = name, .place = "in the header"};
    source->zstd = memory_track(ZSTD_createDStream(), free_stream);
    /* Any window that zstd can pack with. Only as much of it as a file fills takes up memory. */
    ZSTD_DCtx_setParameter(source->zstd, ZSTD_d_windowLogMax,
                           ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    source->digest = digest_create();
}

bool source_open(source_t *source, FILE *file, const char *name, const bytes_t *taken,
                 fault_t *fault)
{
    start(source, file, name);
    bytes_add(&source->packed, taken->data, taken->size);
    source->bytes_read = taken->size;
    read_block(source, fault);
    source->packed_used = 0;
    if (source->packed.size == 0)
        return FAIL(fault, "%s: the file is empty", source->name);
    bytes_t opening = {0};
    record_add_opening(&opening);
    const bool ok = read_signature(source, &opening, fault);
    bytes_free(&opening);
    return ok;
}

void source_close(source_t *source)
{
    input_close(source->file);
    memory_untrack(source->zstd, free_stream);
    free_stream(source->zstd);
    digest_free(source->digest);
    bytes_free(&source->packed);
    bytes_free(&source->plain);
}

bool source_next(source_t *source, record_t *record, fault_t *fault)
{
    if (!unpack(source, RECORD_HEAD_BYTES, fault))
        return ran_out(source, fault);
    record->offset = source->frame_bytes == RECORD_HEAD_BYTES ? source->frame_offset : NO_OFFSET;
    cursor_t head = {source->plain.data + source->plain_used, RECORD_HEAD_BYTES, false};
    record->tag = (uint32_t)cursor_number(&head, 4);
    const size_t size = (size_t)cursor_number(&head, 4);
    if (size > MAX_RECORD_BYTES)
        return DAMAGED(source, fault, "a record is larger than the limit of 16 MiB");
    if (!unpack(source, RECORD_HEAD_BYTES + size + RECORD_CHECK_BYTES, fault))
        return ran_out(source, fault);

    const uint8_t *start = source->plain.data + source->plain_used;
    cursor_t check = {start + RECORD_HEAD_BYTES + size, RECORD_CHECK_BYTES, false};
    if (cursor_number(&check, RECORD_CHECK_BYTES) !=
        record_checksum(start, RECORD_HEAD_BYTES + size))
        return DAMAGED(source, fault, "a record's checksum is wrong");
    record->payload = (cursor_t){start + RECORD_HEAD_BYTES, size, false};
    source->plain_used += RECORD_HEAD_BYTES + size + RECORD_CHECK_BYTES;
    return true;
}

bool source_expect_end(source_t *source, closing_t *closing, bool *is_sealed, fault_t *fault)
{
    snprintf(source->place, sizeof source->place, "at the end");
    if (unpack(source, 1, fault) || source->is_mid_frame)
        return DAMAGED(source, fault, "there is something after the last record");
    /* The digest catches what zstd lets pass, such as a spare bit. A file that another program has
     * packed again has no plain closing frame, and its digest means nothing. */
    *is_sealed = !source->has_jumped && source->packed.size == CLOSING_BYTES &&
                 record_read_closing(source->packed.data, closing);
    if (*is_sealed && closing->digest != XXH3_64bits_digest(source->digest))
        return DAMAGED(source, fault, "the file's digest is wrong");
    return fault_is_benign(fault);
}

static uint64_t find_sealed_ending(int descriptor)
{
    struct stat status;
    uint8_t block[BLOCK_BYTES];
    closing_t closing;
    if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
        status.st_size < CLOSING_BYTES)
        return NO_OFFSET;
    const off_t end = status.st_size - CLOSING_BYTES;
    if (pread(descriptor, block, CLOSING_BYTES, end) != CLOSING_BYTES ||
        !record_read_closing(block, &closing) || closing.ending_offset >= (uint64_t)end)
        return NO_OFFSET;

    XXH3_state_t *hash = digest_create();
    ssize_t count = 1;
    for (off_t at = 0; at < end && count > 0; at += count) {
        count =
            pread(descriptor, block, end - at < BLOCK_BYTES ? (size_t)(end - at) : BLOCK_BYTES, at);
        XXH3_64bits_update(hash, block, count > 0 ? (size_t)count : 0);
    }
    const bool is_sealed = XXH3_64bits_digest(hash) == closing.digest;
    digest_free(hash);
    return is_sealed ? closing.ending_offset : NO_OFFSET;
}

uint64_t source_sealed_ending(source_t *source)
{
    if (!source->knows_seal)
        source->sealed_ending = find_sealed_ending(fileno(source->file));
    source->knows_seal = true;
    return source->sealed_ending;
}

void source_borrow(source_t *second, const source_t *owner)
{
    start(second, owner->file, owner->name);
}

void source_give_back(source_t *second, const source_t *owner)
{
    fseeko(owner->file, (off_t)owner->bytes_read, SEEK_SET);
    second->file = NULL;
    source_close(second);
}

bool source_jump(source_t *source, uint64_t offset, fault_t *fault)
{
    if (offset > INT64_MAX || fseeko(source->file, (off_t)offset, SEEK_SET) != 0)
        return DAMAGED(source, fault, "the seek table points outside the file");
    ZSTD_DCtx_reset(source->zstd, ZSTD_reset_session_only);
    source->has_jumped = true;
    source->is_mid_frame = false;
    source->bytes_read = offset;
    source->packed.size = source->packed_used = 0;
    source->plain.size = source->plain_used = 0;
    return true;
}
