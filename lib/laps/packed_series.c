#include "lib/laps/packed_series.h"

#include "formats/io/bytes.h"

#include <math.h>

enum { DIGIT_BITS = 5, MORE_DIGITS = 1 << DIGIT_BITS, LEAST_POWER = -30 };

/* JavaScript's numbers hold twice the step between any two such integers exactly. */
#define GREATEST_UNITS 1e15

int series_fitting_power(const double values[], size_t count)
{
    double low = INFINITY;
    double high = -INFINITY;
    bool are_whole = true;
    for (size_t i = 0; i < count; i++) {
        low = fmin(low, values[i]);
        high = fmax(high, values[i]);
        are_whole = are_whole && values[i] == floor(values[i]);
    }
    const double size = fmax(fabs(low), fabs(high));
    /* A value that never changes keeps the digits of a float. */
    const double range = high > low ? fmax(high - low, size * 1e-9) : size * 1e-3;
    if (!isfinite(range) || range == 0)
        return 0;
    const int power = (int)fmax(floor(log10(range)) - 3, LEAST_POWER);
    return are_whole && power < 0 ? 0 : power;
}

static void add_integer(bytes_t *text, int64_t value)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint64_t rest = value < 0 ? (uint64_t)-value * 2 + 1 : (uint64_t)value * 2;
    do {
        const uint64_t low = rest % MORE_DIGITS;
        rest >>= DIGIT_BITS;
        bytes_add(text, &digits[rest != 0 ? low + MORE_DIGITS : low], 1);
    } while (rest != 0);
}

json_t *series_pack(const double values[], size_t count, int power)
{
    const double scale = pow(10, -power);
    bool changes = false;
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(values[i]) || fabs(values[i] * scale) > GREATEST_UNITS)
            return json_null();
        changes = changes || values[i] != values[0];
    }
    bytes_t text = {0};
    add_integer(&text, power);
    int64_t before = 0;
    for (size_t i = 0; i < count && (changes || i == 0); i++) {
        const int64_t units = llround(values[i] * scale);
        add_integer(&text, units - before);
        before = units;
    }
    json_t *string = json_stringn_nocheck((const char *)text.data, text.size);
    bytes_free(&text);
    return string;
}
