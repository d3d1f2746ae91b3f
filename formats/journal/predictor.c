#include "formats/journal/predictor.h"

#include "formats/io/decimal.h"
#include "formats/io/memory.h"

#include <stdlib.h>
#include <string.h>

history_t *slot_table_get(slot_table_t *table, size_t slot, size_t last_slot)
{
    const size_t width = table->width;
    if (slot == table->slot_count) {
        table->histories = memory_grow(table->histories, &table->capacity, ++table->slot_count,
                                       width * sizeof *table->histories);
        for (size_t i = 0; i < width; i++) {
            const history_t last =
                slot != 0 ? table->histories[last_slot * width + i] : (history_t){.scale = 0};
            table->histories[slot * width + i] =
                (history_t){{last.differences[0]}, last.scale, 0, last.miss_length};
        }
    }
    return table->histories + slot * width;
}

void history_rescale(history_t *history, uint32_t scale)
{
    const bool is_decimal = scale >> EXPONENT_BITS == FORM_DECIMAL;
    const int rise = (int)scale - (int)history->scale;
    const bool is_near = scale >> EXPONENT_BITS == history->scale >> EXPONENT_BITS &&
                         abs(rise) <= (is_decimal ? MAX_DECIMAL_DIGITS : 62);
    history->scale = scale;
    uint64_t *differences = history->differences;
    if (!is_near) {
        memset(differences, 0, sizeof history->differences);
    } else if (is_decimal) {
        for (uint64_t *at = differences; at < differences + DEGREES; at++)
            *at = rise > 0 ? (uint64_t)((int64_t)*at / powers_of_ten[rise])
                           : *at * (uint64_t)powers_of_ten[-rise];
    } else {
        /* One of the two shifts is by nothing. */
        const int down = rise > 0 ? rise : 0;
        for (uint64_t *at = differences; at < differences + DEGREES; at++) {
            const uint64_t sign = 0 - (*at >> 63);
            *at = (((*at ^ sign) >> down) ^ sign) << (down - rise);
        }
    }
}

int64_t scaled_to_number(scaled_t scaled)
{
    const number_form_t form = (number_form_t)(scaled.scale >> EXPONENT_BITS);
    const uint32_t exponent = scaled.scale & ((1U << EXPONENT_BITS) - 1);
    int64_t number = (int64_t)scaled.mantissa;
    if (form == FORM_DECIMAL) {
        const double value =
            decimal_to_double((decimal_t){number, (int32_t)exponent - DECIMAL_BIAS});
        memcpy(&number, &value, sizeof number);
    } else if (form != FORM_INTEGER) {
        const binary_layout_t layout = binary_layout(form);
        const uint64_t sign = scaled.mantissa >> 63;
        const uint64_t head =
            sign << layout.exponent_bits | (exponent & ((1U << layout.exponent_bits) - 1));
        const uint64_t fraction =
            (scaled.mantissa ^ (0 - sign)) & ((UINT64_C(1) << layout.fraction_bits) - 1);
        number = (int64_t)((head << layout.fraction_bits | fraction) << layout.unused_bits);
    }
    return number;
}
