/* Stands sprites on a traced ribbon. */
#include "engine/art/catalogue.h"
#include "engine/scene/parts.h"

enum {
    SHADOW_ORDER = 4096 * METRE, /* behind every other sprite */
    MAX_SHEAR = PERCENT(190),
    SLICES_UNDERFOOT = 2, /* too close to a sprite to hide it */
};

static ratio_t slope_of(length_t change, const station_t *station)
{
    return clamp32(shift_down(change, station->run_bits), -MAX_SHEAR, MAX_SHEAR);
}

static inline int32_t between(int32_t from, int32_t to, ratio_t share)
{
    return from != to ? from + fixed_scale_roughly(to - from, share) : from;
}

spot_t ribbon_spot(const ribbon_t *ribbon, int32_t slice, length_t z, int32_t road)
{
    const slice_t *near = &ribbon->scene->slices[slice];
    for (; slice + 2 < ribbon->scene->slice_count && near[1].z <= z; slice++)
        near++;
    const station_t *station = &ribbon->stations[slice];
    const lane_span_t *from = road != 0 ? &near[0].roads[1] : &near[0].roads[0];
    const lane_span_t *to = road != 0 ? &near[1].roads[1] : &near[1].roads[0];
    const ratio_t share = clamp32(shift_down(z - near->z, station->run_bits), 0, ONE);
    const length_t x = between(station[0].x, station[1].x, share);
    return (spot_t){
        .slice = slice,
        .road = road,
        .x = x,
        .y = between(near[0].y, near[1].y, share),
        .z = z,
        .road_x = x + between(from->x - station[0].x, to->x - station[1].x, share),
        .half_width = between(from->half_width, to->half_width, share),
        .slope_x = slope_of(to->x - from->x, station),
        .slope_y = slope_of(near[1].y - near[0].y, station),
        .haze = between(near[0].haze, near[1].haze, share),
        .theme = &from->theme,
    };
}

sprite_t *ribbon_add_sprite(const ribbon_t *ribbon, int32_t art, length_t x, const spot_t *spot)
{
    scene_t *scene = ribbon->scene;
    if (scene->sprite_count == scene->sprite_room) {
        scene->sprites_left_out++;
        return NULL;
    }
    /* Field by field, since clearing it first would cost a 68000 as much again. */
    sprite_t *sprite = &scene->sprites[scene->sprite_count++];
    sprite->art = art;
    sprite->x = x;
    sprite->y = spot->y;
    sprite->z = spot->z;
    sprite->scale[0] = sprite->scale[1] = sprite->scale[2] = ONE;
    sprite->yaw = sprite->pitch = sprite->roll = sprite->pivot = sprite->lamps = 0;
    sprite->shear_x = spot->slope_x;
    sprite->shear_y = spot->slope_y;
    sprite->paint = COLOUR_WHITE;
    sprite->theme = spot->theme->from;
    sprite->opacity = scene->presence[spot->road];
    sprite->haze = spot->haze;
    sprite->grain = 0;
    sprite->slice = (int16_t)(spot->slice - SLICES_UNDERFOOT);
    /* Of two objects side by side, the one further from the camera's line is behind. */
    sprite->order = spot->z + 2 * min32(abs32(x - spot->x - ribbon->camera.offset), 256 * METRE);
    sprite->is_subject = sprite->is_ghost = false;
    return sprite;
}

void ribbon_add_shadow(const ribbon_t *ribbon, const sprite_t *owner, int32_t art,
                       length_t half_width, length_t half_depth)
{
    scene_t *scene = ribbon->scene;
    if (scene->sprite_count == scene->sprite_room)
        return;
    const ratio_t depth = art == ART_SQUARE_SHADOW ? VEHICLE_SHADOW_OPACITY : SHADOW_OPACITY;
    scene->sprites[scene->sprite_count++] = (sprite_t){
        .art = art,
        .x = owner->x,
        .y = ribbon_spot(ribbon, owner->slice + SLICES_UNDERFOOT, owner->z, 0).y,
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
