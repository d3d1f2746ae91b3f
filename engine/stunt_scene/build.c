#include "engine/stunt_scene/build.h"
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
    /* A picture is at most 3.6 times as wide as it is high. */
    const int64_t half_width = scene->detail->is_narrow ? PERCENT(75) : PERCENT(180);
    const int64_t half_height = scene->detail->is_narrow ? PERCENT(70) : 2 * ONE;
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

static basis_t seen_turn(const stunt_scene_t *stunt, const basis_t *basis)
{
    return (basis_t){basis_from_world(&stunt->camera, basis->right),
                     basis_from_world(&stunt->camera, basis->up),
                     basis_from_world(&stunt->camera, basis->ahead)};
}

/* For a model that picks a picture by the angles. */
static void set_angles(sprite_t *sprite, const basis_t *turn)
{
    const ratio_t level = vector_length((vector_t){turn->ahead.x, 0, turn->ahead.z});
    sprite->yaw = vector_bearing((vector_t){turn->ahead.x, 0, -turn->ahead.z});
    sprite->pitch = vector_bearing((vector_t){turn->ahead.y, 0, -level});
    sprite->roll = vector_bearing((vector_t){-turn->right.y, 0, -turn->up.y});
}

sprite_t *stunt_scene_add_sprite(scene_t *scene, int32_t art, vector_t place, const basis_t *basis,
                                 length_t range)
{
    stunt_scene_t *stunt = scene->stunt;
    if (!vector_is_within(vector_sub(place, stunt->eye), range))
        return NULL;
    const vector_t at = stunt_scene_view(stunt, place);
    if (!stunt_scene_may_show(scene, at,
                              art_describe(art)->role == ROLE_BODY ? 4 * METRE : 40 * METRE))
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
    set_angles(sprite, turn);
    return sprite;
}

/* The backdrop comes as flat strips, each as long as its `order`. Each is bent into a ring. */
static void bend_backdrop(scene_t *scene)
{
    enum { RADIANS_PER_TURN = 102944 }; /* a ratio_t */
    stunt_scene_t *stunt = scene->stunt;
    int32_t kept = 0;
    for (int32_t i = 0; i < scene->backdrop_count; i++) {
        sprite_t piece = scene->backdrop[i];
        const angle_t bearing = scale_by(piece.x, TURN, piece.order);
        const basis_t basis =
            basis_facing((vector_t){fixed_sin(bearing), 0, -fixed_cos(bearing)}, VECTOR_UP);
        const vector_t own = {0, piece.y, scale_by(piece.order, ONE, RADIANS_PER_TURN)};
        const vector_t at = basis_from_world(&stunt->camera, basis_to_world(&basis, own));
        if (!stunt_scene_may_show(scene, at, 40 * METRE))
            continue;
        piece.x = at.x;
        piece.y = at.y;
        piece.z = at.z;
        stunt->backdrop_turns[kept] = seen_turn(stunt, &basis);
        scene->backdrop[kept++] = piece;
    }
    scene->backdrop_count = kept;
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
    if (scene->detail->backdrop_sprites != 0) {
        scene_add_backdrop(scene);
        bend_backdrop(scene);
    }
}

const scene_builder_t stunt_scene_builder = {build, stunt_scene_add_warning};
