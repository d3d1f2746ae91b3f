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
enum { EXPONENT_BITS = 12, SCALE_BITS = 16, DECIMAL_BIAS = 2048 };

/* A number's symbol is its kind of scale times LENGTHS, plus a length. */
enum { SCALE_SAME, SCALE_NEAR, SCALE_FAR, SCALE_KINDS };
enum { LENGTHS = 65, NEAR_SCALE_BITS = 3 };

enum { DIFFERENCES = 5, MAX_HISTORY_NUMBERS = 1 << 22 };

typedef struct {
    uint64_t mantissa;
    uint32_t scale;
} scaled_t;

typedef struct {
    uint64_t differences[DIFFERENCES]; /* the last mantissa, its change, the change in that... */
    uint32_t scale;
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

typedef struct {
    uint64_t mantissa;
    unsigned miss_length; /* in bits, as that rule last missed */
} estimate_t;

/* Extends the last values by the polynomial, of degree 0 to 3, that would have done best before. */
static inline estimate_t history_predict(const history_t *history)
{
    uint64_t sum = history->differences[0];
    uint64_t best = sum;
    uint64_t least_miss = zigzag(history->differences[1]);
    for (size_t order = 2; order < DIFFERENCES; order++) {
        const uint64_t miss = zigzag(history->differences[order]);
        sum += history->differences[order - 1];
        best = miss < least_miss ? sum : best;
        least_miss = miss < least_miss ? miss : least_miss;
    }
    return (estimate_t){best, bit_length(least_miss)};
}

static inline void history_add(history_t *history, uint64_t mantissa)
{
    for (size_t order = 0; order < DIFFERENCES; order++) {
        const uint64_t next = mantissa - history->differences[order];
        history->differences[order] = mantissa;
        mantissa = next;
    }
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
