/* Between doubles and decimals, exactly, and many times faster than strtod and printf. */
#ifndef FORMATS_IO_DECIMAL_H
#define FORMATS_IO_DECIMAL_H

#include <stdbool.h>
#include <stdint.h>

enum { MAX_DECIMAL_DIGITS = 18, SHORT_DECIMAL_DIGITS = 15 };

/* digits * 10^exponent */
typedef struct {
    int64_t digits;
    int32_t exponent;
} decimal_t;

extern const int64_t powers_of_ten[MAX_DECIMAL_DIGITS + 1];

/* The nearest double, as strtod would give. */
double decimal_to_double(decimal_t decimal);

/* The shortest decimal that gives a double, if it has at most SHORT_DECIMAL_DIGITS; and how many
 * it has. Returns 0 if there is none, and for zero. */
int decimal_from_double(double value, decimal_t *decimal);

/* Whether a double is a float, or is what a float reads as once it has been printed. */
bool decimal_spells_float(double value);

#endif
