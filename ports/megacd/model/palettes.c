/* Mixes the four palettes. That is slow work for a 68000, so each is mixed again only when its
 * recipe changes, and themes blend in a few steps that fall at different times for each. */
#include "ports/megacd/model/painter.h"

enum { BLEND_STEP = ONE / 8 };
enum { BLEND_SKY, BLEND_NEAR, BLEND_FAR, BLEND_OTHER };

static uint32_t nearest_level(uint32_t value)
{
    uint32_t level = 0;
    while (level < 7 && 2 * value > (uint32_t)mcd_dac_levels[level] + mcd_dac_levels[level + 1])
        level++;
    return level;
}

static uint16_t cram_word(colour_t colour)
{
    return (uint16_t)(nearest_level(colour_red(colour)) << 1 |
                      nearest_level(colour_green(colour)) << 5 |
                      nearest_level(colour_blue(colour)) << 9);
}

/* A shade that rounds to its own colour would vanish, so it takes the next level down. */
static uint16_t shade_word(colour_t colour, ratio_t brightness)
{
    const uint32_t own = cram_word(colour);
    const uint16_t shade = cram_word(colour_shade(colour, brightness));
    const uint32_t lit_channels = (own | own >> 1 | own >> 2) & 0x222;
    return shade != own ? shade : (uint16_t)(own - lit_channels);
}

static void mix_sky(uint16_t colours[], const recipe_t *recipe)
{
    static const ratio_t elevations[] = {0, PERCENT(7), PERCENT(16), PERCENT(28), PERCENT(42)};
    const theme_blend_t *sky = &recipe->blends[BLEND_SKY];
    ratio_t presence = 0;
    const theme_t *theme = mcd_sky_theme(sky, &presence);
    const colour_t middle = theme_blend_colour(sky, THEME_SKY);
    const colour_t far = theme_colour(theme, THEME_FAR);
    const colour_t near = theme_colour(theme, THEME_NEAR);
    const colour_t cloud = colour_mix(middle, theme_colour(theme, THEME_CLOUD), presence);
    for (size_t i = 0; i <= AIR_ZENITH; i++)
        colours[AIR_HORIZON + i] = cram_word(scene_sky_colour(sky, elevations[i]));
    colours[AIR_FAR_SHADE] = shade_word(far, PERCENT(82));
    colours[AIR_FAR] = cram_word(far);
    colours[AIR_SNOW] = cram_word(colour_shade(far, PERCENT(185)));
    colours[AIR_NEAR_SHADE] = shade_word(near, PERCENT(84));
    colours[AIR_NEAR] = cram_word(near);
    colours[AIR_CLOUD_SHADE] = cram_word(colour_mix(cloud, middle, PERCENT(28)));
    colours[AIR_CLOUD] = cram_word(cloud);
    colours[AIR_SUN] = cram_word(colour_mix(middle, theme_colour(theme, THEME_SUN), presence));
    colours[AIR_WINDOW] = cram_word(colour_mix(far, 0xE0C080, scene_night(sky)));
    colours[ANY_BRIGHT] = cram_word(COLOUR_WHITE);
}

static colour_t far_colour(const recipe_t *recipe, theme_colour_t which, ratio_t haze)
{
    return colour_mix(theme_blend_colour(&recipe->blends[BLEND_FAR], which),
                      theme_blend_colour(&recipe->blends[BLEND_SKY], THEME_HORIZON), haze);
}

static void mix_ground(uint16_t colours[], const recipe_t *recipe)
{
    static const uint8_t plain[][2] = {{SOIL_LAND, THEME_GROUND},       {SOIL_ROAD, THEME_ROAD},
                                       {SOIL_LINE, THEME_LINE},         {SOIL_KERB, THEME_KERB},
                                       {SOIL_SHOULDER, THEME_SHOULDER}, {SOIL_WATER, THEME_WATER}};
    const theme_blend_t *near = &recipe->blends[BLEND_NEAR];
    const colour_t land = theme_blend_colour(near, THEME_GROUND);
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        colours[plain[i][0]] = cram_word(theme_blend_colour(near, (theme_colour_t)plain[i][1]));
    colours[SOIL_DARK_LAND] = shade_word(land, PERCENT(88));
    colours[SOIL_DARK_ROAD] = shade_word(theme_blend_colour(near, THEME_ROAD), PERCENT(70));
    colours[SOIL_SHALLOWS] =
        cram_word(colour_shade(theme_blend_colour(near, THEME_WATER), PERCENT(135)));
    colours[SOIL_FAR_LAND] = cram_word(far_colour(recipe, THEME_GROUND, PERCENT(16)));
    colours[SOIL_FAR_ROAD] = cram_word(far_colour(recipe, THEME_ROAD, PERCENT(12)));
    colours[SOIL_OTHER_LAND] =
        cram_word(colour_mix(land, theme_blend_colour(&recipe->blends[BLEND_OTHER], THEME_GROUND),
                             (ratio_t)recipe->extra));
    colours[SOIL_OTHER_ROAD] =
        cram_word(colour_mix(land, theme_blend_colour(&recipe->blends[BLEND_OTHER], THEME_ROAD),
                             (ratio_t)recipe->extra));
    colours[ANY_BRIGHT] = cram_word(0x60D0FF);
}

