/* Mixes the four palettes. That is slow work for a 68000, so each is mixed again only when its
 * key changes, and themes blend in a few steps that fall at different times for each. */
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

static void mix_sky(uint16_t colours[], const mcd_palette_key_t *key)
{
    static const ratio_t elevations[] = {0, PERCENT(7), PERCENT(16), PERCENT(28), PERCENT(42)};
    const theme_blend_t *sky = &key->blends[BLEND_SKY];
    ratio_t presence = 0;
    const theme_t *theme = mcd_sky_theme(sky, &presence);
    const colour_t middle = theme_blend_colour(sky, THEME_SKY);
    const colour_t far = theme_colour(theme, THEME_FAR);
    const colour_t near = theme_colour(theme, THEME_NEAR);
    const colour_t cloud = colour_mix(middle, theme_colour(theme, THEME_CLOUD), presence);
    for (size_t i = 0; i <= MCD_SKY_ZENITH; i++)
        colours[MCD_SKY_HORIZON + i] = cram_word(scene_sky_colour(sky, elevations[i]));
    colours[MCD_SKY_FAR_SHADE] = shade_word(far, PERCENT(82));
    colours[MCD_SKY_FAR] = cram_word(far);
    colours[MCD_SKY_SNOW] = cram_word(colour_shade(far, PERCENT(185)));
    colours[MCD_SKY_NEAR_SHADE] = shade_word(near, PERCENT(84));
    colours[MCD_SKY_NEAR] = cram_word(near);
    colours[MCD_SKY_CLOUD_SHADE] = cram_word(colour_mix(cloud, middle, PERCENT(28)));
    colours[MCD_SKY_CLOUD] = cram_word(cloud);
    colours[MCD_SKY_SUN] = cram_word(colour_mix(middle, theme_colour(theme, THEME_SUN), presence));
    colours[MCD_SKY_WINDOW] = cram_word(colour_mix(far, 0xE0C080, scene_night(sky)));
    colours[MCD_ANY_BRIGHT] = cram_word(COLOUR_WHITE);
}

static colour_t far_colour(const mcd_palette_key_t *key, theme_colour_t which, ratio_t haze)
{
    return colour_mix(theme_blend_colour(&key->blends[BLEND_FAR], which),
                      theme_blend_colour(&key->blends[BLEND_SKY], THEME_HORIZON), haze);
}

static void mix_ground(uint16_t colours[], const mcd_palette_key_t *key)
{
    static const uint8_t plain[][2] = {
        {MCD_GROUND_LAND, THEME_GROUND},       {MCD_GROUND_ROAD, THEME_ROAD},
        {MCD_GROUND_LINE, THEME_LINE},         {MCD_GROUND_KERB, THEME_KERB},
        {MCD_GROUND_SHOULDER, THEME_SHOULDER}, {MCD_GROUND_WATER, THEME_WATER}};
    const theme_blend_t *near = &key->blends[BLEND_NEAR];
    const colour_t land = theme_blend_colour(near, THEME_GROUND);
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        colours[plain[i][0]] = cram_word(theme_blend_colour(near, (theme_colour_t)plain[i][1]));
    colours[MCD_GROUND_DARK_LAND] = shade_word(land, PERCENT(88));
    colours[MCD_GROUND_DARK_ROAD] = shade_word(theme_blend_colour(near, THEME_ROAD), PERCENT(70));
    colours[MCD_GROUND_SHALLOWS] =
        cram_word(colour_shade(theme_blend_colour(near, THEME_WATER), PERCENT(135)));
    colours[MCD_GROUND_FAR_LAND] = cram_word(far_colour(key, THEME_GROUND, PERCENT(16)));
    colours[MCD_GROUND_FAR_ROAD] = cram_word(far_colour(key, THEME_ROAD, PERCENT(12)));
    colours[MCD_GROUND_OTHER_LAND] = cram_word(colour_mix(
        land, theme_blend_colour(&key->blends[BLEND_OTHER], THEME_GROUND), (ratio_t)key->extra));
    colours[MCD_GROUND_OTHER_ROAD] = cram_word(colour_mix(
        land, theme_blend_colour(&key->blends[BLEND_OTHER], THEME_ROAD), (ratio_t)key->extra));
    colours[MCD_ANY_BRIGHT] = cram_word(0x60D0FF);
}

