#include "formats/journal/log_encoder.h"

#include "formats/io/decimal.h"
#include "formats/io/memory.h"

#include <string.h>

enum { BLOCK_NUMBERS = 1 << 18, MOST_NUMBER_BYTES = (SCALE_BITS + 64) / 8 };

/* How a column has been written so far. A steady exponent makes the best predictions. */
struct number_style {
    column_type_t type;
    int most_digits;
    int32_t least_exponent;
    int binary_rows, long_rows; /* how many more will be taken to be so */
};

/* Where the next bits go. There is always room to store eight bytes. */
typedef struct {
    uint8_t *next;
    uint64_t spare;
    unsigned spare_count;
} bit_writer_t;

void log_encoder_create(log_encoder_t *encoder, const table_t *table)
{
    const size_t width = table->width;
    /* Odd, so that the columns of symbols do not all fall in one set of the cache. */
    *encoder = (log_encoder_t){.most_rows = BLOCK_NUMBERS / (width + 1) | 1, .slots.width = width};
    encoder->styles = memory_zeroed(width, sizeof *encoder->styles);
    encoder->symbols = memory_zeroed(encoder->most_rows, width + 1);
    for (const column_t *at = table->columns; at < table->columns + table->count; at++) {
        for (size_t i = 0; i < column_width(at); i++)
            encoder->styles[at->place + i].type = at->type;
    }
}

void log_encoder_free(log_encoder_t *encoder)
{
    bytes_free(&encoder->text);
    bytes_free(&encoder->bits);
    memory_free(encoder->slots.histories);
    memory_free(encoder->styles);
    memory_free(encoder->symbols);
}

/* Up to 56 of them, with none set above. */
static inline void put_bits(bit_writer_t *writer, uint64_t bits, unsigned count)
{
    writer->spare |= bits << writer->spare_count;
    writer->spare_count += count;
    memcpy(writer->next, &(uint64_t){little_endian_64(writer->spare)}, sizeof(uint64_t));
    writer->next += writer->spare_count / 8;
    writer->spare >>= writer->spare_count / 8 * 8;
    writer->spare_count %= 8;
}

static unsigned put_scale(bit_writer_t *writer, history_t *history, uint32_t scale)
{
    const uint64_t step = zigzag((uint64_t)scale - history->scale) - 1;
    const bool is_near = step >> NEAR_SCALE_BITS == 0;
    put_bits(writer, is_near ? step : scale, is_near ? NEAR_SCALE_BITS : SCALE_BITS);
    history_rescale(history, scale);
    return is_near ? SCALE_NEAR : SCALE_FAR;
}

/* Returns the symbol. */
static inline uint8_t put_number(bit_writer_t *writer, history_t *history, scaled_t number)
{
    const unsigned scale_kind =
        number.scale != history->scale ? put_scale(writer, history, number.scale) : SCALE_SAME;
    const estimate_t estimate = history_predict(history);
    history_add(history, number.mantissa);
    uint64_t miss = zigzag(number.mantissa - estimate.mantissa);
    const unsigned length = bit_length(miss);
    /* The top bit goes without saying. */
    unsigned count = length - (length != 0);
    miss &= (UINT64_C(1) << count) - 1;
    if (count > 32) {
        put_bits(writer, (uint32_t)miss, 32);
        miss >>= 32;
        count -= 32;
    }
    put_bits(writer, miss, count);
    const unsigned change = length - estimate.miss_length;
    return (uint8_t)(scale_kind * LENGTHS + (change < LENGTHS ? change : change + LENGTHS));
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

/* A value that fits a shorter form by chance would only spoil its history. */
static scaled_t scale_double(struct number_style *style, const history_t *history, uint64_t bits)
{
    enum { LASTING_ROWS = 64 };
    const uint64_t unused = (UINT64_C(1) << binary_layout(FORM_SHORT_DOUBLE).unused_bits) - 1;
    const bool is_odd_one = bits << 1 == 0 || (bits >> 52 & 0x7FF) == 0x7FF;
    if (style->type == COLUMN_REAL && style->binary_rows == 0) {
        double value = 0;
        scaled_t scaled = {0, history->scale};
        memcpy(&value, &bits, sizeof value);
        if ((bits == 0 && history->scale >> EXPONENT_BITS == FORM_DECIMAL) ||
            scale_decimal(style, value, &scaled))
            return scaled;
        style->binary_rows = is_odd_one ? 1 : LASTING_ROWS;
    }
    style->binary_rows -= style->binary_rows != 0;
    if ((bits & unused) != 0)
        style->long_rows = LASTING_ROWS;
    else if (style->long_rows != 0 && !is_odd_one)
        style->long_rows--;
    return scaled_from_binary(bits, style->long_rows != 0 ? FORM_DOUBLE : FORM_SHORT_DOUBLE);
}

static inline scaled_t scale_number(struct number_style *style, const history_t *history,
                                    uint64_t bits)
{
    if (style->type == COLUMN_FLOAT && bits <= UINT32_MAX)
        return scaled_from_binary(bits, FORM_FLOAT);
    if (style->type == COLUMN_REAL || style->type == COLUMN_DOUBLE)
        return scale_double(style, history, bits);
    return (scaled_t){bits, scale_of(FORM_INTEGER, 0)};
}

void log_encoder_add(log_encoder_t *encoder, size_t slot, const int64_t row[])
{
    slot_table_t *slots = &encoder->slots;
    const size_t width = slots->width;
    const size_t stride = encoder->most_rows;
    history_t *histories = slot_table_get(slots, slot, (size_t)slots->slots.differences[0]);
    uint8_t *room = bytes_room(&encoder->bits, (width + 2) * MOST_NUMBER_BYTES);
    bit_writer_t writer = {room, encoder->spare_bit_count != 0 ? *room : 0,
                           encoder->spare_bit_count};
    uint8_t *symbols = encoder->symbols + encoder->row_count++;
    symbols[0] = put_number(&writer, &slots->slots, (scaled_t){.mantissa = slot});
    for (size_t i = 0; i < width; i++) {
        struct number_style *style = &encoder->styles[i];
        const uint64_t bits = (uint64_t)row[i];
        symbols[(i + 1) * stride] =
            style->type == COLUMN_TEXT
                ? put_text(&encoder->text, &histories[i], bits)
                : put_number(&writer, &histories[i], scale_number(style, &histories[i], bits));
    }
    *writer.next = (uint8_t)writer.spare;
    encoder->bits.size += (size_t)(writer.next - room);
    encoder->spare_bit_count = writer.spare_count;
}

void log_encoder_end_block(log_encoder_t *encoder, bytes_t *payload, size_t tails[2])
{
    tails[0] = encoder->text.size;
    tails[1] = encoder->bits.size + (encoder->spare_bit_count != 0);
    bytes_add_number(payload, encoder->row_count, 4);
    bytes_add_number(payload, tails[0], 4);
    for (size_t i = 0; i <= encoder->slots.width; i++)
        bytes_add(payload, encoder->symbols + i * encoder->most_rows, encoder->row_count);
    bytes_add(payload, encoder->text.data, tails[0]);
    bytes_add(payload, encoder->bits.data, tails[1]);
    encoder->row_count = encoder->text.size = encoder->bits.size = 0;
    encoder->spare_bit_count = 0;
}
