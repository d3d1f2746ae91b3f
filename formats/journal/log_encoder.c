#include "formats/journal/log_encoder.h"

#include "formats/io/decimal.h"
#include "formats/io/memory.h"

#include <string.h>

enum { BLOCK_NUMBERS = 1 << 17 };

/* How a column has been written so far. A steady exponent makes the best predictions. */
struct number_style {
    column_type_t type;
    bool has_gaps;
    size_t sample_count; /* of the block, if so */
    int most_digits;
    int32_t least_exponent;
    int binary_rows, long_rows; /* how many more will be taken to be so */
};

void log_encoder_create(log_encoder_t *encoder, const table_t *table)
{
    const size_t width = table->width;
    /* Odd, so that the columns of symbols do not all fall in one set of the cache. */
    *encoder = (log_encoder_t){.most_rows = BLOCK_NUMBERS / (width + 1) | 1, .slots.width = width};
    encoder->styles = memory_zeroed(width, sizeof *encoder->styles);
    encoder->words = memory_zeroed(encoder->most_rows * (width + 1) + 1, sizeof *encoder->words);
    encoder->bits.next = encoder->words;
    encoder->symbols = memory_zeroed(encoder->most_rows, width + 1);
    for (const column_t *at = table->columns; at < table->columns + table->count; at++) {
        for (size_t i = 0; i < column_width(at); i++)
            encoder->styles[at->place + i].type = at->type;
        if (column_has_gaps(at) && encoder->sample_symbols == NULL)
            encoder->sample_symbols = memory_zeroed(encoder->most_rows, width);
        if (column_has_gaps(at))
            encoder->styles[at->place].has_gaps = true;
    }
}

void log_encoder_free(log_encoder_t *encoder)
{
    bytes_free(&encoder->bytes);
    memory_free(encoder->words);
    memory_free(encoder->slots.histories);
    memory_free(encoder->styles);
    memory_free(encoder->symbols);
    memory_free(encoder->sample_symbols);
}

static void put_scale(bytes_t *bytes, history_t *history, uint32_t scale)
{
    const uint32_t change = scale - history->scale;
    uint8_t *room = bytes_room(bytes, SCALE_BYTES);
    room[0] = (uint8_t)change;
    room[1] = (uint8_t)(change >> 8);
    bytes->size += SCALE_BYTES;
    history_rescale(history, scale);
}

/* Its top bit goes without saying. */
static inline void put_miss(bit_writer_t *writer, uint64_t miss, unsigned top_bit)
{
    const uint64_t bits = miss ^ UINT64_C(1) << top_bit;
    const unsigned count = writer->spare_count;
    const bool is_full = count + top_bit >= 64;
    writer->spare |= bits << count;
    *writer->next = little_endian_64(writer->spare);
    writer->next += is_full;
    writer->spare = is_full ? bits >> (-count % 64) : writer->spare;
    writer->spare_count = (count + top_bit) % 64;
}

/* Returns the symbol. Inlined, the writer stays in registers. */
__attribute__((always_inline)) static inline unsigned
put_mantissa(bit_writer_t *writer, history_t *history, uint64_t mantissa)
{
    const uint64_t miss = zigzag(history_add(history, mantissa));
    unsigned length = 0;
    if (miss != 0) {
        length = bit_length(miss);
        put_miss(writer, miss, length - 1);
    }
    const unsigned change = length - history->miss_length;
    history->miss_length = (uint16_t)length;
    return change < LENGTHS ? change : change + LENGTHS;
}

static uint8_t put_text(bytes_t *text, history_t *history, uint64_t number)
{
    if (number == history->differences[0])
        return 0;
    const size_t size = (bit_length(number) + 7) / 8;
    history->differences[0] = number;
    bytes_add_number(text, number, size);
    return (uint8_t)(1 + size);
}

/* With as many digits as the column has shown, whether those count from the first or the point. */
static bool scale_decimal(struct number_style *style, double value, scaled_t *scaled)
{
    decimal_t decimal;
    const int digits = decimal_from_double(value, &decimal);
    if (digits == 0)
        return false;
    style->most_digits = digits > style->most_digits ? digits : style->most_digits;
    if (decimal.exponent < style->least_exponent)
        style->least_exponent = decimal.exponent;
    int32_t zeros = style->most_digits - digits;
    if (zeros > decimal.exponent - style->least_exponent)
        zeros = decimal.exponent - style->least_exponent;
    *scaled =
        (scaled_t){(uint64_t)(decimal.digits * powers_of_ten[zeros]),
                   scale_of(FORM_DECIMAL, (uint32_t)(decimal.exponent - zeros + DECIMAL_BIAS))};
    return true;
}

