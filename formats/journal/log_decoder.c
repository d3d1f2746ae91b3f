#include "formats/journal/log_decoder.h"

#include "formats/io/memory.h"

struct number_source {
    bool is_text, has_gaps;
    const uint8_t *sample_symbols; /* if it has gaps: of the rows that are not empty */
};

void log_decoder_create(log_decoder_t *decoder, const table_t *table)
{
    *decoder = (log_decoder_t){.slots.width = table->width};
    decoder->row = memory_zeroed(table->width, sizeof *decoder->row);
    decoder->sources = memory_zeroed(table->width, sizeof *decoder->sources);
    for (const column_t *at = table->columns; at < table->columns + table->count; at++) {
        for (size_t i = 0; i < column_width(at); i++)
            decoder->sources[at->place + i] =
                (struct number_source){at->type == COLUMN_TEXT, column_has_gaps(at), NULL};
    }
}

void log_decoder_free(log_decoder_t *decoder)
{
    memory_free(decoder->row);
    memory_free(decoder->sources);
    memory_free(decoder->slots.histories);
}

static size_t count_zeros(const uint8_t *symbols, size_t count)
{
    size_t zeros = 0;
    for (size_t i = 0; i < count; i++)
        zeros += symbols[i] == 0;
    return zeros;
}

bool log_decoder_start_block(log_decoder_t *decoder, cursor_t payload)
{
    const size_t row_symbols = decoder->slots.width + 1;
    const size_t row_count = (size_t)cursor_number(&payload, 4);
    const size_t byte_count = (size_t)cursor_number(&payload, 4);
    if (row_count == 0 || row_count > payload.left / row_symbols)
        return false;
    decoder->row_count = row_count;
    decoder->rows_read = decoder->spare = decoder->spare_count = 0;
    decoder->symbols = cursor_take(&payload, row_count * row_symbols);
    for (size_t i = 0; i < decoder->slots.width; i++) {
        if (decoder->sources[i].has_gaps)
            decoder->sources[i].sample_symbols = cursor_take(
                &payload, count_zeros(decoder->symbols + (i + 1) * row_count, row_count));
    }
    decoder->bytes = (cursor_t){cursor_take(&payload, byte_count), byte_count, false};
    decoder->bits = payload;
    return !payload.failed;
}

/* Up to 56 of them. */
static inline uint64_t take_bits(log_decoder_t *decoder, unsigned count)
{
    cursor_t *bits = &decoder->bits;
    for (; decoder->spare_count < count; decoder->spare_count += 8) {
        bits->failed |= bits->left == 0;
        if (bits->left != 0) {
            decoder->spare |= (uint64_t)*bits->next++ << decoder->spare_count;
            bits->left--;
        }
    }
    const uint64_t taken = decoder->spare & ((UINT64_C(1) << count) - 1);
    decoder->spare >>= count;
    decoder->spare_count -= count;
    return taken;
}

static void take_scale(log_decoder_t *decoder, history_t *history, unsigned symbol)
{
    const uint16_t scale = (uint16_t)(history->scale + cursor_number(&decoder->bytes, SCALE_BYTES));
    if (symbol < 2 * LENGTHS && scale < scale_of(FORM_COUNT, 0))
        history_rescale(history, scale);
    else
        decoder->bytes.failed = true;
}

static inline int64_t take_number(log_decoder_t *decoder, history_t *history, unsigned symbol)
{
    if (symbol >= LENGTHS)
        take_scale(decoder, history, symbol);
    const unsigned length = (history->miss_length + symbol) % LENGTHS;
    history->miss_length = (uint16_t)length;
    const unsigned count = length - (length != 0);
    uint64_t miss = take_bits(decoder, count < 32 ? count : 32);
    if (count > 32)
        miss |= take_bits(decoder, count - 32) << 32;
    miss |= (uint64_t)(length != 0) << count;
    const uint64_t mantissa = history_predict(history) + unzigzag(miss);
    history_add(history, mantissa);
    return history->scale == 0 ? (int64_t)mantissa
                               : scaled_to_number((scaled_t){mantissa, history->scale});
}

static int64_t take_text(cursor_t *text, history_t *history, unsigned symbol)
{
    if (symbol > 1 + sizeof(uint64_t))
        text->failed = true;
    else if (symbol != 0)
        history->differences[0] = cursor_number(text, symbol - 1);
    return (int64_t)history->differences[0];
}

bool log_decoder_next(log_decoder_t *decoder)
{
    slot_table_t *slots = &decoder->slots;
    const size_t last_slot = (size_t)slots->slots.differences[0];
    const size_t stride = decoder->row_count;
    const uint8_t *symbols = decoder->symbols + decoder->rows_read++;
    const uint64_t slot = (uint64_t)take_number(decoder, &slots->slots, symbols[0]);
    if (symbols[0] >= LENGTHS || slot > slots->slot_count || slot >= slot_table_limit(slots))
        return false;
    history_t *histories = slot_table_get(slots, (size_t)slot, last_slot);
    for (size_t i = 0; i < slots->width; i++) {
        const unsigned symbol = symbols[(i + 1) * stride];
        struct number_source *source = &decoder->sources[i];
        if (source->is_text)
            decoder->row[i] = take_text(&decoder->bytes, &histories[i], symbol);
        else if (source->has_gaps && symbol != 0)
            decoder->row[i] = EMPTY_CELL;
        else
            decoder->row[i] = take_number(decoder, &histories[i],
                                          source->has_gaps ? *source->sample_symbols++ : symbol);
    }
    if (decoder->rows_read == decoder->row_count)
        return cursor_is_spent(&decoder->bytes) && cursor_is_spent(&decoder->bits);
    return !decoder->bytes.failed && !decoder->bits.failed;
}
