/* Reads a file's records, and tells a foreign file, a cut one and a damaged one apart. */
#ifndef FORMATS_JOURNAL_RECORD_READER_H
#define FORMATS_JOURNAL_RECORD_READER_H

#include "formats/io/fault.h"
#include "formats/journal/record.h"

#include <stdio.h>
#include <zstd.h>

typedef struct {
    FILE *file;
    const char *name;
    char place[48]; /* for messages: "in the header", "after tick 29" */
    ZSTD_DStream *zstd;
    bytes_t compressed; /* the last read, after the CLOSING_BYTES that came before it */
    size_t compressed_used;
    bytes_t plain;
    size_t plain_used;
    XXH3_state_t *digest; /* of the bytes that have left `compressed` */
    uint64_t bytes_read;
    uint64_t frame_offset; /* in the file, of the frame being decompressed */
    size_t frame_bytes;    /* that it has given so far */
    bool is_mid_frame, has_jumped;
    bool is_checked;
    uint64_t intact_ending; /* once known: what records_intact_ending returns */
} record_reader_t;

/* Whether a file is for records_open to read or refuse, and is not text, plain or packed. What it
 * reads of the descriptor to find out is added to `taken`. */
bool records_may_follow(int descriptor, bytes_t *taken);

/* The same for whether they are those of a log, and not of a race. */
bool records_begin_as_log(int descriptor, bytes_t *taken);

/* Takes over a file, of which `taken` has been read already, and reads the signature. Close the
 * reader whether or not this succeeds. */
bool records_open(record_reader_t *records, FILE *file, const char *name, const bytes_t *taken,
                  fault_t *fault);
void records_close(record_reader_t *records);

/* The record's payload lasts until the next call. Running out of file is a fault. */
bool records_next(record_reader_t *records, record_t *record, fault_t *fault);

/* Checks that the file ends here. `is_intact` is set if `closing` is known to describe it. */
bool records_expect_end(record_reader_t *records, closing_t *closing, bool *is_intact,
                        fault_t *fault);

/* The offset of the ending, if this is a closed file, on disk, with every byte as it was written;
 * otherwise NO_OFFSET. The first call reads all of the file. */
uint64_t records_intact_ending(record_reader_t *records);

/* Opens a second reader on the file of an intact one, and gives it back as it was. */
void records_borrow(record_reader_t *second, const record_reader_t *owner);
void records_give_back(record_reader_t *second, const record_reader_t *owner);

/* Goes on from the frame at this offset of an intact file. */
bool records_jump(record_reader_t *records, uint64_t offset, fault_t *fault);

void records_damaged(const record_reader_t *records, fault_t *fault, const char *cause);
#define DAMAGED(records, fault, cause) (records_damaged(records, fault, cause), false)

#endif