/* A value that fits a shorter form by chance would only spoil its history, so a longer one lasts.
 */
enum { LASTING_ROWS = 64 };

/* Zeros, infinities and NaNs say nothing of their column. */
static bool is_special(uint64_t bits)
{
    return bits << 1 == 0 || (bits >> 52 & 0x7FF) == 0x7FF;
}

static inline scaled_t scale_double(struct number_style *style, uint64_t bits)
{
    const uint64_t unused = (UINT64_C(1) << binary_layout(FORM_SHORT_DOUBLE).unused_bits) - 1;
    if ((bits & unused) != 0)
        style->long_rows = LASTING_ROWS;
    else if (style->long_rows == 0)
        return scaled_from_binary(bits, FORM_SHORT_DOUBLE);
    else
        style->long_rows -= !is_special(bits);
    return scaled_from_binary(bits, FORM_DOUBLE);
}

static scaled_t scale_printed(struct number_style *style, const history_t *history, uint64_t bits)
{
    if (style->binary_rows != 0) {
        style->binary_rows--;
        return scale_double(style, bits);
    }
    double value = 0;
    scaled_t scaled = {0, history->scale};
    memcpy(&value, &bits, sizeof value);
    if ((bits == 0 && history->scale >> EXPONENT_BITS == FORM_DECIMAL) ||
        scale_decimal(style, value, &scaled))
        return scaled;
    style->binary_rows = is_special(bits) ? 0 : LASTING_ROWS;
    return scale_double(style, bits);
}

static inline scaled_t scale_number(struct number_style *style, const history_t *history,
                                    uint64_t bits)
{
    if (style->type == COLUMN_FLOAT && bits <= UINT32_MAX)
        return scaled_from_binary(bits, FORM_FLOAT);
    if (style->type == COLUMN_DOUBLE)
        return scale_double(style, bits);
    if (style->type == COLUMN_REAL)
        return scale_printed(style, history, bits);
    return (scaled_t){bits, scale_of(FORM_INTEGER, 0)};
}

void log_encoder_add(log_encoder_t *encoder, size_t slot, const int64_t row[])
{
    slot_table_t *slots = &encoder->slots;
    const size_t stride = encoder->most_rows;
    history_t *history = slot_table_get(slots, slot, (size_t)slots->slots.differences[0]);
    struct number_style *style = encoder->styles;
    uint8_t *symbol = encoder->symbols + encoder->row_count++;
    bit_writer_t bits = encoder->bits;
    *symbol = (uint8_t)put_mantissa(&bits, &slots->slots, slot);
    for (const int64_t *end = row + slots->width; row < end; row++, style++, history++) {
        symbol += stride;
        if (style->type == COLUMN_TEXT) {
            *symbol = put_text(&encoder->bytes, history, (uint64_t)*row);
            continue;
        }
        uint8_t *place = symbol;
        if (style->has_gaps) {
            *symbol = *row == EMPTY_CELL;
            if (*row == EMPTY_CELL)
                continue;
            place = encoder->sample_symbols + (size_t)(style - encoder->styles) * stride +
                    style->sample_count++;
        }
        const scaled_t number = scale_number(style, history, (uint64_t)*row);
        const bool is_rescaled = number.scale != history->scale;
        if (is_rescaled)
            put_scale(&encoder->bytes, history, number.scale);
        *place = (uint8_t)(put_mantissa(&bits, history, number.mantissa) + is_rescaled * LENGTHS);
    }
    encoder->bits = bits;
}

void log_encoder_end_block(log_encoder_t *encoder, bytes_t *payload, size_t tails[2])
{
    const bit_writer_t *bits = &encoder->bits;
    *bits->next = little_endian_64(bits->spare);
    tails[0] = encoder->bytes.size;
    tails[1] =
        (size_t)(bits->next - encoder->words) * sizeof *bits->next + (bits->spare_count + 7) / 8;
    bytes_add_number(payload, encoder->row_count, 4);
    bytes_add_number(payload, tails[0], 4);
    for (size_t i = 0; i <= encoder->slots.width; i++)
        bytes_add(payload, encoder->symbols + i * encoder->most_rows, encoder->row_count);
    for (size_t i = 0; encoder->sample_symbols != NULL && i < encoder->slots.width; i++) {
        bytes_add(payload, encoder->sample_symbols + i * encoder->most_rows,
                  encoder->styles[i].sample_count);
        encoder->styles[i].sample_count = 0;
    }
    bytes_add(payload, encoder->bytes.data, tails[0]);
    bytes_add(payload, encoder->words, tails[1]);
    encoder->row_count = encoder->bytes.size = 0;
    encoder->bits = (bit_writer_t){.next = encoder->words};
}
