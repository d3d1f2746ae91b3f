/* The tiles in view, as facets and props. */
#include "engine/stunt_scene/build.h"

enum {
    SHADOW_BRIGHTNESS = PERCENT(66),
    SHADOW_LIFT = CENTIMETRES(3),
    PLAIN_TOP = METRE / 4 / MODEL_UNIT,
    RINGS = 4, /* nearer ones are added first, so what does not fit is far off */
};

/* A tile, from the camera. */
typedef struct {
    scene_t *scene;
    const world_t *world;
    const tile_t *tile;
    vector_t origin;
    vector_t axes[3]; /* of its model */
    length_t shadow_lift;
} viewed_tile_t;

static inline vector_t seen(const viewed_tile_t *viewed, short_vector_t point, int32_t divisor)
{
    const vector_t *axes = viewed->axes;
    return (vector_t){(axes[0].x * point.x + axes[1].x * point.y + axes[2].x * point.z) / divisor,
                      (axes[0].y * point.x + axes[1].y * point.y + axes[2].y * point.z) / divisor,
                      (axes[0].z * point.x + axes[1].z * point.y + axes[2].z * point.z) / divisor};
}

static inline vector_t seen_point(const viewed_tile_t *viewed, short_vector_t point)
{
    return vector_add(viewed->origin, seen(viewed, point, ONE / MODEL_UNIT));
}

/* The theme's own colours are already as they look in its light. */
static colour_t lit_colour(const scene_t *scene, const tile_face_t *face, const facet_t *facet)
{
    const surface_kind_t surface = (surface_kind_t)facet->surface;
    colour_t colour = surface_colour(scene->sky.to, surface, face);
    if (surface == SURFACE_PAINTED || surface == SURFACE_DIRT || surface == SURFACE_ICE ||
        surface == SURFACE_STONE)
        colour = colour_under(colour, scene->light);
    /* Markings fade before they are too thin to draw, and before the coarse mesh drops them. */
    const length_t range = scene->detail->fine_range;
    if ((surface == SURFACE_LINE || surface == SURFACE_KERB) && range > 0) {
        const ratio_t fade = fixed_share(facet->corners[0].z - range / 3, range / 2);
        colour = colour_mix(colour, theme_colour(scene->sky.to, THEME_ROAD),
                            fixed_mul(fade, PERCENT(85)));
    }
    return stunt_scene_shade(colour, facet->brightness);
}

static void add_face(const viewed_tile_t *viewed, const tile_face_t *face)
{
    facet_t facet = {.normal = seen(viewed, face->normal, ONE),
                     .surface = (uint8_t)tile_surface(viewed->tile, face)};
    int32_t top = 0;
    for (size_t i = 0; i < 4; i++) {
        const short_vector_t vertex = viewed->world->vertices[face->corners[i]];
        facet.corners[i] = seen_point(viewed, vertex);
        top = max32(top, vertex.y);
    }
    const int32_t side = vector_product(facet.normal, facet.corners[0]) > 0 ? -1 : 1;
    const vector_t normal =
        vector_times(vector_turned(vector_of(face->normal), viewed->tile->turns), side, 1);
    const bool is_land = surface_is_land((surface_kind_t)facet.surface);
    if (facet.surface == SURFACE_UNSEEN || (is_land && normal.y < -ONE / 2))
        return;
    facet.normal = vector_times(facet.normal, side, 1);
    facet.brightness = stunt_scene_brightness(normal);
    facet.layer = is_land ? LAYER_LAND : LAYER_BUILT;
    facet.is_level = normal.y > ONE / 2;
    facet.is_on_plain = viewed->tile->height == 0 && top < PLAIN_TOP;
    facet.colour = lit_colour(viewed->scene, face, &facet);
    stunt_scene_add_facet(viewed->scene, &facet);
}

/* Straight down from what is raised, onto the tile's floor. */
static void add_shadow(const viewed_tile_t *viewed, const tile_face_t *face)
{
    if (face->surface != SURFACE_TARMAC || abs32(face->normal.y) <= ONE / 8)
        return;
    const length_t drop = (viewed->tile->height - viewed->tile->floor) * HEIGHT_UNIT;
    const vector_t up = viewed->axes[1];
    facet_t facet = {.normal = up,
                     .brightness = SHADOW_BRIGHTNESS,
                     .surface = SURFACE_GRASS,
                     .layer = LAYER_SHADOW,
                     .is_level = true,
                     .is_on_plain = viewed->tile->floor == 0};
    length_t top = 0;
    for (size_t i = 0; i < 4; i++) {
        const short_vector_t vertex = viewed->world->vertices[face->corners[i]];
        top = max32(top, drop + vertex.y * MODEL_UNIT);
        facet.corners[i] = vector_move(seen_point(viewed, (short_vector_t){vertex.x, 0, vertex.z}),
                                       up, viewed->shadow_lift - drop);
    }
    facet.colour = colour_mix(SHADE_COLOUR, viewed->scene->stunt->plain_colour, SHADOW_BRIGHTNESS);
    if (top > 2 * METRE && vector_product(up, facet.corners[0]) < 0)
        stunt_scene_add_facet(viewed->scene, &facet);
}

