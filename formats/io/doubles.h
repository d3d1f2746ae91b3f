/* Limiting, easing and ordering doubles. */
#ifndef FORMATS_IO_DOUBLES_H
#define FORMATS_IO_DOUBLES_H

/* NaN stays NaN, where fmin and fmax would give a limit. */
static inline double clamp_double(double value, double low, double high)
{
    return value < low ? low : (value > high ? high : value);
}

/* From 0 to 1 as `share` is, and level at both ends. */
static inline double smoothstep(double share)
{
    return share * share * (3 - 2 * share);
}

/* For qsort, in rising order. */
static inline int compare_doubles(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

#endif
