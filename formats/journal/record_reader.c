#include "formats/journal/record_reader.h"

#include "formats/io/file_paths.h"
#include "formats/io/input.h"
#include "formats/io/memory.h"
#include "formats/io/unpacker.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    BLOCK_BYTES = 1 << 16,
    /* A plain frame with no more wrong bytes than this is damaged, and not foreign or missing. */
    NEAR_MISS_BYTES = 3,
};

void records_damaged(const record_reader_t *records, fault_t *fault, const char *cause)
{
    fault_set(fault, VERDICT_CORRUPT, "%s: damaged %s: %s", records->name, records->place, cause);
}

/* Returns whether there was any more to read. */
static bool read_block(record_reader_t *records, fault_t *fault)
{
    bytes_t *compressed = &records->compressed;
    if (compressed->size > CLOSING_BYTES) {
        XXH3_64bits_update(records->digest, compressed->data, compressed->size - CLOSING_BYTES);
        memmove(compressed->data, compressed->data + compressed->size - CLOSING_BYTES,
                CLOSING_BYTES);
        compressed->size = CLOSING_BYTES;
    }
    records->compressed_used = compressed->size;
    const size_t count = fread(bytes_room(compressed, BLOCK_BYTES), 1, BLOCK_BYTES, records->file);
    compressed->size += count;
    records->bytes_read += count;
    if (ferror(records->file))
        return FAIL(fault, "%s: %s", records->name, strerror(errno));
    return count != 0;
}

/* Returns whether `count` bytes are ready. If not, and the fault is still benign, the file ended.
 * It decompresses no more than that, so that damage further on does not hide what is sound. */
