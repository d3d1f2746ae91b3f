/* Places as seen from above. */
#ifndef LIB_OUTING_PLANE_H
#define LIB_OUTING_PLANE_H

#include "formats/loggers/channel_log.h"

#include <math.h>

/* A place in metres, or a direction. */
typedef struct {
    double x, z;
} planar_t;

typedef struct {
    planar_t low, high;
} planar_box_t;

static inline planar_t planar_sub(planar_t a, planar_t b)
{
    return (planar_t){a.x - b.x, a.z - b.z};
}

static inline planar_t planar_mix(planar_t a, planar_t b, double share)
{
    return (planar_t){a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share};
}

static inline double planar_dot(planar_t a, planar_t b)
{
    return a.x * b.x + a.z * b.z;
}

/* Positive if b points to the right of a. */
static inline double planar_cross(planar_t a, planar_t b)
{
    return a.x * b.z - a.z * b.x;
}

static inline double planar_distance(planar_t a, planar_t b)
{
    return sqrt(planar_dot(planar_sub(a, b), planar_sub(a, b)));
}

/* Of length 1, or 0 if the two are one place. */
static inline planar_t planar_direction(planar_t from, planar_t to)
{
    const double length = planar_distance(from, to);
    return length > 0 ? (planar_t){(to.x - from.x) / length, (to.z - from.z) / length}
                      : (planar_t){0, 0};
}

/* A line across the track, which counts only when it is crossed the right way. */
typedef struct {
    planar_t middle, ahead;
    double half_width_m; /* 0 if there is no line */
} gate_t;

/* The plane that touches the WGS 84 ellipsoid at a place, with X east and Z south. */
typedef struct {
    geo_point_t zero;
    double sine, cosine; /* of its latitude */
    double out_m, up_m;  /* from the Earth's axis, and from the plane of its equator */
} tangent_plane_t;

tangent_plane_t tangent_plane_at(geo_point_t zero);
planar_t tangent_plane_place(const tangent_plane_t *plane, geo_point_t point);

/* The reverse, to a millimetre within a hundred kilometres. */
geo_point_t tangent_plane_point(const tangent_plane_t *plane, planar_t place);

#endif
