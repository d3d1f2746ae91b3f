/* Reads the blocks that log_encoder.h makes, a row at a time. */
#ifndef FORMATS_JOURNAL_LOG_DECODER_H
#define FORMATS_JOURNAL_LOG_DECODER_H

#include "formats/journal/predictor.h"

typedef struct {
    int64_t *row;
    size_t row_count, rows_read; /* of the block */

    slot_table_t slots;
    struct number_source *sources; /* for each number of a row */
    const uint8_t *symbols;
    cursor_t bytes, bits;
    uint64_t spare;
    unsigned spare_count;
} log_decoder_t;

void log_decoder_create(log_decoder_t *decoder, const table_t *table);
void log_decoder_free(log_decoder_t *decoder);

/* Each fails if the block is not valid. The payload must last until its last row has been read. */
bool log_decoder_start_block(log_decoder_t *decoder, cursor_t payload);
bool log_decoder_next(log_decoder_t *decoder);

#endif
