#include "engine/stunt_scene/build.h"
#include "engine/art/mesh.h"
#include "engine/math/random.h"
#include "engine/stunt/collision_query.h"

car_placement_t car_placement_between(const stunt_car_t *before, const stunt_car_t *after,
                                      ratio_t share)
{
    /* A reset does not glide. */
    if (!vector_is_within(vector_sub(stunt_place(after), stunt_place(before)), 3 * METRE))
        share = 0;
    return (car_placement_t){
        vector_mix(stunt_place(before), stunt_place(after), share),
        basis_of(quaternion_mix(stunt_rotation(before), stunt_rotation(after), share)),
        basis_of(quaternion_mix(stunt_gaze(before), stunt_gaze(after), share))};
}

bool stunt_scene_may_show(const scene_t *scene, vector_t centre, length_t radius)
{
    const int64_t half_width = scene->stunt->half_width;
    const int64_t half_height = scene->stunt->half_height;
    const int64_t far = (int64_t)centre.z + radius;
    return far > 0 &&
           ((int64_t)abs32(centre.x) - radius) * scene->focal_length < far * half_width &&
           ((int64_t)abs32(centre.y) - radius) * scene->focal_length < far * half_height;
}

bool stunt_scene_must_hide(const scene_t *scene, const world_t *world, vector_t place)
{
    const vector_t gap = vector_sub(place, scene->stunt->eye);
    surface_hit_t hit;
    return scene->detail->keeps_level && vector_is_within(gap, scene->stunt->range) &&
           world_cast(&hit, world, scene->stunt->eye, vector_unit(gap), vector_length(gap)) &&
           hit.surface != SURFACE_UNSEEN;
}

void stunt_scene_add_facet(scene_t *scene, const facet_t *facet)
{
    vector_t low = facet->corners[0];
    vector_t high = low;
    for (size_t i = 1; i < 4; i++) {
        low = vector_least(low, facet->corners[i]);
        high = vector_most(high, facet->corners[i]);
    }
    const vector_t nearest_to_axis = {clamp32(0, low.x, high.x), clamp32(0, low.y, high.y), high.z};
    stunt_scene_t *stunt = scene->stunt;
    if (!stunt_scene_may_show(scene, nearest_to_axis, 0) || low.z > stunt->range)
        return;
    if (stunt->facet_count < scene->detail->facets)
        stunt->facets[stunt->facet_count++] = *facet;
    else
        stunt->facets_left_out++;
}

ratio_t stunt_scene_brightness(vector_t normal)
{
    enum { AMBIENT = PERCENT(72), SUNLIGHT = PERCENT(36) };
    static const vector_t sun = {PERCENT(-42), PERCENT(78), PERCENT(46)};
    const ratio_t facing = vector_dot(normal, sun);
    /* Light comes back up from the ground, so what faces down can still be made out. */
    return AMBIENT + fixed_mul(SUNLIGHT, max32(facing, facing / 3));
}

static basis_t seen_turn(const stunt_scene_t *stunt, const basis_t *basis)
{
    return (basis_t){basis_from_world(&stunt->camera, basis->right),
                     basis_from_world(&stunt->camera, basis->up),
                     basis_from_world(&stunt->camera, basis->ahead)};
}

/* For a console, which picks a picture by the angles. */
static void set_angles(sprite_t *sprite, const basis_t *turn)
{
    const ratio_t level = vector_length(vector_level(turn->ahead));
    sprite->yaw = vector_bearing((vector_t){turn->ahead.x, 0, -turn->ahead.z});
    sprite->pitch = vector_bearing((vector_t){turn->ahead.y, 0, -level});
    sprite->roll = vector_bearing((vector_t){-turn->right.y, 0, -turn->up.y});
}

