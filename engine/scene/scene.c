#include "engine/scene/scene.h"

static size_t rounded_up(size_t bytes)
{
    return (bytes + sizeof(max_align_t) - 1) / sizeof(max_align_t) * sizeof(max_align_t);
}

static size_t stunt_scene_bytes(const detail_t *detail)
{
    const size_t bytes = sizeof(stunt_scene_t) + (size_t)detail->facets * sizeof(facet_t) +
                         (size_t)(detail->sprites + detail->backdrop_sprites) * sizeof(basis_t) +
                         decor_cache_bytes(detail);
    return HAS_STUNTS ? rounded_up(bytes) : 0;
}

/* The lists follow the scene, those that hold pointers first, so that each is aligned. */
size_t scene_bytes(const detail_t *detail)
{
    const size_t bytes =
        sizeof(scene_t) + (size_t)(detail->sprites + detail->backdrop_sprites) * sizeof(sprite_t) +
        (size_t)detail->slices * sizeof(slice_t) + (size_t)detail->hud_items * sizeof(hud_item_t) +
        (size_t)detail->sprites * sizeof(uint16_t);
    return rounded_up(bytes) + stunt_scene_bytes(detail);
}

scene_t *scene_place(void *memory, const detail_t *detail)
{
    scene_t *scene = memory;
    *scene = (scene_t){.detail = detail, .sprites = (sprite_t *)(scene + 1)};
    scene->backdrop = scene->sprites + detail->sprites;
    scene->slices = (slice_t *)(scene->backdrop + detail->backdrop_sprites);
    scene->hud = (hud_item_t *)(scene->slices + detail->slices);
    scene->sprite_order = (uint16_t *)(scene->hud + detail->hud_items);
    if (HAS_STUNTS) {
        const size_t offset = scene_bytes(detail) - stunt_scene_bytes(detail);
        stunt_scene_t *stunt = scene->stunt_storage = (stunt_scene_t *)((uint8_t *)memory + offset);
        stunt->half_width = detail->is_narrow ? PERCENT(75) : PERCENT(180);
        stunt->half_height = detail->is_narrow ? PERCENT(70) : 2 * ONE;
        stunt->facets = (facet_t *)(stunt + 1);
        stunt->turns = (basis_t *)(stunt->facets + detail->facets);
        stunt->backdrop_turns = stunt->turns + detail->sprites;
        stunt->decor = decor_cache_place(stunt->backdrop_turns + detail->backdrop_sprites, detail);
    }
    return scene;
}

tints_t scene_tints(const scene_t *scene, const sprite_t *sprite)
{
    if (sprite->theme == NULL)
        return (tints_t){sprite->paint, theme_blend_colour(&scene->sky, THEME_SUN),
                         .light = COLOUR_WHITE, .night = scene->night};
    return (tints_t){sprite->paint,
                     theme_colour(sprite->theme, THEME_FOLIAGE),
                     theme_colour(sprite->theme, THEME_STONE),
                     scene->light,
                     sprite->lamps,
                     scene->night};
}

colour_t scene_sky_colour(const theme_blend_t *sky, ratio_t elevation)
{
    enum { SKY_ELEVATION = PERCENT(16), ZENITH_ELEVATION = PERCENT(50) };
    const colour_t middle = theme_blend_colour(sky, THEME_SKY);
    if (elevation < SKY_ELEVATION)
        return colour_mix(theme_blend_colour(sky, THEME_HORIZON), middle,
                          fixed_share(elevation, SKY_ELEVATION));
    return colour_mix(middle, theme_blend_colour(sky, THEME_ZENITH),
                      fixed_share(elevation - SKY_ELEVATION, ZENITH_ELEVATION - SKY_ELEVATION));
}

void scene_set_sky(scene_t *scene, theme_blend_t sky)
{
    scene->sky = sky;
    scene->light = theme_blend_colour(&sky, THEME_LIGHT);
    scene->night = scene_night(&sky);
}

ratio_t scene_night(const theme_blend_t *sky)
{
    const colour_t zenith = theme_blend_colour(sky, THEME_ZENITH);
    const uint32_t brightness = colour_red(zenith) + colour_green(zenith) + colour_blue(zenith);
    return fixed_share(260 - (int32_t)brightness, 140);
}

colour_t surface_colour(const theme_t *theme, surface_kind_t surface, const tile_face_t *face)
{
    static const theme_colour_t themed[SURFACE_COUNT] = {
        [SURFACE_TARMAC] = THEME_ROAD, [SURFACE_GRASS] = THEME_GROUND,
        [SURFACE_WATER] = THEME_WATER, [SURFACE_LINE] = THEME_LINE,
        [SURFACE_KERB] = THEME_KERB,   [SURFACE_STONE] = THEME_STONE};
    if (surface == SURFACE_PAINTED)
        return (colour_t)(face->colour[0] & 0xFF) << 16 | face->colour[1];
    if (surface == SURFACE_DIRT || surface == SURFACE_ICE)
        return surface == SURFACE_DIRT ? 0x96643A : 0xBEE6F5;
    return theme_colour(theme, themed[surface]);
}
