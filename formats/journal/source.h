/* Reads a file's records, and tells a foreign file, a cut one and a damaged one apart. */
#ifndef FORMATS_JOURNAL_SOURCE_H
#define FORMATS_JOURNAL_SOURCE_H

#include "formats/io/fault.h"
#include "formats/journal/record.h"

#include <stdio.h>
#include <xxhash.h>
#include <zstd.h>

typedef struct {
    FILE *file;
    const char *name;
    char place[48]; /* for messages: "in the header", "after tick 29" */
    ZSTD_DStream *zstd;
    bytes_t packed; /* the last read, after the CLOSING_BYTES that came before it */
    size_t packed_used;
    bytes_t plain;
    size_t plain_used;
    XXH3_state_t *digest; /* of the bytes that have left `packed` */
    uint64_t bytes_read;
    uint64_t frame_offset; /* in the file, of the frame being unpacked */
    size_t frame_bytes;    /* that it has given so far */
    bool is_mid_frame, has_jumped;
    bool knows_seal;
    uint64_t sealed_ending; /* once known: what source_sealed_ending returns */
} source_t;

/* Takes over a file, of which `taken` has been read already, and reads the signature. Close the
 * source whether or not this succeeds. */
bool source_open(source_t *source, FILE *file, const char *name, const bytes_t *taken,
                 fault_t *fault);
void source_close(source_t *source);

/* The record's payload lasts until the next call. Running out of file is a fault. */
bool source_next(source_t *source, record_t *record, fault_t *fault);

/* Checks that the file ends here. `is_sealed` is set if `closing` is known to describe
 * this file. */
bool source_expect_end(source_t *source, closing_t *closing, bool *is_sealed, fault_t *fault);

/* The offset of the ending, if this is a closed file, on disk, with every byte as it was written;
 * otherwise NO_OFFSET. The first call reads all of the file. */
uint64_t source_sealed_ending(source_t *source);

/* Opens a second source on the file of a sealed one, and gives it back as it was. */
void source_borrow(source_t *second, const source_t *owner);
void source_give_back(source_t *second, const source_t *owner);

/* Goes on from the frame at this offset of a sealed file. */
bool source_jump(source_t *source, uint64_t offset, fault_t *fault);

void source_damaged(const source_t *source, fault_t *fault, const char *cause);
#define DAMAGED(source, fault, cause) (source_damaged(source, fault, cause), false)

#endif