static sprite_t *add_sprite(scene_t *scene, int32_t art, vector_t place, const basis_t *basis,
                            length_t range, length_t radius)
{
    stunt_scene_t *stunt = scene->stunt;
    if (!vector_is_within(vector_sub(place, stunt->eye), range))
        return NULL;
    const vector_t at = stunt_scene_view(stunt, place);
    if (!stunt_scene_may_show(scene, at, radius))
        return NULL;
    if (scene->sprite_count == detail_scenery_limit(scene->detail)) {
        scene->sprites_left_out++;
        return NULL;
    }
    const length_t distance = vector_length(at);
    sprite_t *sprite = &scene->sprites[scene->sprite_count];
    basis_t *turn = &stunt->turns[scene->sprite_count++];
    *turn = seen_turn(stunt, basis);
    *sprite = (sprite_t){art,
                         at.x,
                         at.y,
                         at.z,
                         {ONE, ONE, ONE},
                         .paint = COLOUR_WHITE,
                         .theme = scene->sky.to,
                         .opacity = distance_fade(distance, range),
                         .haze = stunt_scene_haze(stunt, max32(at.z, 0)),
                         .slice = -1,
                         .order = distance};
    if (scene->detail->is_narrow)
        set_angles(sprite, turn);
    return sprite;
}

sprite_t *stunt_scene_add_sprite(scene_t *scene, int32_t art, vector_t place, const basis_t *basis,
                                 length_t range)
{
    length_t radius = art_describe(art)->role == ROLE_BODY ? 4 * METRE : 40 * METRE;
    if (art_is_own(art))
        radius = max32(radius, track_mesh(scene->track, art)->radius * (MAX_SCENERY_PERCENT / 100));
    return add_sprite(scene, art, place, basis, range, radius);
}

sprite_t *stunt_scene_add_prop(scene_t *scene, const stunt_prop_t *prop, length_t range)
{
    sprite_t *sprite = add_sprite(scene, prop->art, prop->place, prop->basis, range,
                                  meshes[prop->art].radius / 100 * prop->size_percent);
    if (sprite == NULL)
        return NULL;
    sprite->scale[0] = sprite->scale[1] = sprite->scale[2] = PERCENT(prop->size_percent);
    sprite->paint = theme_colour(scene->sky.to, THEME_KERB);
    sprite->opacity = fixed_mul(sprite->opacity, prop->opacity);
    const length_t radius =
        CENTIMETRES(art_describe(prop->art)->shadow_cm) / 100 * prop->size_percent;
    const length_t shadow_range = min32(scene->detail->shadow_range, range);
    if (radius == 0 || scene->detail->fine_range == 0 || sprite->order >= shadow_range)
        return sprite;
    const vector_t up = prop->ground_normal;
    const basis_t ground =
        up.y == ONE ? *prop->basis : basis_facing(vector_flatten(prop->basis->ahead, up), up);
    sprite_t *shadow =
        add_sprite(scene, ART_ROUND_SHADOW, prop->place, &ground, shadow_range, radius);
    if (shadow != NULL) {
        shadow->scale[0] = shadow->scale[2] = radius;
        shadow->paint = SHADOW_COLOUR;
        shadow->opacity = fixed_mul(fixed_mul(shadow->opacity, prop->opacity), SHADOW_OPACITY);
        shadow->order = sprite->order + 1;
    }
    return sprite;
}

