/* The one way that polygons enter a model. */
#include "engine/art/studio/shapes.h"

int32_t polygon_distance(const sculpt_polygon_t *polygon, vector_t point)
{
    const vector_t offset = vector_sub(point, polygon->corners[0]);
    return (int32_t)(vector_product(polygon->normal, offset) / NORMAL_ONE);
}

int32_t sculpt_random(sculpt_model_t *model, int32_t low, int32_t high)
{
    return low + random_below(&model->random, high - low + 1);
}

static vector_t placed(const sculpt_model_t *model, vector_t point)
{
    const int64_t sine = fixed_sin(model->turn);
    const int64_t cosine = fixed_cos(model->turn);
    return (vector_t){
        (int32_t)((point.x * cosine + point.z * sine + (int64_t)model->origin.x * ONE) / 100),
        (int32_t)((int64_t)(point.y + model->origin.y) * METRE / 100),
        (int32_t)((point.z * cosine - point.x * sine + (int64_t)model->origin.z * ONE) / 100)};
}

/* Newell's method. */
bool polygon_find_normal(sculpt_polygon_t *polygon)
{
    int64_t sum[3] = {0};
    for (int32_t i = 0; i < polygon->corner_count; i++) {
        const vector_t a = polygon->corners[i];
        const vector_t b = polygon->corners[(i + 1) % polygon->corner_count];
        sum[0] += (int64_t)(a.y - b.y) * (a.z + b.z);
        sum[1] += (int64_t)(a.z - b.z) * (a.x + b.x);
        sum[2] += (int64_t)(a.x - b.x) * (a.y + b.y);
    }
    while (sum[0] / NORMAL_ONE != 0 || sum[1] / NORMAL_ONE != 0 || sum[2] / NORMAL_ONE != 0) {
        for (size_t axis = 0; axis < 3; axis++)
            sum[axis] /= 2;
    }
    const int64_t length =
        fixed_root((uint64_t)(sum[0] * sum[0] + sum[1] * sum[1] + sum[2] * sum[2]));
    if (length < 1000)
        return false;
    polygon->normal =
        (vector_t){(int32_t)(sum[0] * NORMAL_ONE / length), (int32_t)(sum[1] * NORMAL_ONE / length),
                   (int32_t)(sum[2] * NORMAL_ONE / length)};
    return true;
}

static void store(sculpt_model_t *model, const sculpt_polygon_t *polygon)
{
    if (model->count == MAX_POLYGONS)
        model->has_overflowed = true;
    else
        model->polygons[model->count++] = *polygon;
}

/* `facing` is 1 to face away from `behind`, and -1 to face toward it. */
static void add_flat(sculpt_model_t *model, sculpt_polygon_t polygon, vector_t behind,
                     int32_t facing)
{
    if (!polygon_find_normal(&polygon))
        return;
    const vector_t to_behind = vector_sub(behind, polygon.corners[0]);
    if (facing == (vector_product(polygon.normal, to_behind) > 0 ? 1 : -1))
        polygon.normal = vector_negate(polygon.normal);
    const bool is_buried = polygon.normal.y < -NORMAL_ONE / 8 * 7 && polygon.corners[0].y <= 0;
    if (is_buried)
        return;
    store(model, &polygon);
    if (model->is_symmetric) {
        for (int32_t i = 0; i < polygon.corner_count; i++)
            polygon.corners[i].x = -polygon.corners[i].x;
        polygon.normal.x = -polygon.normal.x;
        store(model, &polygon);
    }
}

static void add_outline(sculpt_model_t *model, finish_t finish, vector_t behind,
                        const vector_t corners[], int32_t count, int32_t facing)
{
    sculpt_polygon_t polygon = {.finish = finish};
    for (int32_t i = 0; i < count; i++) {
        const vector_t next = corners[(i + 1) % count];
        if (corners[i].x != next.x || corners[i].y != next.y || corners[i].z != next.z)
            polygon.corners[polygon.corner_count++] = placed(model, corners[i]);
    }
    bool is_flat = polygon_find_normal(&polygon);
    for (int32_t i = 0; i < polygon.corner_count; i++)
        is_flat &= abs32(polygon_distance(&polygon, polygon.corners[i])) <= PLANE_TOLERANCE / 2;
    if (is_flat)
        add_flat(model, polygon, placed(model, behind), facing);
    for (int32_t i = 2; !is_flat && i < polygon.corner_count; i++) {
        const sculpt_polygon_t triangle = {
            {polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]}, 3, .finish = finish};
        add_flat(model, triangle, placed(model, behind), facing);
    }
}

void sculpt_face(sculpt_model_t *model, finish_t finish, vector_t behind, const vector_t corners[],
                 int32_t count)
{
    add_outline(model, finish, behind, corners, count, 1);
}

void sculpt_sheet(sculpt_model_t *model, finish_t finish, const vector_t corners[], int32_t count)
{
    add_outline(model, finish, corners[0], corners, count, 1);
    add_outline(model, finish, corners[0], corners, count, -1);
}

void sculpt_inset(sculpt_model_t *model, finish_t finish, int32_t first, int32_t percent)
{
    for (int32_t i = first, end = model->count; i < end; i++) {
        sculpt_polygon_t polygon = model->polygons[i];
        const int32_t count = polygon.corner_count;
        if (abs32(polygon.normal.y) > NORMAL_ONE / 100 * 99)
            continue;
        vector_t sum = {0};
        for (int32_t k = 0; k < count; k++)
            sum = vector_add(sum, polygon.corners[k]);
        const vector_t middle = vector_times(sum, 1, count);
        for (int32_t k = 0; k < count; k++)
            polygon.corners[k] = vector_mix(middle, polygon.corners[k], PERCENT(percent));
        polygon.finish = finish;
        store(model, &polygon);
    }
}