static void mix_stunt_scene(uint16_t colours[], const theme_t *theme)
{
    const colour_t light = theme_colour(theme, THEME_LIGHT);
    const colour_t stone = colour_under(theme_colour(theme, THEME_STONE), light);
    colours[MCD_GROUND_STONE] = cram_word(stone);
    colours[MCD_GROUND_DARK_STONE] = shade_word(stone, PERCENT(70));
    colours[MCD_GROUND_SKYLINE] = cram_word(theme_colour(theme, THEME_FAR));
    colours[MCD_GROUND_ICE] =
        cram_word(colour_under(surface_colour(theme, SURFACE_ICE, NULL), light));
    colours[MCD_GROUND_DIRT] =
        cram_word(colour_under(surface_colour(theme, SURFACE_DIRT, NULL), light));
    colours[MCD_GROUND_YELLOW] = cram_word(colour_under(0xFFD21E, light));
}

/* `extra` is the followed car's paint. */
static void mix_objects(uint16_t colours[], const mcd_palette_key_t *key, const pigment_t bases[])
{
    const theme_blend_t *sky = &key->blends[BLEND_SKY];
    const colour_t horizon = theme_blend_colour(sky, THEME_HORIZON);
    const tints_t tints = {key->extra, theme_blend_colour(sky, THEME_FOLIAGE),
                           theme_blend_colour(sky, THEME_STONE),
                           theme_blend_colour(sky, THEME_LIGHT), .night = 0};
    for (size_t ink = 1; ink < PALETTE_INKS; ink++)
        colours[ink] =
            cram_word(bases[ink].brightness != 0 ? pigment_colour(&bases[ink], &tints) : horizon);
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

static mcd_palette_key_t key_of(const mcd_painter_t *painter, int32_t palette)
{
    const scene_t *scene = painter->scene;
    mcd_palette_key_t key = {.extra = palette == PALETTE_VEHICLES ? scene->subject_paint : 0};
    key.blends[BLEND_SKY] = blend_of(&scene->sky, palette);
    if (HAS_STUNTS && palette == PALETTE_GROUND && painter->has_stunts) {
        key.blends[BLEND_NEAR] = key.blends[BLEND_FAR] = key.blends[BLEND_OTHER] =
            key.blends[BLEND_SKY];
        key.is_for_stunts = true;
    } else if (palette == PALETTE_GROUND) {
        const road_span_t *far = scene->slices[scene->slice_count * 5 / 8].roads;
        key.blends[BLEND_NEAR] =
            blend_of(&scene->slices[2].roads[painter->own_road].theme, palette);
        key.blends[BLEND_FAR] = blend_of(&far[painter->own_road].theme, palette);
        key.blends[BLEND_OTHER] = blend_of(&far[1 - painter->own_road].theme, palette);
        key.extra = (uint32_t)stepped(scene->presence[1 - painter->own_road], palette);
    }
    return key;
}

static bool are_alike(const mcd_palette_key_t *a, const mcd_palette_key_t *b)
{
    for (size_t i = 0; i < PALETTE_BLENDS; i++) {
        if (a->blends[i].from != b->blends[i].from || a->blends[i].to != b->blends[i].to ||
            a->blends[i].share != b->blends[i].share)
            return false;
    }
    return a->extra == b->extra && a->is_for_stunts == b->is_for_stunts;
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
        uint16_t *colours = &painter->upload.colours[(size_t)palette * PALETTE_INKS];
        const mcd_palette_key_t key = key_of(painter, palette);
        if (are_alike(&key, &painter->palette_keys[palette]))
            continue;
        painter->palette_keys[palette] = key;
        painter->stats.palettes++;
        colours[MCD_ANY_DARK] = DARK_WORD;
        if (palette == PALETTE_SKY)
            mix_sky(colours, &key);
        else if (palette == PALETTE_GROUND)
            mix_ground(colours, &key);
        else
            mix_objects(colours, &key,
                        palette == PALETTE_SCENERY ? mcd_prop_base_colours : mcd_car_base_colours);
        if (HAS_STUNTS && key.is_for_stunts)
            mix_stunt_scene(colours, key.blends[BLEND_SKY].to);
    }
    painter->upload.colours[PALETTE_VEHICLES * PALETTE_INKS + CAR_LAMP] =
        is_braking(painter->scene) ? LAMP_ON_WORD : LAMP_OFF_WORD;
}