/* A road's clouds end just above its picture, but a camera in a loop looks straight up. */
static void add_high_clouds(scene_t *scene)
{
    enum { CLOUDS = 18, DISTANCE = 100 * METRE };
    stunt_scene_t *stunt = scene->stunt;
    const int32_t count = CLOUDS * scene->sky.to->cloud_percent / 100;
    for (int32_t i = 0; i < min32(count, CLOUDS); i++) {
        /* Turning by the golden angle spreads any number of them evenly. */
        const angle_t bearing = i * DEGREES(275) / 2;
        const angle_t elevation = DEGREES(33) + DEGREES(3) * (i * 7 % CLOUDS);
        const vector_t level = {fixed_sin(bearing), 0, -fixed_cos(bearing)};
        const vector_t direction =
            vector_move(vector_scale(level, fixed_cos(elevation)), VECTOR_UP, fixed_sin(elevation));
        const vector_t at = basis_from_world(&stunt->camera, vector_scale(direction, DISTANCE));
        if (scene->backdrop_count == scene->detail->backdrop_sprites ||
            !stunt_scene_may_show(scene, at, 25 * METRE))
            continue;
        const basis_t basis = basis_facing(direction, VECTOR_UP);
        const ratio_t size = PERCENT(55) + random_at(i, 7) / 3;
        stunt->backdrop_turns[scene->backdrop_count] = seen_turn(stunt, &basis);
        scene->backdrop[scene->backdrop_count++] =
            (sprite_t){ART_CLOUD,
                       at.x,
                       at.y,
                       at.z,
                       {i % 2 != 0 ? size : -size, size, ONE},
                       .paint = theme_colour(scene->sky.to, THEME_CLOUD),
                       .opacity = ONE,
                       .haze = PERCENT(20),
                       .slice = -1};
    }
}

/* The backdrop comes as flat strips, each as long as its `order`. Each is bent into a ring. */
void stunt_scene_add_backdrop(scene_t *scene)
{
    enum { RADIANS_PER_TURN = 102944 }; /* a ratio_t */
    stunt_scene_t *stunt = scene->stunt;
    /* From on high there is haze between the land and the skyline, whose foot must melt into it. */
    const ratio_t mist = fixed_share(stunt->eye.y - 4 * METRE, 24 * METRE);
    int32_t kept = 0;
    scene_add_backdrop(scene);
    for (int32_t i = 0; i < scene->backdrop_count; i++) {
        sprite_t piece = scene->backdrop[i];
        const angle_t bearing = scale_by(piece.x, TURN, piece.order);
        const basis_t basis =
            basis_facing((vector_t){fixed_sin(bearing), 0, -fixed_cos(bearing)}, VECTOR_UP);
        const vector_t own = {0, piece.y, scale_by(piece.order, ONE, RADIANS_PER_TURN)};
        const vector_t at = basis_from_world(&stunt->camera, basis_to_world(&basis, own));
        if (!stunt_scene_may_show(scene, at, 40 * METRE))
            continue;
        piece.haze = piece.art != ART_CLOUD && piece.haze > 0 ? fixed_mix(piece.haze, ONE, mist)
                                                              : piece.haze;
        piece.x = at.x;
        piece.y = at.y;
        piece.z = at.z;
        stunt->backdrop_turns[kept] = seen_turn(stunt, &basis);
        scene->backdrop[kept++] = piece;
    }
    scene->backdrop_count = kept;
    add_high_clouds(scene);
}

static void build(scene_t *scene, const frame_spec_t *spec)
{
    stunt_scene_t *stunt = scene->stunt = scene->stunt_storage;
    const theme_t *theme = &spec->setup->track.stages[0].theme;
    scene_set_sky(scene, (theme_blend_t){theme, theme, ONE});
    scene->pitch = scene->heading = scene->bend = scene->slice_count = scene->forked_slices = 0;
    stunt->range = scene->detail->stunt_range;
    stunt->haziness = PERCENT(14) + PERCENT(theme->haze_percent) / 3;
    stunt->plain_colour = surface_colour(theme, SURFACE_GRASS, NULL);
    stunt->facet_count = stunt->facets_left_out = 0;
    const bool is_inside = stunt_scene_aim_camera(scene, spec);
    if (is_inside)
        scene_add_cockpit(scene, spec, 0);
    stunt->cockpit_sprite_count = scene->sprite_count;
    stunt_scene_add_cars(scene, spec, is_inside);
    stunt_scene_add_tiles(scene, &spec->setup->track.world);
    stunt_scene_add_decor(scene, spec);
    if (scene->detail->backdrop_sprites != 0)
        stunt_scene_add_backdrop(scene);
}

const scene_builder_t stunt_scene_builder = {build, stunt_scene_add_warning};
