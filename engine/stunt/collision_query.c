#include "engine/stunt/collision_query.h"

/* Rounding must not let a ray slip between two faces. */
enum { SEAM = METRE / 64 };

typedef void face_visitor_t(void *context, const solid_face_t *face);

static bool overlaps(const vector_box_t *bounds, vector_t low, vector_t high)
{
    return low.x <= bounds->high.x && high.x >= bounds->low.x && low.z <= bounds->high.z &&
           high.z >= bounds->low.z && low.y <= bounds->high.y && high.y >= bounds->low.y;
}

static vector_box_t bounds_between(vector_t a, vector_t b, length_t margin)
{
    const vector_t corner = {margin, margin, margin};
    return (vector_box_t){vector_sub(vector_least(a, b), corner),
                          vector_add(vector_most(a, b), corner)};
}

static solid_face_t solid_face_of(const world_t *world, const tile_t *tile, vector_t origin,
                                  const tile_face_t *face)
{
    solid_face_t solid = {.normal = vector_turned(vector_of(face->normal), tile->turns),
                          .surface = tile_surface(tile, face)};
    for (size_t i = 0; i < 4; i++) {
        solid.corners[i] = vector_add(origin, tile_offset(tile, world->vertices[face->corners[i]]));
        solid.low = i == 0 ? solid.corners[0] : vector_least(solid.low, solid.corners[i]);
        solid.high = i == 0 ? solid.corners[0] : vector_most(solid.high, solid.corners[i]);
    }
    return solid;
}

static void visit_faces(const world_t *world, vector_t place, const vector_box_t *bounds,
                        face_visitor_t *visit, void *context)
{
    const vector_t half = vector_times(vector_sub(bounds->high, bounds->low), 1, 2);
    tile_search_t search = world_search(world, vector_add(place, vector_add(bounds->low, half)),
                                        max32(half.x, half.z));
    for (const tile_t *tile; (tile = world_next_tile(&search)) != NULL;) {
        const tile_model_t *model = &world->models[tile->model];
        const vector_t origin = vector_sub(tile_origin(tile, model), place);
        const vector_t a = vector_turned(vector_sub(bounds->low, origin), -tile->turns);
        const vector_t b = vector_turned(vector_sub(bounds->high, origin), -tile->turns);
        const vector_box_t own =
            bounds_between(vector_times(a, 1, MODEL_UNIT), vector_times(b, 1, MODEL_UNIT), 1);
        for (size_t i = 0; i < model->clusters[MESH_FINE].count; i++) {
            const cluster_t *cluster = &world->clusters[model->clusters[MESH_FINE].first + i];
            if (!overlaps(&own, vector_of(cluster->low), vector_of(cluster->high)))
                continue;
            for (size_t k = 0; k < cluster->face_count; k++) {
                const tile_face_t *stored = &world->faces[cluster->first_face + k];
                /* Most faces are ruled out before they are placed. */
                const vector_box_t box = tile_face_box(world, stored);
                if (!overlaps(&own, box.low, box.high))
                    continue;
                const solid_face_t face = solid_face_of(world, tile, origin, stored);
                if (overlaps(bounds, face.low, face.high))
                    visit(context, &face);
            }
        }
    }
}

static void keep_face(void *context, const solid_face_t *face)
{
    nearby_faces_t *nearby = context;
    if (nearby->count < MAX_NEARBY_FACES)
        nearby->faces[nearby->count] = *face;
    nearby->count++;
}

void nearby_gather(nearby_faces_t *nearby, const world_t *world, vector_t place, length_t reach,
                   bool keeps_all)
{
    const vector_box_t bounds = bounds_between((vector_t){0}, (vector_t){0}, reach);
    nearby->plain_y = -place.y;
    nearby->place = place;
    nearby->count = 0;
    visit_faces(world, place, &bounds, keep_face, nearby);
    nearby->world = keeps_all && nearby->count > MAX_NEARBY_FACES ? world : NULL;
    nearby->count = nearby->count < MAX_NEARBY_FACES ? nearby->count : MAX_NEARBY_FACES;
}

static inline void visit_nearby(const nearby_faces_t *nearby, const vector_box_t *bounds,
                                face_visitor_t *visit, void *context)
{
    if (nearby->world != NULL) {
        visit_faces(nearby->world, nearby->place, bounds, visit, context);
        return;
    }
    for (const solid_face_t *face = nearby->faces; face < nearby->faces + nearby->count; face++) {
        if (overlaps(bounds, face->low, face->high))
            visit(context, face);
    }
}

