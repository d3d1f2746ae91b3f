/* Stands sprites on a traced road strip. */
#include "engine/road_scene/road_scene.h"

enum {
    SHADOW_ORDER = 4096 * METRE, /* behind every other sprite */
    MAX_SHEAR = PERCENT(190),
    SLICES_UNDERFOOT = 2, /* too close to a sprite to hide it */
};

static ratio_t slope_of(length_t change, const slice_origin_t *origin)
{
    return clamp32(shift_down(change, origin->run_bits), -MAX_SHEAR, MAX_SHEAR);
}

static inline int32_t between(int32_t from, int32_t to, ratio_t share)
{
    return from != to ? from + fixed_scale_roughly(to - from, share) : from;
}

road_point_t road_strip_point(const road_strip_t *strip, int32_t slice, length_t z, int32_t road)
{
    const slice_t *near = &strip->scene->slices[slice];
    for (; slice + 2 < strip->scene->slice_count && near[1].z <= z; slice++)
        near++;
    const slice_origin_t *origin = &strip->slice_origins[slice];
    const road_span_t *from = road != 0 ? &near[0].roads[1] : &near[0].roads[0];
    const road_span_t *to = road != 0 ? &near[1].roads[1] : &near[1].roads[0];
    const ratio_t share = clamp32(shift_down(z - near->z, origin->run_bits), 0, ONE);
    const length_t x = between(origin[0].x, origin[1].x, share);
    return (road_point_t){
        .slice = slice,
        .road = road,
        .x = x,
        .y = between(near[0].y, near[1].y, share),
        .z = z,
        .road_x = x + between(from->x - origin[0].x, to->x - origin[1].x, share),
        .half_width = between(from->half_width, to->half_width, share),
        .slope_x = slope_of(to->x - from->x, origin),
        .slope_y = slope_of(near[1].y - near[0].y, origin),
        .haze = between(near[0].haze, near[1].haze, share),
        .theme = &from->theme,
    };
}

sprite_t *road_strip_add_sprite(const road_strip_t *strip, int32_t art, length_t x,
                                const road_point_t *point)
{
    scene_t *scene = strip->scene;
    if (scene->sprite_count == scene->sprite_capacity) {
        scene->sprites_left_out++;
        return NULL;
    }
    /* Field by field, since clearing it first would cost a 68000 as much again. */
    sprite_t *sprite = &scene->sprites[scene->sprite_count++];
    sprite->art = art;
    sprite->x = x;
    sprite->y = point->y;
    sprite->z = point->z;
    sprite->scale[0] = sprite->scale[1] = sprite->scale[2] = ONE;
    sprite->yaw = sprite->pitch = sprite->roll = sprite->pivot = sprite->lamps = 0;
    sprite->shear_x = point->slope_x;
    sprite->shear_y = point->slope_y;
    sprite->paint = COLOUR_WHITE;
    sprite->theme = point->theme->from;
    sprite->opacity = scene->presence[point->road];
    sprite->haze = point->haze;
    sprite->grain = 0;
    sprite->slice = (int16_t)(point->slice - SLICES_UNDERFOOT);
    /* Of two objects side by side, the one further from the camera's line is behind. */
    sprite->order = point->z + 2 * min32(abs32(x - point->x - strip->camera.offset), 256 * METRE);
    sprite->is_subject = sprite->is_ghost = false;
    return sprite;
}

void road_strip_add_shadow(const road_strip_t *strip, const sprite_t *owner, int32_t art,
                           length_t half_width, length_t half_depth)
{
    scene_t *scene = strip->scene;
    if (scene->sprite_count == scene->sprite_capacity)
        return;
    const ratio_t depth = art == ART_SQUARE_SHADOW ? VEHICLE_SHADOW_OPACITY : SHADOW_OPACITY;
    scene->sprites[scene->sprite_count++] = (sprite_t){
        .art = art,
        .x = owner->x,
        .y = road_strip_point(strip, owner->slice + SLICES_UNDERFOOT, owner->z, 0).y,
        .z = owner->z,
        .scale = {half_width, ONE, half_depth},
        .yaw = owner->yaw,
        .shear_x = owner->shear_x,
        .shear_y = owner->shear_y,
        .paint = SHADOW_COLOUR,
        .theme = owner->theme,
        .opacity = fixed_mul(fixed_mul(owner->opacity, depth), ONE - owner->haze),
        .slice = owner->slice,
        .order = SHADOW_ORDER,
    };
}
