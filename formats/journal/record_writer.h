/* Writes a journal's records: its header, whatever holds its rows, and its ending. */
#ifndef FORMATS_JOURNAL_RECORD_WRITER_H
#define FORMATS_JOURNAL_RECORD_WRITER_H

#include "formats/io/output.h"
#include "formats/journal/journal.h"
#include "formats/journal/record.h"

#include <zstd.h>

typedef struct {
    output_t *output;
    bytes_t payload; /* of the record being made */

    ZSTD_CStream *zstd;
    XXH3_state_t *digest;
    uint64_t bytes_sent;
    bytes_t plain; /* records, waiting to be compressed */
    size_t plain_used;
    bytes_t compressed; /* frames, waiting to be sent */
    bool is_mid_frame;
} record_writer_t;

/* Makes the header, to go out with whatever is sent first. The output stays the caller's. */
void record_writer_start(record_writer_t *writer, output_t *output, const journal_header_t *header,
                         int zstd_level);
void record_writer_free(record_writer_t *writer);

/* Makes a record of the payload, and empties that. */
void record_writer_add(record_writer_t *writer, uint32_t tag);

/* Compresses the records so far, but for their last bytes, into a frame at some level. What follows
 * gets statistics of its own, which pays where it is of another nature. */
void record_writer_pack_all_but(record_writer_t *writer, size_t last_bytes, int zstd_level);

/* Where in the file the next frame will be, if the last has been ended. */
uint64_t record_writer_offset(const record_writer_t *writer);

/* Hands every record so far to the system. */
bool record_writer_send(record_writer_t *writer, bool ends_frame, fault_t *fault);

/* `claim` is what the file says of its own contents. */
bool record_writer_finish(record_writer_t *writer, const bytes_t *seek_table, uint32_t row_count,
                          const bytes_t *claim, fault_t *fault);

#endif
