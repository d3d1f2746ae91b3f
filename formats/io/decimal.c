#include "formats/io/decimal.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* clang-format off */
const int64_t powers_of_ten[MAX_DECIMAL_DIGITS + 1] = {
    1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000, 1000000000, 10000000000,
    100000000000, 1000000000000, 10000000000000, 100000000000000, 1000000000000000,
    10000000000000000, 100000000000000000, 1000000000000000000};
/* clang-format on */

/* The greatest powers of ten that 53 and 64 bits hold exactly. */
enum { DOUBLE_POWER = 22, LONG_DOUBLE_POWER = 27 };

static double double_power(int32_t exponent)
{
    static const double beyond_integers[] = {1e19, 1e20, 1e21, 1e22};
    if (exponent <= MAX_DECIMAL_DIGITS)
        return (double)powers_of_ten[exponent];
    return exponent <= DOUBLE_POWER ? beyond_integers[exponent - MAX_DECIMAL_DIGITS - 1]
                                    : pow(10, exponent);
}

/* Rounding twice is right unless the first lands midway between two doubles. */
static bool convert_by_long_double(decimal_t decimal, double *value)
{
    const int32_t size = abs(decimal.exponent);
    const int32_t half = size / 2;
    const long double power =
        (long double)powers_of_ten[half] * (long double)powers_of_ten[size - half];
    const long double digits = (long double)decimal.digits;
    const long double near = decimal.exponent < 0 ? digits / power : digits * power;
    *value = (double)near;
    const long double mirrored = near + (near - *value);
    return mirrored == *value || mirrored != (double)mirrored;
}

double decimal_to_double(decimal_t decimal)
{
    const int64_t most_exact = INT64_C(1) << DBL_MANT_DIG;
    const int32_t size = abs(decimal.exponent);
    /* Two exact operands give a result that is rounded once (Clinger, 1990). */
    if (FLT_EVAL_METHOD == 0 && size <= DOUBLE_POWER && decimal.digits <= most_exact &&
        decimal.digits >= -most_exact)
        return decimal.exponent < 0 ? (double)decimal.digits / double_power(size)
                                    : (double)decimal.digits * double_power(size);
    double value = 0;
    if ((LDBL_MANT_DIG == 64 || LDBL_MANT_DIG == 113) && size <= LONG_DOUBLE_POWER &&
        convert_by_long_double(decimal, &value))
        return value;
    char text[40];
    snprintf(text, sizeof text, "%" PRId64 "e%" PRId32, decimal.digits, decimal.exponent);
    return strtod(text, NULL);
}

static int64_t round_to_digits(double value, int32_t exponent)
{
    const double power = double_power(abs(exponent));
    const double scaled = exponent < 0 ? value * power : value / power;
    return (int64_t)(scaled + copysign(0.5, scaled));
}

static void drop_zeros(decimal_t *decimal, int count)
{
    if (decimal->digits % powers_of_ten[count] == 0)
        *decimal = (decimal_t){decimal->digits / powers_of_ten[count], decimal->exponent + count};
}

int decimal_from_double(double value, decimal_t *decimal)
{
    const double log10_of_2 = 0.3010299956639812;
    if (!(fabs(value) > 1e-280 && fabs(value) < 1e280))
        return 0;
    /* This is the leading digit's power of ten, or one less. */
    const int32_t leading = (int32_t)floor(ilogb(value) * log10_of_2);
    int32_t exponent = leading + 1 - SHORT_DECIMAL_DIGITS;
    if (llabs(round_to_digits(value, exponent)) >= powers_of_ten[SHORT_DECIMAL_DIGITS])
        exponent++;
    *decimal = (decimal_t){round_to_digits(value, exponent), exponent};
    drop_zeros(decimal, 8);
    drop_zeros(decimal, 4);
    drop_zeros(decimal, 2);
    drop_zeros(decimal, 1);
    return decimal_to_double(*decimal) == value
               ? SHORT_DECIMAL_DIGITS - (decimal->exponent - exponent)
               : 0;
}

bool decimal_spells_float(double value)
{
    enum { FEW_DIGITS = 12 };
    if (!(fabs(value) < 0x1.ffffffp127))
        return isinf(value);
    const double single = (float)value;
    if (single == value)
        return true;
    decimal_t decimal;
    const int digits = decimal_from_double(value, &decimal);
    /* A float that was printed lies within half of the last digit. */
    if (digits != 0 && digits <= FEW_DIGITS)
        return fabs(single - value) <= 0.501 * pow(10, decimal.exponent);
    if (fabs(single - value) > 1e-12 * fabs(value))
        return false;
    char text[32];
    snprintf(text, sizeof text, "%.*g", digits != 0 ? digits : SHORT_DECIMAL_DIGITS + 1, single);
    return strtod(text, NULL) == value;
}
