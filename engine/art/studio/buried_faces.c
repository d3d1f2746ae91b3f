/* Shapes run into each other, and what is then inside one need not be drawn. */
#include "engine/art/studio/shapes.h"

/* So coarse that products of three fit. */
static vector_t coarse(vector_t a, vector_t origin)
{
    return vector_times(vector_sub(a, origin), 1, 16);
}

/* Which way round a ray from the origin an edge goes. */
static int64_t winding(vector_t way, vector_t a, vector_t b)
{
    return way.x * ((int64_t)a.y * b.z - (int64_t)a.z * b.y) +
           way.y * ((int64_t)a.z * b.x - (int64_t)a.x * b.z) +
           way.z * ((int64_t)a.x * b.y - (int64_t)a.y * b.x);
}

/* 1 if a ray goes out through a polygon, -1 if it goes in, and 0 if it misses. */
static int32_t crossing(const sculpt_polygon_t *polygon, vector_t from, vector_t way)
{
    const bool goes_out = vector_product(polygon->normal, way) > 0;
    if (polygon->finish.opacity_percent != 100 || (polygon_distance(polygon, from) < 0) != goes_out)
        return 0;
    bool has_side[2] = {false, false};
    for (int32_t i = 0, last = polygon->corner_count - 1; i < polygon->corner_count; last = i++) {
        const int64_t side =
            winding(way, coarse(polygon->corners[last], from), coarse(polygon->corners[i], from));
        has_side[side > 0] |= side != 0;
        if (has_side[0] && has_side[1])
            return 0;
    }
    return goes_out ? 1 : -1;
}

/* A ray from inside leaves more shapes than it enters. Signs and decals have only a front, and can
 * mislead one ray, so several must agree. None goes straight down, where shapes are open. */
static bool is_inside(const sculpt_model_t *model, vector_t point)
{
    static const vector_t ways[] = {{13, 997, 29},   {991, 37, 61},   {-983, 41, -53},
                                    {47, 31, 977},   {-59, 43, -971}, {577, 587, -563},
                                    {-571, 593, 569}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        int32_t depth = 0;
        for (int32_t k = 0; k < model->count; k++)
            depth += crossing(&model->polygons[k], point, ways[i]);
        if (depth <= 0)
            return false;
    }
    return true;
}

bool polygon_is_buried(const sculpt_model_t *model, const sculpt_polygon_t *polygon)
{
    const vector_t lift = vector_times(polygon->normal, PLANE_TOLERANCE, NORMAL_ONE);
    vector_t middle = {0};
    for (int32_t i = 0; i < polygon->corner_count; i++)
        middle = vector_add(middle, vector_times(polygon->corners[i], 1, polygon->corner_count));
    bool is_buried = is_inside(model, vector_add(middle, lift));
    for (int32_t i = 0; i < polygon->corner_count && is_buried; i++)
        is_buried =
            is_inside(model, vector_add(vector_mix(polygon->corners[i], middle, PERCENT(3)), lift));
    return is_buried;
}
