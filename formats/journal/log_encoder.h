/* Turns a log's rows into blocks. Each number becomes a symbol, which zstd can squeeze, and the
 * bits by which its prediction missed, which nothing can. */
#ifndef FORMATS_JOURNAL_LOG_ENCODER_H
#define FORMATS_JOURNAL_LOG_ENCODER_H

#include "formats/journal/predictor.h"

typedef struct {
    uint64_t *next;
    uint64_t spare; /* the bits that do not yet fill it */
    unsigned spare_count;
} bit_writer_t;

typedef struct {
    size_t row_count, most_rows; /* of the block */

    slot_table_t slots;
    struct number_style *styles; /* for each number of a row */
    uint8_t *symbols;            /* `most_rows` for the slot, and as many for each number */
    /* Where a column has gaps, those say only which rows are empty, and these are the rest's. */
    uint8_t *sample_symbols;
    bytes_t bytes;   /* texts, and changes of scale */
    uint64_t *words; /* the bits of the misses */
    bit_writer_t bits;
} log_encoder_t;

void log_encoder_create(log_encoder_t *encoder, const table_t *table);
void log_encoder_free(log_encoder_t *encoder);

/* The block must have room, and the slot be one that slot_table_get takes. */
void log_encoder_add(log_encoder_t *encoder, size_t slot, const int64_t row[]);

/* Adds the block to a payload, and starts another. `tails` gets the sizes of its last two parts. */
void log_encoder_end_block(log_encoder_t *encoder, bytes_t *payload, size_t tails[2]);

#endif
