/* Stands sprites on a traced ribbon. */
#include "engine/art/catalogue.h"
#include "engine/scene/ribbon.h"

enum {
    SHADOW_ORDER = 4096 * METRE, /* behind every other sprite */
    SHADOW_OPACITY = PERCENT(36),
    VEHICLE_SHADOW_OPACITY = PERCENT(62), /* any lighter, and a car seems to hover */
    SHADOW_COLOUR = 0x0A0A28,
    MAX_SHEAR = PERCENT(190),
};

static ratio_t slope_between(length_t from, length_t to, length_t run)
{
    return clamp32((to - from) / (run / METRE), -MAX_SHEAR, MAX_SHEAR);
}

spot_t ribbon_spot(const ribbon_t *ribbon, length_t z)
{
    const scene_t *scene = ribbon->scene;
    int32_t low = 0;
    for (int32_t high = scene->slice_count - 2; low < high;) {
        const int32_t middle = (low + high + 1) / 2;
        if (scene->slices[middle].z <= z)
            low = middle;
        else
            high = middle - 1;
    }
    const slice_t *near = &scene->slices[low];
    const slice_t *far = near + 1;
    const length_t run = far->z - near->z;
    const ratio_t share = fixed_share(z - near->z, run);
    spot_t spot = {
        .slice = low,
        .x = fixed_mix(ribbon->stations[low].x, ribbon->stations[low + 1].x, share),
        .y = fixed_mix(near->y, far->y, share),
        .slope_y = slope_between(near->y, far->y, run),
        .haze = near->haze + fixed_mul(far->haze - near->haze, share),
    };
    for (size_t i = 0; i < 2; i++) {
        spot.road_x[i] = fixed_mix(near->roads[i].x, far->roads[i].x, share);
        spot.half_width[i] = fixed_mix(near->roads[i].half_width, far->roads[i].half_width, share);
        spot.slope_x[i] = slope_between(near->roads[i].x, far->roads[i].x, run);
    }
    return spot;
}

sprite_t *ribbon_add_sprite(const ribbon_t *ribbon, int32_t art, length_t x, length_t z,
                            int32_t road)
{
    scene_t *scene = ribbon->scene;
    if (scene->sprite_count == scene->detail->sprites) {
        scene->sprites_left_out++;
        return NULL;
    }
    const spot_t spot = ribbon_spot(ribbon, z);

    sprite_t *sprite = &scene->sprites[scene->sprite_count++];
    *sprite = (sprite_t){
        .art = art,
        .x = x,
        .y = spot.y,
        .z = z,
        .scale = {ONE, ONE, ONE},
        .shear_x = spot.slope_x[road],
        .shear_y = spot.slope_y,
        .paint = COLOUR_WHITE,
        .theme = scene->slices[spot.slice].roads[road].theme.from,
        .opacity = scene->presence[road],
        .haze = spot.haze,
        .slice = (int16_t)(spot.slice - 2),
        /* Of two objects side by side, the one further from the camera's line is behind. */
        .order = z + 2 * min32(abs32(x - spot.x - ribbon->camera.offset), 256 * METRE),
    };
    return sprite;
}

void ribbon_add_shadow(const ribbon_t *ribbon, const sprite_t *owner, int32_t art,
                       length_t half_width, length_t half_depth)
{
    scene_t *scene = ribbon->scene;
    if (scene->sprite_count == scene->detail->sprites)
        return;
    const ratio_t depth = art == ART_SQUARE_SHADOW ? VEHICLE_SHADOW_OPACITY : SHADOW_OPACITY;
    scene->sprites[scene->sprite_count++] = (sprite_t){
        .art = art,
        .x = owner->x,
        .y = ribbon_spot(ribbon, owner->z).y,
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
