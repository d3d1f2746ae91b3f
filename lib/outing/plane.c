#include "lib/outing/plane.h"

#define RADIANS_PER_DEGREE (M_PI / 180)
#define EQUATORIAL_RADIUS_M 6378137.0
#define ECCENTRICITY_SQUARED 6.69437999014e-3

tangent_plane_t tangent_plane_at(geo_point_t zero)
{
    const double sine = sin(zero.latitude_deg * RADIANS_PER_DEGREE);
    const double cosine = cos(zero.latitude_deg * RADIANS_PER_DEGREE);
    const double normal_m = EQUATORIAL_RADIUS_M / sqrt(1 - ECCENTRICITY_SQUARED * sine * sine);
    return (tangent_plane_t){zero, sine, cosine, normal_m * cosine,
                             normal_m * (1 - ECCENTRICITY_SQUARED) * sine};
}

planar_t tangent_plane_place(const tangent_plane_t *plane, geo_point_t point)
{
    const tangent_plane_t there = tangent_plane_at(point);
    const double turn = (point.longitude_deg - plane->zero.longitude_deg) * RADIANS_PER_DEGREE;
    return (planar_t){there.out_m * sin(turn),
                      plane->sine * (there.out_m * cos(turn) - plane->out_m) -
                          plane->cosine * (there.up_m - plane->up_m)};
}

geo_point_t tangent_plane_point(const tangent_plane_t *plane, planar_t place)
{
    enum { REFINEMENTS = 6 };
    const double metres_per_degree = EQUATORIAL_RADIUS_M * RADIANS_PER_DEGREE;
    geo_point_t point = plane->zero;
    for (int i = 0; i < REFINEMENTS; i++) {
        const planar_t miss = planar_sub(place, tangent_plane_place(plane, point));
        point.latitude_deg -= miss.z / metres_per_degree;
        point.longitude_deg += miss.x / (metres_per_degree * fmax(plane->cosine, 1e-6));
    }
    point.longitude_deg = remainder(point.longitude_deg, 360);
    return point;
}