/* Whether a point is straight over a face, or within about `margin` of being so. */
static bool is_over(const solid_face_t *face, vector_t point, length_t margin)
{
    for (size_t i = 0; i < 4; i++) {
        const vector_t edge = vector_sub(face->corners[(i + 1) % 4], face->corners[i]);
        if (vector_product(vector_cross(face->normal, edge), vector_sub(point, face->corners[i])) <
            -(int64_t)margin * (abs32(edge.x) + abs32(edge.y) + abs32(edge.z)))
            return false;
    }
    return true;
}

typedef struct {
    vector_t from, direction;
    vector_box_t bounds;
    surface_hit_t nearest;
} ray_t;

static ray_t ray_over_plain(vector_t from, vector_t direction, length_t length, length_t plain_y)
{
    ray_t ray = {from,
                 direction,
                 bounds_between(from, vector_move(from, direction, length), SEAM),
                 {length, VECTOR_UP, SURFACE_GRASS}};
    const length_t height = max32(from.y - plain_y, 0);
    if (height < scale_by(length, -direction.y, ONE))
        ray.nearest.distance = scale_by(height, ONE, -direction.y);
    return ray;
}

static void cast_at(void *context, const solid_face_t *face)
{
    ray_t *ray = context;
    const length_t height = vector_dot(vector_sub(ray->from, face->corners[0]), face->normal);
    const ratio_t closing = -toward(side_of(height), vector_dot(ray->direction, face->normal));
    if ((int64_t)abs32(height) * ONE >= (int64_t)ray->nearest.distance * closing)
        return;
    const length_t distance = scale_by(abs32(height), ONE, closing);
    if (is_over(face, vector_move(ray->from, ray->direction, distance), SEAM))
        ray->nearest = (surface_hit_t){distance, vector_times(face->normal, side_of(height), 1),
                                       face->surface};
}

bool nearby_cast(surface_hit_t *hit, const nearby_faces_t *nearby, vector_t from,
                 vector_t direction, length_t length)
{
    ray_t ray = ray_over_plain(from, direction, length, nearby->plain_y);
    visit_nearby(nearby, &ray.bounds, cast_at, &ray);
    *hit = ray.nearest;
    return hit->distance < length;
}

bool world_cast(surface_hit_t *hit, const world_t *world, vector_t from, vector_t direction,
                length_t length)
{
    ray_t ray = ray_over_plain((vector_t){0}, direction, length, -from.y);
    visit_faces(world, from, &ray.bounds, cast_at, &ray);
    *hit = ray.nearest;
    return hit->distance < length;
}

static void overlap_edge(surface_hit_t *hit, const solid_face_t *face, size_t corner,
                         vector_t centre)
{
    const vector_t edge = vector_sub(face->corners[(corner + 1) % 4], face->corners[corner]);
    const vector_t from_corner = vector_sub(centre, face->corners[corner]);
    const int64_t whole = vector_product(edge, edge) / ONE + 1;
    const int64_t part = vector_product(from_corner, edge) / ONE;
    const vector_t gap = vector_sub(
        from_corner, vector_times(edge, part < 0 ? 0 : (part < whole ? part : whole), whole));
    if (hit->distance > 1 && vector_is_within(gap, hit->distance - 1) &&
        !vector_is_within(gap, SEAM))
        *hit = (surface_hit_t){vector_length(gap), vector_unit(gap), face->surface};
}

typedef struct {
    vector_t centre;
    surface_hit_t nearest;
} sphere_t;

static void overlap_face(void *context, const solid_face_t *face)
{
    sphere_t *sphere = context;
    const length_t height = vector_dot(vector_sub(sphere->centre, face->corners[0]), face->normal);
    if (abs32(height) >= sphere->nearest.distance)
        return;
    if (is_over(face, sphere->centre, SEAM)) {
        sphere->nearest = (surface_hit_t){
            abs32(height), vector_times(face->normal, side_of(height), 1), face->surface};
        return;
    }
    for (size_t corner = 0; corner < 4; corner++)
        overlap_edge(&sphere->nearest, face, corner, sphere->centre);
}

bool nearby_overlap(surface_hit_t *hit, const nearby_faces_t *nearby, vector_t centre,
                    length_t radius)
{
    const vector_box_t bounds = bounds_between(centre, centre, radius);
    sphere_t sphere = {centre,
                       {min32(centre.y - nearby->plain_y, radius), VECTOR_UP, SURFACE_GRASS}};
    visit_nearby(nearby, &bounds, overlap_face, &sphere);
    *hit = sphere.nearest;
    return hit->distance < radius;
}
