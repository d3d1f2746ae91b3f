#ifndef FORMATS_TRACK_DVEC3_H
#define FORMATS_TRACK_DVEC3_H

#include <math.h>
#include <stdbool.h>

/* A vector of doubles, mostly in metres. Only sums, products and roots are taken of these, which
 * are the same on every machine. */
typedef struct {
    double x, y, z;
} dvec3_t;

static inline dvec3_t dvec3_move(dvec3_t from, dvec3_t direction, double distance)
{
    return (dvec3_t){from.x + direction.x * distance, from.y + direction.y * distance,
                     from.z + direction.z * distance};
}

static inline dvec3_t dvec3_cross(dvec3_t a, dvec3_t b)
{
    return (dvec3_t){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double dvec3_dot(dvec3_t a, dvec3_t b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline dvec3_t dvec3_sub(dvec3_t a, dvec3_t b)
{
    return (dvec3_t){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline dvec3_t dvec3_times(dvec3_t a, double factor)
{
    return dvec3_move((dvec3_t){0}, a, factor);
}

static inline bool dvec3_equal(dvec3_t a, dvec3_t b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static inline double dvec3_length(dvec3_t a)
{
    return sqrt(dvec3_dot(a, a));
}

/* Zero stays zero. */
static inline dvec3_t dvec3_unit(dvec3_t a)
{
    const double length = dvec3_length(a);
    return dvec3_times(a, length > 0 ? 1 / length : 0);
}

static inline dvec3_t dvec3_between(dvec3_t from, dvec3_t to)
{
    return dvec3_move(to, from, -1);
}

static inline dvec3_t dvec3_mix(dvec3_t from, dvec3_t to, double share)
{
    return dvec3_move(from, dvec3_between(from, to), share);
}

/* What is left of it in the plane that has this normal. */
static inline dvec3_t dvec3_flatten(dvec3_t a, dvec3_t normal)
{
    return dvec3_move(a, normal, -dvec3_dot(a, normal));
}

static inline double dvec3_distance(dvec3_t a, dvec3_t b)
{
    return dvec3_length(dvec3_between(a, b));
}

#endif
