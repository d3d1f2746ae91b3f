/* Vectors of lengths, speeds or ratios. Products take 64 bits, so a 68000 has no use for them. */
#ifndef ENGINE_MATH_VECTOR_H
#define ENGINE_MATH_VECTOR_H

#include "engine/math/fixed.h"

typedef struct {
    int32_t x, y, z;
} vector_t;

typedef struct {
    vector_t low, high;
} vector_box_t;

#define VECTOR_UP ((vector_t){0, ONE, 0})

static inline int32_t scale_by(int32_t value, int64_t numerator, int64_t denominator)
{
    return (int32_t)(value * numerator / denominator);
}

static inline vector_t vector_add(vector_t a, vector_t b)
{
    return (vector_t){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector_t vector_sub(vector_t a, vector_t b)
{
    return (vector_t){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vector_t vector_times(vector_t a, int64_t numerator, int64_t denominator)
{
    return (vector_t){scale_by(a.x, numerator, denominator), scale_by(a.y, numerator, denominator),
                      scale_by(a.z, numerator, denominator)};
}

static inline vector_t vector_scale(vector_t a, ratio_t ratio)
{
    return vector_times(a, ratio, ONE);
}

static inline vector_t vector_negate(vector_t a)
{
    return (vector_t){-a.x, -a.y, -a.z};
}

/* From a point, so far in a direction. */
static inline vector_t vector_move(vector_t from, vector_t direction, int32_t distance)
{
    return vector_add(from, vector_scale(direction, distance));
}

static inline vector_t vector_mix(vector_t from, vector_t to, ratio_t share)
{
    return vector_move(from, vector_sub(to, from), share);
}

static inline int64_t vector_product(vector_t a, vector_t b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z;
}

/* For these two, one of the vectors is in ratios or in metres, and the result is like the other. */
static inline int32_t vector_dot(vector_t a, vector_t b)
{
    return (int32_t)(vector_product(a, b) / ONE);
}

static inline vector_t vector_cross(vector_t a, vector_t b)
{
    return (vector_t){(int32_t)(((int64_t)a.y * b.z - (int64_t)a.z * b.y) / ONE),
                      (int32_t)(((int64_t)a.z * b.x - (int64_t)a.x * b.z) / ONE),
                      (int32_t)(((int64_t)a.x * b.y - (int64_t)a.y * b.x) / ONE)};
}

static inline int32_t vector_length(vector_t a)
{
    const uint32_t root = fixed_root((uint64_t)vector_product(a, a));
    return root > INT32_MAX ? INT32_MAX : (int32_t)root;
}

static inline bool vector_is_within(vector_t a, int32_t length)
{
    return vector_product(a, a) <= (int64_t)length * length;
}

/* Of length ONE; or zero, for zero. */
static inline vector_t vector_unit(vector_t a)
{
    return vector_times(a, ONE, max32(vector_length(a), 1));
}

static inline vector_t vector_limit(vector_t a, int32_t most)
{
    return vector_is_within(a, most) ? a : vector_times(a, most, vector_length(a) + 1);
}

/* What is left of it in the plane that has this normal. */
static inline vector_t vector_flatten(vector_t a, vector_t normal)
{
    return vector_move(a, normal, -vector_dot(a, normal));
}

/* Without its height. */
static inline vector_t vector_level(vector_t a)
{
    return (vector_t){a.x, 0, a.z};
}

/* How far along `span` a point is nearest to it. Both are from the same start. */
static inline ratio_t vector_share_along(vector_t point, vector_t span)
{
    const int64_t part = vector_product(point, span);
    const int64_t whole = vector_product(span, span);
    return part <= 0 ? 0 : (part >= whole ? ONE : (ratio_t)(part / (whole / ONE + 1)));
}

/* To a point, from the nearest part of `span`. */
static inline vector_t vector_from_span(vector_t point, vector_t span)
{
    return vector_move(point, span, -vector_share_along(point, span));
}

static inline vector_t vector_least(vector_t a, vector_t b)
{
    return (vector_t){min32(a.x, b.x), min32(a.y, b.y), min32(a.z, b.z)};
}

static inline vector_t vector_most(vector_t a, vector_t b)
{
    return (vector_t){max32(a.x, b.x), max32(a.y, b.y), max32(a.z, b.z)};
}

#endif
