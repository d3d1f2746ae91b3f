#include "lib/staging/terrain.h"

#include "formats/io/doubles.h"
#include "formats/io/memory.h"
#include "formats/track/dvec3_box.h"

#include <math.h>

/* The consoles sort polygons roughly, and a coarse road cuts through crests. */
static const double clearance_m = 0.25;

struct terrain_corner {
    float weight, weighted_height; /* of the roads within reach */
    float nearness; /* 1 beside a road, and 0 where its slope has reached the plain */
    float ceiling;
    bool has_ceiling;
};

static struct terrain_corner *corner_at(const terrain_t *terrain, int32_t x, int32_t z)
{
    x -= terrain->west;
    z -= terrain->north;
    return x >= 0 && x <= terrain->width && z >= 0 && z <= terrain->depth
               ? &terrain->corners[(size_t)z * (size_t)(terrain->width + 1) + (size_t)x]
               : NULL;
}

static int32_t square_of(const terrain_t *terrain, double metres)
{
    return (int32_t)floor(metres / terrain->square_metres);
}

static void raise_around(terrain_t *terrain, dvec3_t at, double reach_m)
{
    const double side_m = terrain->square_metres;
    const double slope_m = clamp_double(8 * at.y, fmin(3 * side_m, reach_m), reach_m);
    for (int32_t z = square_of(terrain, at.z - reach_m) + 1; z * side_m < at.z + reach_m; z++) {
        for (int32_t x = square_of(terrain, at.x - reach_m) + 1; x * side_m < at.x + reach_m; x++) {
            struct terrain_corner *corner = corner_at(terrain, x, z);
            const double distance_m = dvec3_distance((dvec3_t){x * side_m, at.y, z * side_m}, at);
            const double closeness = side_m * side_m / (distance_m * distance_m + 64);
            corner->weight += (float)(closeness * closeness);
            corner->weighted_height += (float)(closeness * closeness * at.y);
            corner->nearness =
                (float)fmax(corner->nearness, (slope_m - distance_m) / (slope_m - side_m / 2));
        }
    }
}

/* With its corners under a plane through a point, all of a square is under that point. */
static void keep_under(terrain_t *terrain, const plan_station_t *station, dvec3_t point)
{
    const double level = fmax(hypot(station->ahead.x, station->ahead.z), 0.1);
    const double slope = clamp_double(station->ahead.y / level, -0.3, 0.3) / level;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t x = square_of(terrain, point.x) + i % 2;
        const int32_t z = square_of(terrain, point.z) + i / 2;
        struct terrain_corner *corner = corner_at(terrain, x, z);
        const double along = (x * terrain->square_metres - point.x) * station->ahead.x +
                             (z * terrain->square_metres - point.z) * station->ahead.z;
        const float ceiling = (float)(point.y + slope * along - clearance_m);
        corner->ceiling = corner->has_ceiling ? fminf(corner->ceiling, ceiling) : ceiling;
        corner->has_ceiling = true;
    }
}

terrain_t terrain_make(const road_plan_t *plan, int32_t square_metres, double reach_m)
{
    terrain_t terrain = {.square_metres = square_metres};
    dvec3_box_t box = dvec3_box_empty();
    for (size_t i = 0; i < plan->station_count; i++)
        dvec3_box_include(&box, plan->stations[i].at);
    if (box.high.y <= clearance_m)
        return terrain;
    terrain.west = square_of(&terrain, box.low.x - reach_m) - 1;
    terrain.north = square_of(&terrain, box.low.z - reach_m) - 1;
    terrain.width = square_of(&terrain, box.high.x + reach_m) + 2 - terrain.west;
    terrain.depth = square_of(&terrain, box.high.z + reach_m) + 2 - terrain.north;
    terrain.corners = memory_zeroed((size_t)(terrain.width + 1) * (size_t)(terrain.depth + 1),
                                    sizeof *terrain.corners);
    for (size_t i = 0; i < plan->station_count; i++) {
        const plan_station_t *station = &plan->stations[i];
        if (i % 8 == 0 && station->up.y > 0.9)
            raise_around(&terrain, station->at, reach_m);
        keep_under(&terrain, station, station->at);
        for (int side = ROAD_LEFT; side <= ROAD_RIGHT; side++)
            keep_under(&terrain, station, plan_station_edge(station, side, 1.5));
    }
    return terrain;
}

void terrain_free(terrain_t *terrain)
{
    memory_free(terrain->corners);
    *terrain = (terrain_t){0};
}

dvec3_t terrain_corner(const terrain_t *terrain, int32_t x, int32_t z)
{
    dvec3_t at = {x * terrain->square_metres, 0, z * terrain->square_metres};
    const struct terrain_corner *corner =
        terrain->corners != NULL ? corner_at(terrain, x, z) : NULL;
    if (corner == NULL)
        return at;
    const double share = fmin(corner->nearness, 1);
    if (corner->weight > 0)
        at.y = (corner->weighted_height / corner->weight - clearance_m) * share * share *
               (3 - 2 * share);
    at.y = corner->has_ceiling ? fmin(at.y, corner->ceiling) : at.y;
    return at;
}

double terrain_height(const terrain_t *terrain, dvec3_t point)
{
    const int32_t x = square_of(terrain, point.x);
    const int32_t z = square_of(terrain, point.z);
    const double east = point.x / terrain->square_metres - x;
    const double south = point.z / terrain->square_metres - z;
    const double first = terrain_corner(terrain, x, z).y;
    const double middle = terrain_corner(terrain, x + (east > south), z + (east <= south)).y;
    const double last = terrain_corner(terrain, x + 1, z + 1).y;
    return fmax(first + (middle - first) * fmax(east, south) + (last - middle) * fmin(east, south),
                0);
}
