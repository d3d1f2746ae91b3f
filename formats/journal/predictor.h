/* What the writer and the reader of a log share: how a number is foretold from its entity's earlier
 * ones. It is all in integers that wrap, so that every machine agrees. See chicane-replay(5). */
#ifndef FORMATS_JOURNAL_PREDICTOR_H
#define FORMATS_JOURNAL_PREDICTOR_H

#include "formats/journal/table.h"

/* How a number is taken apart into a mantissa and an exponent. */
typedef enum {
    FORM_INTEGER,
    FORM_FLOAT,
    FORM_DOUBLE,
    FORM_SHORT_DOUBLE, /* one with only a float's digits */
    FORM_DECIMAL,      /* a double that is a short decimal */
    FORM_COUNT,
} number_form_t;

/* A scale is a form and an exponent in one number. */
enum { EXPONENT_BITS = 12, SCALE_BYTES = 2, DECIMAL_BIAS = 2048 };

/* A number's symbol is a length, with this added if its scale changes. */
enum { LENGTHS = 65 };

enum { DEGREES = 4, MAX_HISTORY_NUMBERS = 1 << 22 };

typedef struct {
    uint64_t mantissa;
    uint32_t scale;
} scaled_t;

typedef struct {
    uint64_t differences[DEGREES]; /* the last mantissa, its change, the change in that... */
    uint32_t scale;
    uint16_t degree;      /* of the polynomial that predicts the next, from 0 to 3 */
    uint16_t miss_length; /* in bits, of the last prediction */
} history_t;

/* Zero it, and set the width. */
typedef struct {
    size_t width;
    history_t *histories; /* a row's worth for each slot */
    size_t slot_count, capacity;
    history_t slots; /* of the slot that each row names */
} slot_table_t;

static inline size_t slot_table_limit(const slot_table_t *table)
{
    return MAX_HISTORY_NUMBERS / table->width;
}

/* A slot is at most one past those in use. A new one starts from the values of `last_slot`. */
history_t *slot_table_get(slot_table_t *table, size_t slot, size_t last_slot);

/* Converts a history to a scale, as nearly as it can. */
void history_rescale(history_t *history, uint32_t scale);

static inline uint32_t scale_of(number_form_t form, uint32_t exponent)
{
    return (uint32_t)form << EXPONENT_BITS | exponent;
}

static inline unsigned bit_length(uint64_t number)
{
    return number != 0 ? 64 - (unsigned)__builtin_clzll(number) : 0;
}

static inline uint64_t history_predict(const history_t *history)
{
    uint64_t sum = 0;
    for (size_t order = 0; order <= history->degree; order++)
        sum += history->differences[order];
    return sum;
}

/* Returns by how much the prediction missed: each difference is the miss of one degree. Unless it
 * was exact, the degree that missed least will make the next. */
static inline uint64_t history_add(history_t *history, uint64_t mantissa)
{
    uint64_t misses[DEGREES];
#pragma GCC unroll 4
    for (size_t degree = 0; degree < DEGREES; degree++) {
        misses[degree] = mantissa - history->differences[degree];
        history->differences[degree] = mantissa;
        mantissa = misses[degree];
    }
    const uint64_t miss = misses[history->degree];
    if (miss != 0) {
        uint64_t best = UINT64_MAX;
#pragma GCC unroll 4
        for (size_t degree = 0; degree < DEGREES; degree++) {
            const uint64_t rank = zigzag(misses[degree]) * DEGREES + degree;
            best = rank < best ? rank : best;
        }
        history->degree = (uint16_t)(best % DEGREES);
    }
    return miss;
}

typedef struct {
    unsigned fraction_bits, exponent_bits, unused_bits;
} binary_layout_t;

static inline binary_layout_t binary_layout(number_form_t form)
{
    if (form == FORM_FLOAT)
        return (binary_layout_t){23, 8, 0};
    return form == FORM_DOUBLE ? (binary_layout_t){52, 11, 0} : (binary_layout_t){23, 11, 29};
}

/* A negative mantissa is complemented, and not negated, so that minus zero has one. */
static inline scaled_t scaled_from_binary(uint64_t bits, number_form_t form)
{
    const binary_layout_t layout = binary_layout(form);
    const uint64_t one = UINT64_C(1) << layout.fraction_bits;
    const uint64_t head = bits >> layout.unused_bits >> layout.fraction_bits;
    const uint32_t exponent = (uint32_t)head & ((1U << layout.exponent_bits) - 1);
    const uint64_t size = (bits >> layout.unused_bits & (one - 1)) | (exponent != 0 ? one : 0);
    return (scaled_t){size ^ (0 - (head >> layout.exponent_bits)), scale_of(form, exponent)};
}

/* The number of a row that it stands for. Its form must be one of the above. */
int64_t scaled_to_number(scaled_t scaled);

#endif
