#ifndef FORMATS_JOURNAL_READER_H
#define FORMATS_JOURNAL_READER_H

#include "formats/journal/journal.h"
#include "formats/journal/log_decoder.h"
#include "formats/journal/record_reader.h"
#include "formats/journal/row_block.h"

typedef struct {
    journal_header_t header;
    const int64_t *row; /* lasts until the next call */
    int64_t tick;       /* the number of `row`, from 0 */
    bytes_t claim;      /* from the ending, once `is_closed` */
    bool is_closed;     /* the whole ending has been read */

    int64_t key_count, key_tick; /* the keyframes that have been read, and the last of them */
    uint64_t key_offset;         /* of the frame that it opens, or NO_OFFSET */

    record_reader_t records;
    row_block_t block;
    log_decoder_t log; /* in its place, for a log */
    int64_t block_tick;
    size_t optional_bytes;
    uint64_t keys_hash;              /* of the seek table that the keyframes so far call for */
    uint64_t seek_hash, seek_offset; /* of the one that was found */
    bool has_stopped;
} journal_reader_t;

/* Reads as far as the row of tick 0. Close the reader whether or not this succeeds. */
bool reader_open(journal_reader_t *reader, const char *path, fault_t *fault);

/* The same for a file that is open, and of which `taken` has been read. It takes the file over. */
bool reader_adopt(journal_reader_t *reader, FILE *file, const char *name, const bytes_t *taken,
                  fault_t *fault);

void reader_close(journal_reader_t *reader);

/* Moves to the next row. At the end it returns false, with a fault unless the file is whole. */
bool reader_next(journal_reader_t *reader, fault_t *fault);

/* The last tick, if the ending can be reached without reading up to it; otherwise -1. */
int64_t reader_peek_last_tick(journal_reader_t *reader);

/* Skips ahead to the last keyframe at or before a tick, if the file's seek table can be trusted. */
bool reader_skip_toward(journal_reader_t *reader, int64_t tick, fault_t *fault);

/* Finds out whether the rest of the file is sound, as cheaply as it can. No rows follow. */
void reader_check_rest(journal_reader_t *reader, fault_t *fault);

#endif
