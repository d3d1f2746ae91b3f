/* The skyline, the clouds and the sun: flat art that scrolls as the road turns. */
#include "engine/art/catalogue.h"
#include "engine/math/random.h"
#include "engine/scene/builder.h"

enum {
    BACKDROP_Z = 100 * METRE,
    HALF_VIEW = 200 * METRE, /* at that distance, for the widest picture */
    NARROW_HALF_VIEW = 120 * METRE,
    SUN_SPACING_METRES = 224,
    SUNS_PER_TURN = 3,
};

/* A ring of pieces around the horizon. The longer the ring, the faster it scrolls. */
typedef struct {
    int32_t count, spacing_metres;
    int32_t salt;
} ring_t;

typedef struct {
    scene_t *scene;
    uint32_t heading; /* in 1/TURN of a turn, from 0 */
} sky_t;

/* Where a piece of a ring is, right of straight ahead. */
static length_t ring_x(const sky_t *sky, const ring_t *ring, int32_t index)
{
    const angle_t bearing = angle_wrap(TURN * index / ring->count - (angle_t)sky->heading);
    return bearing * (ring->count * ring->spacing_metres) / (TURN / METRE);
}

static sprite_t *add_piece(const sky_t *sky, const ring_t *ring, int32_t art, length_t x,
                           colour_t colour)
{
    scene_t *scene = sky->scene;
    const length_t half_view = scene->detail->is_narrow ? NARROW_HALF_VIEW : HALF_VIEW;
    if ((abs32(x) > half_view && scene->stunt == NULL) || art <= ART_NONE || art >= ART_COUNT ||
        scene->backdrop_count == scene->detail->backdrop_sprites)
        return NULL;
    sprite_t *piece = &scene->backdrop[scene->backdrop_count++];
    *piece = (sprite_t){
        .art = art,
        .x = x,
        .y = fixed_scale(BACKDROP_Z, scene->pitch),
        .z = BACKDROP_Z,
        .scale = {ONE, ONE, ONE},
        .paint = colour,
        .opacity = ONE,
        .slice = -1,
        .order = ring->count * ring->spacing_metres * METRE,
    };
    return piece;
}

/* One stage's skyline sinks as the next one's rises, so `height` is how far up this one is. */
static void add_skyline(const sky_t *sky, const theme_t *theme, bool is_near, ratio_t height)
{
    static const ring_t rings[2] = {{16, 40, 1}, {24, 40, 2}};
    const ring_t *ring = &rings[is_near];
    const int32_t art = is_near ? theme->near_art : theme->far_art;
    for (int32_t pass = 0; pass < 2 && height > 0; pass++) {
        for (int32_t i = pass; i < ring->count; i += 2) {
            /* Volcanoes stand alone, with mountains between them. */
            const bool is_foothill = art == ART_VOLCANOES && i % 4 != 1;
            sprite_t *piece =
                add_piece(sky, ring, is_foothill ? ART_MOUNTAINS : art, ring_x(sky, ring, i),
                          theme_colour(theme, is_near ? THEME_NEAR : THEME_FAR));
            if (piece == NULL)
                continue;
            const ratio_t chance = random_at(i, ring->salt);
            const ratio_t size =
                is_near || is_foothill ? PERCENT(52) + chance / 4 : PERCENT(85) + chance / 2;
            piece->scale[0] = is_near ? PERCENT(80) + chance / 3 : size;
            piece->scale[1] = max32(1, fixed_mul(size, height));
            piece->haze = is_near ? PERCENT(35) : PERCENT(70);
        }
    }
}

static ratio_t blended_percent(const theme_blend_t *sky, uint16_t from, uint16_t to)
{
    return fixed_mix(PERCENT(from), PERCENT(to), sky->share);
}

static void add_clouds(const sky_t *sky)
{
    static const ring_t ring = {28, 20, 3};
    const theme_blend_t *themes = &sky->scene->sky;
    const ratio_t cover =
        blended_percent(themes, themes->from->cloud_percent, themes->to->cloud_percent);
    for (int32_t i = 0; i < ring.count; i++) {
        const ratio_t opacity = clamp32((cover - random_at(i, 4) * 7 / 8) * 8, 0, ONE);
        sprite_t *cloud = opacity > 0 ? add_piece(sky, &ring, ART_CLOUD, ring_x(sky, &ring, i),
                                                  theme_blend_colour(themes, THEME_CLOUD))
                                      : NULL;
        if (cloud == NULL)
            continue;
        /* Lower clouds are further off, so smaller and flatter. */
        const ratio_t altitude = (i * 5 % 7 * ONE + random_at(i, ring.salt)) / 7;
        cloud->y += 9 * METRE + fixed_scale(30 * METRE, altitude);
        cloud->scale[0] = toward(i % 3 == 0 ? -1 : 1, PERCENT(45) + altitude / 2);
        cloud->scale[1] = PERCENT(24) + altitude / 2;
        cloud->opacity = opacity;
        cloud->haze = PERCENT(60) - altitude / 3;
    }
}

static void add_sun(const sky_t *sky, const theme_t *theme, ratio_t opacity)
{
    static const ring_t ring = {SUNS_PER_TURN, SUN_SPACING_METRES, 0};
    for (int32_t i = 0; i < ring.count && opacity > 0; i++) {
        const length_t x = ring_x(sky, &ring, i) - 40 * METRE;
        /* It comes round more than once a turn, so each fades before the next appears. */
        const ratio_t nearness = fixed_share(SUN_SPACING_METRES * METRE / 2 - abs32(x), 16 * METRE);
        sprite_t *sun =
            nearness > 0 ? add_piece(sky, &ring, theme->sun_art, x, theme_colour(theme, THEME_SUN))
                         : NULL;
        if (sun == NULL)
            continue;
        sun->y += theme->sun_height_percent * (40 * METRE / 100);
        sun->scale[0] = sun->scale[1] = PERCENT(190) - PERCENT(theme->sun_height_percent) * 5 / 4;
        sun->opacity = fixed_mul(opacity, nearness);
    }
}

static void add_stars(const sky_t *sky)
{
    static const ring_t ring = {14, 40, 0};
    const theme_blend_t *themes = &sky->scene->sky;
    const ratio_t opacity =
        blended_percent(themes, themes->from->stars_percent, themes->to->stars_percent);
    for (int32_t i = 0; i < ring.count && opacity > 0; i++) {
        sprite_t *stars = add_piece(sky, &ring, ART_STARS, ring_x(sky, &ring, i), COLOUR_WHITE);
        if (stars != NULL) {
            stars->scale[0] = i % 2 != 0 ? ONE : -ONE;
            stars->y -= fixed_scale(8 * METRE, random_at(i, 5));
            stars->opacity = opacity;
        }
    }
}

void scene_add_backdrop(scene_t *scene)
{
    const sky_t sky = {scene, (uint32_t)scene->heading % TURN};
    const theme_blend_t *themes = &scene->sky;
    const ratio_t share = themes->from == themes->to ? ONE : themes->share;
    for (int32_t layer = 0; layer < 2; layer++) {
        add_skyline(&sky, themes->to, layer == 0, share);
        add_skyline(&sky, themes->from, layer == 0, ONE - share);
    }
    add_clouds(&sky);
    add_sun(&sky, themes->to, share);
    add_sun(&sky, themes->from, ONE - share);
    add_stars(&sky);
}