static void mix_vista(uint16_t colours[], const theme_t *theme)
{
    const colour_t light = theme_colour(theme, THEME_LIGHT);
    const colour_t stone = colour_under(theme_colour(theme, THEME_STONE), light);
    colours[SOIL_STONE] = cram_word(stone);
    colours[SOIL_DARK_STONE] = shade_word(stone, PERCENT(70));
    colours[SOIL_SKYLINE] = cram_word(theme_colour(theme, THEME_FAR));
    colours[SOIL_ICE] = cram_word(colour_under(surface_colour(theme, SURFACE_ICE, NULL), light));
    colours[SOIL_DIRT] = cram_word(colour_under(surface_colour(theme, SURFACE_DIRT, NULL), light));
    colours[SOIL_YELLOW] = cram_word(colour_under(0xFFD21E, light));
}

/* `extra` is the followed car's paint. */
static void mix_objects(uint16_t colours[], const recipe_t *recipe, const pigment_t pigments[])
{
    const theme_blend_t *sky = &recipe->blends[BLEND_SKY];
    const colour_t horizon = theme_blend_colour(sky, THEME_HORIZON);
    const tints_t tints = {recipe->extra, theme_blend_colour(sky, THEME_FOLIAGE),
                           theme_blend_colour(sky, THEME_STONE),
                           theme_blend_colour(sky, THEME_LIGHT), .night = 0};
    for (size_t ink = 1; ink < PALETTE_INKS; ink++)
        colours[ink] = cram_word(
            pigments[ink].brightness != 0 ? pigment_colour(&pigments[ink], &tints) : horizon);
    colours[PROP_GROUND_HAZE] =
        cram_word(colour_mix(horizon, theme_blend_colour(sky, THEME_NEAR), PERCENT(45)));
}

_Static_assert((int)PROP_GROUND_HAZE == (int)CAR_HAZE, "one mixer serves both");

static ratio_t stepped(ratio_t share, int32_t palette)
{
    return (share + palette * (BLEND_STEP / PALETTES)) & -BLEND_STEP;
}

static theme_blend_t blend_of(const theme_blend_t *blend, int32_t palette)
{
    const ratio_t share = stepped(blend->share, palette);
    if (share == 0 || share == ONE || blend->from == blend->to)
        return (theme_blend_t){share == 0 ? blend->from : blend->to,
                               share == 0 ? blend->from : blend->to, 0};
    return (theme_blend_t){blend->from, blend->to, share};
}

static recipe_t recipe_of(const mcd_painter_t *painter, int32_t palette)
{
    const scene_t *scene = painter->scene;
    recipe_t recipe = {.extra = palette == PALETTE_VEHICLES ? scene->subject_paint : 0};
    recipe.blends[BLEND_SKY] = blend_of(&scene->sky, palette);
    if (HAS_STUNTS && palette == PALETTE_GROUND && painter->has_vista) {
        recipe.blends[BLEND_NEAR] = recipe.blends[BLEND_FAR] = recipe.blends[BLEND_OTHER] =
            recipe.blends[BLEND_SKY];
        recipe.is_for_vista = true;
    } else if (palette == PALETTE_GROUND) {
        const lane_span_t *far = scene->slices[scene->slice_count * 5 / 8].roads;
        recipe.blends[BLEND_NEAR] =
            blend_of(&scene->slices[2].roads[painter->own_road].theme, palette);
        recipe.blends[BLEND_FAR] = blend_of(&far[painter->own_road].theme, palette);
        recipe.blends[BLEND_OTHER] = blend_of(&far[1 - painter->own_road].theme, palette);
        recipe.extra = (uint32_t)stepped(scene->presence[1 - painter->own_road], palette);
    }
    return recipe;
}

static bool are_alike(const recipe_t *a, const recipe_t *b)
{
    for (size_t i = 0; i < PALETTE_BLENDS; i++) {
        if (a->blends[i].from != b->blends[i].from || a->blends[i].to != b->blends[i].to ||
            a->blends[i].share != b->blends[i].share)
            return false;
    }
    return a->extra == b->extra && a->is_for_vista == b->is_for_vista;
}

static bool is_braking(const scene_t *scene)
{
    return scene->sprite_count > 0 && scene->sprites[0].is_subject &&
           scene->sprites[0].lamps > PERCENT(60);
}

void mcd_mix_palettes(mcd_painter_t *painter)
{
    enum { DARK_WORD = 0x200, LAMP_OFF_WORD = 0x006, LAMP_ON_WORD = 0x44E };
    for (int32_t palette = 0; palette < PALETTES; palette++) {
        uint16_t *colours = &painter->delivery.colours[(size_t)palette * PALETTE_INKS];
        const recipe_t recipe = recipe_of(painter, palette);
        if (are_alike(&recipe, &painter->recipes[palette]))
            continue;
        painter->recipes[palette] = recipe;
        painter->tally.palettes++;
        colours[ANY_DARK] = DARK_WORD;
        if (palette == PALETTE_SKY)
            mix_sky(colours, &recipe);
        else if (palette == PALETTE_GROUND)
            mix_ground(colours, &recipe);
        else
            mix_objects(colours, &recipe,
                        palette == PALETTE_SCENERY ? mcd_prop_pigments : mcd_car_pigments);
        if (HAS_STUNTS && recipe.is_for_vista)
            mix_vista(colours, painter->scene->sky.to);
    }
    painter->delivery.colours[PALETTE_VEHICLES * PALETTE_INKS + CAR_LAMP] =
        is_braking(painter->scene) ? LAMP_ON_WORD : LAMP_OFF_WORD;
}
