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
    bool is_mid_frame, has_jumped;
} source_t;

/* Reads the signature. Close the source whether or not this succeeds. */
bool source_open(source_t *source, const char *path, fault_t *fault);
void source_close(source_t *source);

/* The record's payload lasts until the next call. Running out of file is a fault. */
bool source_next(source_t *source, record_t *record, fault_t *fault);

/* Checks that the file ends here. */
bool source_expect_end(source_t *source, fault_t *fault);

/* Whether this is a closed file, on disk, with every byte as it was written. Reads all of it. */
bool source_is_sealed(source_t *source, uint64_t *ending_offset);

/* Goes on from the frame at this offset of a sealed file. */
bool source_jump(source_t *source, uint64_t offset, fault_t *fault);

void source_damaged(const source_t *source, fault_t *fault, const char *cause);
#define DAMAGED(source, fault, cause) (source_damaged(source, fault, cause), false)

#endif