static void add_mesh(const viewed_tile_t *viewed, index_range_t clusters, bool are_shadows)
{
    for (size_t i = 0; i < clusters.count; i++) {
        const cluster_t *cluster = &viewed->world->clusters[clusters.first + i];
        const vector_t low = seen_point(viewed, cluster->low);
        const vector_t half =
            vector_times(vector_sub(seen_point(viewed, cluster->high), low), 1, 2);
        if (!are_shadows && !stunt_scene_may_show(viewed->scene, vector_add(low, half),
                                                  abs32(half.x) + abs32(half.y) + abs32(half.z)))
            continue;
        for (size_t k = 0; k < cluster->face_count; k++)
            (are_shadows ? add_shadow : add_face)(viewed,
                                                  &viewed->world->faces[cluster->first_face + k]);
    }
}

static void add_props(scene_t *scene, const world_t *world, const tile_t *tile)
{
    const tile_model_t *model = &world->models[tile->model];
    for (size_t i = 0; i < model->props.count; i++) {
        const tile_prop_t *prop = &world->props[model->props.first + i];
        const int32_t turns = tile->turns + prop->turns;
        const basis_t basis = {vector_turned((vector_t){ONE, 0, 0}, turns), VECTOR_UP,
                               vector_turned((vector_t){0, 0, -ONE}, turns)};
        const vector_t place = vector_add(tile_origin(tile, model), tile_offset(tile, prop->at));
        if (art_can_stand(prop->art) &&
            !stunt_scene_must_hide(scene, world, vector_move(place, VECTOR_UP, 5 * METRE)))
            stunt_scene_add_prop(
                scene,
                &(stunt_prop_t){prop->art, prop->size_percent, place, &basis, VECTOR_UP, ONE},
                scene->detail->scenery_range / 2 * 3);
    }
}

static bool lies_flat(const world_t *world, const tile_t *tile)
{
    const index_range_t clusters = world->models[tile->model].clusters[MESH_COARSE];
    bool is_flat = tile->height == 0;
    for (size_t i = 0; i < clusters.count && is_flat; i++)
        is_flat = world->clusters[clusters.first + i].high.y < PLAIN_TOP;
    return is_flat;
}

/* A shadow lies over water, but under a road. A twisting road may dip right to the floor. */
static length_t shadow_lift_of(const world_t *world, const tile_t *tile)
{
    const index_range_t clusters = world->models[tile->model].clusters[MESH_COARSE];
    for (size_t i = 0; i < clusters.count && tile->height == tile->floor; i++) {
        const cluster_t *cluster = &world->clusters[clusters.first + i];
        for (size_t k = 0; cluster->low.y == 0 && k < cluster->face_count; k++) {
            const tile_face_t *face = &world->faces[cluster->first_face + k];
            if (face->surface == SURFACE_TARMAC && world->vertices[face->corners[0]].y == 0)
                return -METRE / 200;
        }
    }
    return SHADOW_LIFT;
}

static void add_tile(scene_t *scene, const world_t *world, const tile_t *tile, length_t distance)
{
    const stunt_scene_t *stunt = scene->stunt;
    const tile_model_t *model = &world->models[tile->model];
    viewed_tile_t viewed = {scene, world, tile,
                            .origin = stunt_scene_view(stunt, tile_origin(tile, model))};
    const vector_t axes[3] = {{ONE, 0, 0}, VECTOR_UP, {0, 0, ONE}};
    for (size_t i = 0; i < 3; i++)
        viewed.axes[i] = basis_from_world(&stunt->camera, vector_turned(axes[i], tile->turns));
    const bool is_fine = distance < (lies_flat(world, tile) ? scene->detail->flat_fine_range
                                                            : scene->detail->fine_range);
    add_mesh(&viewed, model->clusters[is_fine ? MESH_FINE : MESH_COARSE], false);
    if (distance < 3 * scene->detail->shadow_range && !lies_flat(world, tile)) {
        viewed.shadow_lift = shadow_lift_of(world, tile);
        add_mesh(&viewed, model->clusters[MESH_COARSE], true);
    }
    add_props(scene, world, tile);
}

void stunt_scene_add_tiles(scene_t *scene, const world_t *world)
{
    const stunt_scene_t *stunt = scene->stunt;
    for (int32_t ring = 0; ring < RINGS; ring++) {
        const length_t outer = (stunt->range + CELL_LENGTH) >> (RINGS - 1 - ring);
        tile_search_t search = world_search(world, stunt->eye, outer);
        for (const tile_t *tile; (tile = world_next_tile(&search)) != NULL;) {
            const tile_model_t *model = &world->models[tile->model];
            const vector_t gap = vector_sub(tile_origin(tile, model), stunt->eye);
            const vector_t level = vector_level(gap);
            if (!vector_is_within(level, outer) ||
                (ring > 0 && vector_is_within(level, outer >> 1)))
                continue;
            const length_t size = max32(model->width, model->depth) * (CELL_LENGTH * 3 / 4);
            if (stunt_scene_may_show(scene, basis_from_world(&stunt->camera, gap),
                                     size + MAX_MODEL_METRES * METRE + tile->height * HEIGHT_UNIT))
                add_tile(scene, world, tile, vector_length(level));
        }
    }
}