static bool decompress(record_reader_t *records, size_t count, fault_t *fault)
{
    bytes_t *plain = &records->plain;
    if (records->plain_used == plain->size)
        plain->size = records->plain_used = 0;
    while (plain->size - records->plain_used < count) {
        const size_t wanted = count - (plain->size - records->plain_used);
        ZSTD_outBuffer out = {bytes_room(plain, wanted), wanted, 0};
        ZSTD_inBuffer in = {records->compressed.data, records->compressed.size,
                            records->compressed_used};
        bool goes_on = false;
        const char *damage = zstd_unpack(records->zstd, &out, &in, &goes_on);
        if (damage != NULL)
            return DAMAGED(records, fault, damage);
        const bool moved = out.pos != 0 || in.pos != records->compressed_used;
        if (moved && !records->is_mid_frame) {
            records->frame_offset = records->bytes_read - (in.size - records->compressed_used);
            records->frame_bytes = 0;
        }
        if (moved)
            records->is_mid_frame = goes_on;
        records->frame_bytes += out.pos;
        plain->size += out.pos;
        records->compressed_used = in.pos;
        if (!moved && !read_block(records, fault))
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
static bool seems_closed(const record_reader_t *records)
{
    bytes_t closing = {0};
    record_add_closing(&closing, &(closing_t){0});
    const bool is_near =
        records->compressed.size == CLOSING_BYTES &&
        count_differences(records->compressed.data, closing.data,
                          PLAIN_FRAME_HEAD_BYTES + RECORD_HEAD_BYTES) <= NEAR_MISS_BYTES;
    bytes_free(&closing);
    return is_near;
}

static bool ran_out(const record_reader_t *records, fault_t *fault)
{
    if (!fault_is_benign(fault))
        return false;
    /* A damaged size looks like a cut, but a cut file cannot end with the closing frame. */
    if (seems_closed(records))
        return DAMAGED(records, fault, "a size reaches past the end of the file");
    return FAIL_AS(fault, VERDICT_INCOMPLETE, "%s: the recording was cut short %s", records->name,
                   records->place);
}

static bool read_signature(record_reader_t *records, const bytes_t *opening, fault_t *fault)
{
    const size_t known =
        records->compressed.size < OPENING_BYTES ? records->compressed.size : OPENING_BYTES;
    const size_t wrong = count_differences(records->compressed.data, opening->data, known);
    if (wrong == 0 && known >= ZSTD_MAGIC_BYTES && known < OPENING_BYTES)
        return ran_out(records, fault);

    /* Judged after decompressing, so that a replay that zstd has recompressed still opens. */
    fault_t zstd_fault = {0};
    if (decompress(records, SIGNATURE_BYTES, &zstd_fault) &&
        memcmp(records->plain.data, opening->data + PLAIN_FRAME_HEAD_BYTES, SIGNATURE_BYTES) == 0) {
        records->plain_used = SIGNATURE_BYTES;
        return true;
    }
    if (known == OPENING_BYTES && wrong <= NEAR_MISS_BYTES)
        return DAMAGED(records, fault, "the signature is wrong");
    if (records->plain.size == SIGNATURE_BYTES &&
        memcmp(records->plain.data, opening->data, SIGNATURE_BYTES) == 0)
        return FAIL(fault, "%s: is a replay that has been packed twice; unpack it with 'zstd -d'",
                    records->name);
    /* Only a file that starts as zstd's can be blamed on zstd. */
    if (zstd_fault.verdict != VERDICT_OK && known >= ZSTD_MAGIC_BYTES &&
        memcmp(records->compressed.data, opening->data, ZSTD_MAGIC_BYTES) == 0)
        return FAIL(fault, "%s", zstd_fault.text);
    return FAIL(fault, "%s: not a Chicane replay%s", records->name,
                path_has_extension(records->name, ".rpl")
                    ? "; of a Stunts replay, only the track can be used, with --track"
                    : "");
}

/* Returns how many of its first bytes could be had. */
static size_t unpack_start(uint8_t start[], size_t size, int descriptor, bytes_t *taken)
{
    enum { STEP_BYTES = 256, MOST_BYTES = 1 << 20 };
    ZSTD_DStream *zstd = zstd_unpacker_create();
    ZSTD_outBuffer out = {.size = size};
    out.dst = start;
    for (ZSTD_inBuffer in = {taken->data, taken->size, 0}; taken->size < MOST_BYTES;) {
        if (zstd_unpack(zstd, &out, &in, &(bool){false}) != NULL || out.pos == out.size)
            break;
        if (in.pos == in.size)
            descriptor_take(descriptor, taken, taken->size + STEP_BYTES);
        if (in.pos == taken->size)
            break;
        in = (ZSTD_inBuffer){taken->data, taken->size, in.pos};
    }
    zstd_unpacker_free(zstd);
    return out.pos;
}

bool records_may_follow(int descriptor, bytes_t *taken)
{
    bytes_t opening = {0};
    record_add_opening(&opening);
    descriptor_take(descriptor, taken, ZSTD_MAGIC_BYTES);
    /* The signature may be damaged, and records_open is the one to say so. */
    const size_t known = taken->size < ZSTD_MAGIC_BYTES ? taken->size : ZSTD_MAGIC_BYTES;
    bool may = known == 0 || known - count_differences(taken->data, opening.data, known) >= 2;
    if (bytes_start_as_zstd(taken)) {
        uint8_t start[SIGNATURE_BYTES];
        const uint8_t *signature = opening.data + PLAIN_FRAME_HEAD_BYTES;
        const size_t size = unpack_start(start, sizeof start, descriptor, taken);
        may =
            count_differences(start, signature, size) <= NEAR_MISS_BYTES * size / SIGNATURE_BYTES ||
            memcmp(start, opening.data, size) == 0 || memchr(start, 0, size) != NULL;
    }
    bytes_free(&opening);
    return may;
}

bool records_begin_as_log(int descriptor, bytes_t *taken)
{
    enum { HEAD_BYTES = RECORD_HEAD_BYTES + 12 + RECORD_CHECK_BYTES, TAG_BYTES = 4 };
    uint8_t start[SIGNATURE_BYTES + HEAD_BYTES + TAG_BYTES];
    cursor_t tag = {start + sizeof start - TAG_BYTES, TAG_BYTES, false};
    return bytes_start_as_zstd(taken) &&
           unpack_start(start, sizeof start, descriptor, taken) == sizeof start &&
           cursor_number(&tag, TAG_BYTES) == TAG_LOG_COLUMNS;
}

static void start(record_reader_t *records, FILE *file, const char *name)
{
    *records = (record_reader_t){.file = file, .name = name, .place = "in the header"};
    records->zstd = zstd_unpacker_create();
    records->digest = digest_create();
}

bool records_open(record_reader_t *records, FILE *file, const char *name, const bytes_t *taken,
                  fault_t *fault)
{
    start(records, file, name);
    bytes_add(&records->compressed, taken->data, taken->size);
    records->bytes_read = taken->size;
    if (taken->size <= CLOSING_BYTES)
        read_block(records, fault);
    records->compressed_used = 0;
    if (records->compressed.size == 0)
        return FAIL(fault, "%s: the file is empty", records->name);
    bytes_t opening = {0};
    record_add_opening(&opening);
    const bool ok = read_signature(records, &opening, fault);
    bytes_free(&opening);
    return ok;
}

void records_close(record_reader_t *records)
{
    input_close(records->file);
    zstd_unpacker_free(records->zstd);
    digest_free(records->digest);
    bytes_free(&records->compressed);
    bytes_free(&records->plain);
}

bool records_next(record_reader_t *records, record_t *record, fault_t *fault)
{
    if (!decompress(records, RECORD_HEAD_BYTES, fault))
        return ran_out(records, fault);
    record->offset = records->frame_bytes == RECORD_HEAD_BYTES ? records->frame_offset : NO_OFFSET;
    cursor_t head = {records->plain.data + records->plain_used, RECORD_HEAD_BYTES, false};
    record->tag = (uint32_t)cursor_number(&head, 4);
    const size_t size = (size_t)cursor_number(&head, 4);
    if (size > MAX_RECORD_BYTES)
        return DAMAGED(records, fault, "a record is larger than the limit of 16 MiB");
    if (!decompress(records, RECORD_HEAD_BYTES + size + RECORD_CHECK_BYTES, fault))
        return ran_out(records, fault);

    const uint8_t *start = records->plain.data + records->plain_used;
    cursor_t check = {start + RECORD_HEAD_BYTES + size, RECORD_CHECK_BYTES, false};
    if (cursor_number(&check, RECORD_CHECK_BYTES) !=
        record_checksum(start, RECORD_HEAD_BYTES + size))
        return DAMAGED(records, fault, "a record's checksum is wrong");
    record->payload = (cursor_t){start + RECORD_HEAD_BYTES, size, false};
    records->plain_used += RECORD_HEAD_BYTES + size + RECORD_CHECK_BYTES;
    return true;
}

bool records_expect_end(record_reader_t *records, closing_t *closing, bool *is_intact,
                        fault_t *fault)
{
    snprintf(records->place, sizeof records->place, "at the end");
    if (decompress(records, 1, fault) || records->is_mid_frame)
        return DAMAGED(records, fault, "there is something after the last record");
    /* The digest catches what zstd lets pass, such as a spare bit. A file that another program has
     * compressed again has no plain closing frame, and its digest means nothing. */
    *is_intact = !records->has_jumped && records->compressed.size == CLOSING_BYTES &&
                 record_read_closing(records->compressed.data, closing);
    if (!*is_intact && !records->has_jumped && seems_closed(records))
        return DAMAGED(records, fault, "the last frame is not as it was written");
    if (*is_intact && closing->digest != XXH3_64bits_digest(records->digest))
        return DAMAGED(records, fault, "the file's digest is wrong");
    return fault_is_benign(fault);
}

static uint64_t find_intact_ending(int descriptor)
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
    const bool is_intact = XXH3_64bits_digest(hash) == closing.digest;
    digest_free(hash);
    return is_intact ? closing.ending_offset : NO_OFFSET;
}

uint64_t records_intact_ending(record_reader_t *records)
{
    if (!records->is_checked)
        records->intact_ending = find_intact_ending(fileno(records->file));
    records->is_checked = true;
    return records->intact_ending;
}

void records_borrow(record_reader_t *second, const record_reader_t *owner)
{
    start(second, owner->file, owner->name);
}

void records_give_back(record_reader_t *second, const record_reader_t *owner)
{
    fseeko(owner->file, (off_t)owner->bytes_read, SEEK_SET);
    second->file = NULL;
    records_close(second);
}

bool records_jump(record_reader_t *records, uint64_t offset, fault_t *fault)
{
    if (offset > INT64_MAX || fseeko(records->file, (off_t)offset, SEEK_SET) != 0)
        return DAMAGED(records, fault, "the seek table points outside the file");
    ZSTD_DCtx_reset(records->zstd, ZSTD_reset_session_only);
    records->has_jumped = true;
    records->is_mid_frame = false;
    records->bytes_read = offset;
    records->compressed.size = records->compressed_used = 0;
    records->plain.size = records->plain_used = 0;
    return true;
}
